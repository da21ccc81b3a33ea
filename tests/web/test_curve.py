"""The curve in the workshop, the balance of a set, and the odds' forms under each game."""

import re

import pytest
from playwright.sync_api import expect

import malady
from malady.web.gm import SLOW_PANELS
from tests.graded_poisons import ladder, poison, ten_poisons
from tests.web.hosting import AUDIT, DESKTOP, PHONE, press


def test_the_curve_follows_the_typing_and_its_dc_can_be_used(table, campaign, visit):
    campaign.import_text(ladder())
    screen = visit(table.gm_link)
    press(screen, "Workshop")
    screen.locator("#draft-level").fill("9")
    screen.locator("#draft-dc").fill("38")
    verdict = screen.locator("#curve .verdict")
    expect(verdict).to_contain_text("Its DC is 38, though, where 28 is usual.", timeout=20_000)
    screen.get_by_label("Damage", exact=True).first.fill("8d6 poison")
    expect(verdict).to_contain_text("too harsh for level 9")
    screen.locator("#fit-curve").click()
    expect(verdict).to_contain_text("is in line for level 9")
    screen.get_by_label("On the curve, against").select_option("party")
    expect(screen.locator("#curve")).to_contain_text("the average of Mira and Tam")


def test_it_is_made_in_the_second_process_and_names_stay_text(campaign, gm):
    assert "curve" in SLOW_PANELS
    campaign.import_text(ladder())
    [draft] = malady.read(poison("Draft", 9))
    sent = malady.write([draft], "json").replace("Draft", "<i>Asp")
    page = gm.post("/gm/show/curve", data={"draft": sent}, timeout=30).text
    assert "&lt;i&gt;Asp is in line for level 9" in page
    assert "<i>" not in page
    assert "No curve:" in gm.post("/gm/show/curve", data={"draft": "nonsense"}).text


@pytest.mark.parametrize(("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_outlier_is_named_on_the_plot_and_leads_to_its_workshop_page(table, campaign, visit, device, scheme):
    campaign.import_text(ten_poisons(5, dc=10))
    campaign.save(malady.read(malady.write([campaign.library().harm("Eel")], "json").replace("Eel Gall", "<i>Eel"))[0])
    campaign.forget("Eel Gall")
    screen = visit(table.gm_link, device, color_scheme=scheme)
    screen.evaluate("import('/static/js/panels.js').then((panels) => panels.open('balance'))")
    expect(screen.locator(".scatter .name")).to_have_text("<i>Eel", timeout=30_000)
    expect(screen.locator(".scatter circle")).to_have_count(9)
    assert screen.evaluate(AUDIT) == []
    press(screen, "Edit <i>Eel")
    screen.locator("#fit-curve").click()
    expect(screen.locator("#curve .verdict")).to_contain_text("is in line")
    press(screen, "Save to the compendium")
    expect(screen.locator("#panel .done")).to_be_visible()
    assert malady.balance(library=campaign.library()).outliers == []


def test_the_entry_page_gives_the_odds_of_several_doses_when_asked(table, visit):
    screen = visit(table.gm_link)
    screen.evaluate("import('/static/js/panels.js').then((panels) => panels.open('entry?name=rattler'))")
    screen.get_by_text("Odds of several doses").click()
    screen.get_by_label("Doses", exact=True).fill("3")
    caught = 1 - malady.odds("rattler", fort=7, doses=3, every="1 round").worst_stage[0]
    expect(screen.locator("#prospects tr", has_text="Mira")).to_contain_text(f"{caught:.0%}")
    screen.get_by_label("Time between them").fill("soon")
    expect(screen.locator("#prospects .note")).to_contain_text("soon")
    expect(screen.get_by_label("Doses", exact=True)).to_have_value("3")


@pytest.mark.parametrize(
    ("game", "panel", "asked"),
    [
        ("toxins", "paste", {"con", "endurance"}),
        ("toxins", "workshop?name=Damp Shaft", {"con", "endurance", "stay"}),
        ("afflictions", "paste", {"modifier", "hp", "against"}),
        ("afflictions", "workshop?name=A3", {"modifier", "stay"}),
        ("afflictions", "workshop?name=thornback", {"con", "endurance"}),
        ("pf2e", "paste", {"modifier", "hp", "against", "features"}),
    ],
)
def test_the_odds_ask_only_for_what_the_game_and_the_entry_use(campaign, gm, game, panel, asked):
    campaign.set_rules({"preset": game})
    campaign.save(malady.Zone(name="Damp Shaft", affliction="Miner's Damp", period=malady.Duration(10, "minute")))
    page = gm.post(f"/gm/show/{panel}").text
    [fields] = re.findall(r'<fieldset id="subject".*?</fieldset>', page, flags=re.S)
    assert {*re.findall(r'name="(\w+)"', fields)} == asked
    assert "No odds" not in page


def test_a_paste_from_another_game_still_gets_odds(campaign, gm):
    campaign.set_rules({"preset": "pf2e"})
    text = "Nettle — Contact toxin. TN 3; toxicity 2/1."
    page = gm.post("/gm/show/understood", data={"text": text, "doses": "2", "every": "1 hour"}).text
    assert "Constitution 3 and Endurance 5D; 2 doses, 1 hour apart" in page


def test_the_workshop_finds_a_toxins_tn(table, visit):
    screen = visit(table.gm_link)
    screen.evaluate("import('/static/js/panels.js').then((panels) => panels.open('workshop?name=widow'))")
    screen.locator("#draft-wanted").fill("50")
    screen.locator("#use-2").click()
    expect(screen.locator("#draft-tn")).to_have_value("2")
    expect(screen.locator("#use-2")).to_contain_text("Now TN 2")
