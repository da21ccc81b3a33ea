"""On a phone, a result is in view, a tap goes where it was aimed, and each tab stays its own character's."""

import pytest
from playwright.sync_api import expect

from tests.support import view
from tests.web.hosting import PHONE, card, player_link, press, serving

SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
NETTLE = """[[toxins]]
name = "Nettle"
type = "contact"
tn = 3
recurrence = 5
interim = "1 minute"
toxicity = "5/0"
"""
UNCOVERED = """button => {
    const {x, y, width, height} = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def send(phone, die):
    phone.locator("[name=value]").fill(str(die))
    press(phone, "Send")


def another_tab(page, link):
    tab = page.context.new_page()
    tab.goto(link)
    return tab


def test_each_result_in_a_run_of_checks_is_in_view_above_the_next(table, campaign, visit):
    campaign.enter("Mira", "R3")
    campaign.roll("Mira", 20)
    campaign.advance("1 day")
    mira = visit(player_link(table, "Mira"), SMALL_PHONE)
    news = mira.get_by_role("region", name="Just now")
    expect(news).to_be_hidden()
    for die in (19, 20, 20):
        answered = mira.locator(".ask").get_attribute("id")
        send(mira, die)
        expect(mira.locator(".ask")).not_to_have_id(answered)
        expect(news.locator(".line")).to_contain_text([f"{die} + 7"])
        expect(news.locator(".line")).to_have_count(1)
        for part in (news, mira.get_by_role("button", name="Send")):
            expect(part).to_be_in_viewport(ratio=1)
    campaign.undo()
    expect(news).to_be_hidden()


def test_a_pools_result_comes_first_however_many_attacks_follow(table, campaign, visit):
    campaign.import_text(NETTLE)
    campaign.edit("Mira", con=20)
    campaign.expose("Mira", "nettle")
    campaign.roll("Mira", 5)
    campaign.advance("1 day")
    mira = visit(player_link(table, "Mira"), PHONE)
    send(mira, 0)
    lines = mira.locator("#news .line")
    expect(lines.first).to_contain_text("0 from 5D")
    expect(lines.first).to_be_in_viewport(ratio=1)
    assert lines.count() > 4


def test_a_row_that_slides_under_a_tap_does_not_take_it(table, campaign, visit):
    campaign.expose(["Mira", "Tam"], "ashlung")
    screen = visit(table.gm_link, PHONE)
    aimed = screen.get_by_role("button", name="Crit fail").first.bounding_box()
    # The tap lands just after the update that follows the player's own answer.
    screen.evaluate(
        """({x, y}) => addEventListener("updated", () => setTimeout(() => {
            const button = document.elementFromPoint(x + 9, y + 9);
            button.click();
            window.tapped = [button.form.ariaLabel.slice(0, 3), button.value, button.form.ariaBusy];
        }), {once: true})""",
        aimed,
    )
    campaign.roll("Mira", 20)
    assert screen.wait_for_function("() => window.tapped").json_value() == ["Tam", "critical failure", None]
    press(screen, "Success")
    expect(screen.locator(".check")).to_have_count(0)
    assert not view(campaign, "Tam").afflictions


def test_tabs_and_bookmarks_keep_their_characters_and_offer_the_others(table, visit):
    mira = visit(player_link(table, "Mira"), PHONE)
    tam = another_tab(mira, player_link(table, "Tam"))
    expect(tam.locator("h1:visible")).to_have_text("Tam")
    mira.reload()
    for page in (mira, another_tab(mira, mira.url)):
        expect(page.locator("h1:visible")).to_have_text("Mira")
    tam.get_by_role("link", name="Mira").click()
    expect(tam.locator("h1:visible")).to_have_text("Mira")
    expect(tam.get_by_role("link")).to_have_text(["Tam"])


@pytest.mark.parametrize("who", ["Mira", None])
def test_an_old_link_does_not_push_out_its_replacement(table, campaign, visit, who):
    def link():
        return player_link(table, who) if who else table.site.gm_link(campaign.secret())

    old = link()
    campaign.revoke(who)
    page = visit(link(), PHONE)
    stale = another_tab(page, old)
    expect(stale.locator("h1:visible")).to_have_text("This link does not work")
    stale.get_by_role("link").click()
    for tab in (stale, another_tab(page, page.url)):
        expect(tab.locator(".hp").first).to_contain_text("30/30")


@pytest.mark.parametrize("device", [PHONE, SMALL_PHONE], ids=["tall", "short"])
def test_the_latest_result_never_covers_the_acting_cards_buttons(table, campaign, visit, device):
    campaign.add("Rat", count=3, foe=True, hp=90, venom="rattler")
    campaign.reorder("all")
    campaign.set_stage("Rat 2", "greenburn", 2)
    screen = visit(table.gm_link, device)
    for name in ("Tam", "Snake", "Rat 1", "Rat 2", "Rat 3", "Mira"):
        press(screen, "Next turn")
        expect(screen.locator(".acting h3")).to_have_text(name)
        buttons = card(screen, name).locator("footer > button, .state > .bites button").all()
        assert {button.evaluate(UNCOVERED) for button in buttons} == {True}, name


def test_a_roll_that_hangs_says_so_and_the_trouble_clears_with_the_servers_return(campaign, visit):
    campaign.expose("Mira", "ashlung")
    with serving(campaign.path) as first:
        mira = visit(player_link(first, "Mira"), PHONE)
        held = []
        mira.route("**/play/roll", lambda route: held.append(route), times=1)
        send(mira, 19)
        expect(mira.get_by_text("Sending your roll…")).to_be_visible()
    expect(mira.locator("#error")).to_contain_text("cannot be reached")
    header = mira.locator("header").bounding_box()
    assert mira.locator("#offline").bounding_box()["y"] > header["y"] + header["height"]
    held[0].abort()
    with serving(campaign.path, port=first.site.port):
        expect(mira.get_by_role("alert")).to_have_count(0)
        press(mira, "Send")
        expect(mira.locator("#news")).to_contain_text("19 + 7")


def test_tabs_opened_in_the_background_do_not_hold_up_the_table(table, visit):
    screen = visit(table.gm_link)
    screen.context.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    for _ in range(7):
        expect(another_tab(screen, player_link(table, "Mira"))).to_have_title("Mira · Malady")
    press(screen, "+Hour")
    expect(screen.locator(".now")).to_contain_text("01:00")


def test_an_open_forecast_asks_again_only_once_it_has_its_answer(table, campaign, visit):
    campaign.set_stage("Mira", "rattler", 1)
    screen, held = visit(table.gm_link), []
    screen.clock.install()
    screen.route("**/gm/show/choices", lambda route: held.append(route))
    with screen.expect_request("**/gm/show/choices"):
        press(card(screen, "Mira"), "Forecast")
    for hp in (23, 22, 21):
        campaign.damage("Tam", 1)
        expect(screen.locator("#health-2")).to_contain_text(f"{hp}/24")
        screen.clock.run_for(1000)
    assert len(held) == 1
    with screen.expect_request("**/gm/show/choices"):
        held[0].continue_()
    expect(screen.get_by_role("columnheader", name="Do nothing")).to_be_visible()
    held[1].abort()
