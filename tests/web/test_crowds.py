"""Many creatures as one head count."""

from playwright.sync_api import expect

from malady.web.gm.crowds import MOST_CARDS, crowds_in
from tests.web.hosting import card, press


def test_a_village_is_one_head_count_that_is_afflicted_and_cured_at_once(table, campaign, visit):
    campaign.add("Villager", count=200, hp=40)
    campaign.kill("Villager 200")
    screen = visit(table.gm_link)
    village = card(screen, "Villager")
    expect(screen.get_by_role("article")).to_have_count(4)
    expect(village).to_contain_text("199 alive, 1 dead")

    screen.locator("[data-entry='Ashlung Dust']").drag_to(village)
    expect(village.get_by_role("group", name="Ashlung Dust")).to_be_visible()
    stages = [
        each.afflictions["Ashlung Dust"].stage for each in campaign.status().creatures.values() if each.afflictions
    ]
    counts = [199 - len(stages), *map(stages.count, (1, 2, 3))]
    expect(village.locator("dd")).to_have_text([*map(str, counts)])

    press(village, "One by one…")
    screen.get_by_role("dialog").get_by_text("Villager 7", exact=True).click()
    press(screen, "Use real dice")
    expect(card(screen, "Villager 7")).to_be_visible()

    press(village, "All at once…")
    press(screen, "Cure")
    expect(village.locator("dd")).to_have_count(0)


def test_folk_with_names_of_their_own_are_a_crowd_until_they_take_turns(campaign):
    for number in range(MOST_CARDS + 1):
        campaign.add(f"Tenant {chr(ord('A') + number)}")
    assert [(crowd.name, len(crowd.members)) for crowd in crowds_in(campaign.status())] == [("Other folk", 21)]
    campaign.set_initiative({"Tenant A": 9})
    assert crowds_in(campaign.status()) == []
