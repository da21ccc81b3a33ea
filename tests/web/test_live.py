"""Open pages keep up with the campaign, and leave the person using them alone."""

import shutil
import subprocess
import sys

from playwright.sync_api import expect

from malady import Campaign
from tests.web.hosting import PHONE, card, player_link, press, serving


def test_a_change_on_the_command_line_appears_on_open_pages(table, campaign, visit):
    screen, mira = visit(table.gm_link), visit(player_link(table, "Mira"), PHONE)
    subprocess.run([sys.executable, "-m", "malady", "-c", campaign.path, "damage", "Mira", "7"], check=True)
    for page in (card(screen, "Mira"), mira):
        expect(page.locator(".hp")).to_contain_text("23/30")


def test_an_update_keeps_typing_focus_errors_and_open_panels(table, campaign, visit):
    campaign.expose(["Mira", "Tam"], "ashlung")
    screen = visit(table.gm_link)
    die = screen.get_by_label("Tam’s roll")
    die.fill("25")
    die.press("Enter")
    expect(screen.locator(".check").last.get_by_role("alert")).to_contain_text("A d20 cannot show 25")
    campaign.roll("Mira", 20)
    expect(screen.locator(".check")).to_have_count(1)
    expect(die).to_have_value("25")
    expect(die).to_be_focused()
    expect(screen.locator(".check").get_by_role("alert")).to_be_visible()

    card(screen, "Snake").locator(".hp").click()
    screen.keyboard.type("1")
    campaign.damage("Snake", 1)
    expect(card(screen, "Snake").locator(".hp")).to_contain_text("11/12")
    screen.keyboard.type("1\n")
    expect(card(screen, "Snake")).to_contain_text("dead")

    press(card(screen, "Mira"), "Mira")
    press(screen, "Edit")
    screen.get_by_role("dialog").get_by_label("Will").fill("9")
    screen.get_by_label("Its side").select_option("foe")
    campaign.edit("Mira", fort=11)
    expect(screen.get_by_role("spinbutton", name="Fortitude")).to_have_value("11")
    press(screen, "Save")
    expect(screen.get_by_role("dialog")).to_be_hidden()
    sheet = campaign.status().creatures["Mira"].sheet
    assert (sheet.fort, sheet.will, sheet.foe) == (11, 9, True)


def test_the_second_half_of_a_double_tap_does_not_answer_the_next_check(table, campaign, visit):
    campaign.expose("Mira", "ashlung")
    campaign.expose("Mira", "rattler")
    campaign.expose("Mira", "greenburn")
    pages = {"Rattler": visit(table.gm_link), "Greenburn": visit(player_link(table, "Mira"), PHONE)}
    for following, page in pages.items():
        button = page.locator("[value=malady]")
        expect(button).to_be_enabled()
        # The worst moment for the second tap is the very one at which the next check appears.
        tap = "() => document.querySelector('[value=malady]').click()"
        page.evaluate(f"addEventListener('updated', {tap}, {{once: true}})")
        button.click()
        for each in pages.values():
            expect(each.locator("[data-do=roll]")).to_contain_text(following)
        expect(button).to_be_enabled()
        assert following in campaign.status().creatures["Mira"].pending.against


def test_a_phone_that_slept_catches_up(table, campaign, visit):
    mira = visit(player_link(table, "Mira"), PHONE)
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with mira.expect_event("requestfailed"):
        mira.evaluate(set_hidden, True)
    campaign.expose("Mira", "ashlung")
    mira.evaluate(set_hidden, False)
    expect(mira.locator(".ask")).to_contain_text("Ashlung Dust")


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(table, campaign, visit):
    campaign.expose("Mira", "ashlung")
    campaign.expose("Mira", "rattler")
    mira, revision = visit(player_link(table, "Mira"), PHONE), campaign.revision()

    def lose(route):
        route.fetch()
        route.fulfill(status=502, body="<h1>Bad Gateway</h1>")

    mira.route("**/play/roll", lose, times=1)
    with mira.expect_response(lambda response: response.url.endswith("/roll") and response.ok):
        press(mira, "Roll for me")
    expect(mira.locator(".ask")).to_contain_text("Rattler")
    expect(mira.locator("#error")).to_have_count(0)
    assert campaign.revision() == revision + 1


def test_a_restart_loses_nothing_and_keeps_the_links(campaign, visit):
    with serving(campaign.path) as first:
        screen, mira = visit(first.gm_link), visit(player_link(first, "Mira"), PHONE)
    expect(mira.get_by_role("alert")).to_contain_text("cannot be reached")
    campaign.expose("Mira", "ashlung")
    with serving(campaign.path, port=first.site.port) as second:
        assert second.gm_link == first.gm_link
        press(mira, "Roll for me")
        expect(screen.locator("#news")).to_contain_text("Ashlung Dust")
        expect(mira.get_by_role("alert")).to_have_count(0)


def test_a_file_replaced_at_the_same_revision_is_shown_and_not_undone_blindly(table, campaign, visit, tmp_path):
    screen, held = visit(table.gm_link), []
    copy = Campaign(shutil.copy(campaign.path, tmp_path / "synced.malady"))
    copy.damage("Tam", 4)
    campaign.damage("Mira", 7)
    assert copy.revision() == campaign.revision()
    screen.route("**/gm/do/undo", lambda route: held.append(route))
    with screen.expect_request("**/gm/do/undo"):
        press(screen, "Undo damage Mira")
    copy.path.replace(campaign.path)
    expect(card(screen, "Tam").locator(".hp")).to_contain_text("20/24")
    held[0].continue_()
    expect(screen.get_by_role("alert")).to_contain_text("has changed since you last saw it")
    assert campaign.status().creatures["Tam"].hp == 20


def test_pages_recover_from_a_file_that_is_written_in_two_steps(table, campaign, visit):
    screen, mira = visit(table.gm_link), visit(player_link(table, "Mira"), PHONE)
    whole = campaign.path.read_bytes()
    campaign.damage("Mira", 7)
    later = campaign.path.read_bytes()
    start = len(later) // 4
    for content, shown in {whole: "30/30", later: "23/30"}.items():
        # With its length set first, the file's version can be read before the rest has come.
        with campaign.path.open("r+b", buffering=0) as file:
            file.write(content[:start].ljust(len(content), b"\0"))
            file.truncate()
            expect(screen.locator("#notice")).to_contain_text("damaged")
            file.seek(0)
            file.write(content)
        for page in (card(screen, "Mira"), mira):
            expect(page.locator(".hp")).to_contain_text(shown)


def test_a_revoked_link_goes_dark_and_the_gm_keeps_the_screen(table, campaign, visit):
    screen, mira = visit(table.gm_link), visit(player_link(table, "Mira"), PHONE)
    assert "#" not in screen.url + mira.url
    assert screen.context.cookies() == []
    screen.on("dialog", lambda question: question.accept())
    press(screen, "Players")
    press(screen.get_by_role("form", name="Mira"), "Revoke")
    expect(mira.get_by_role("heading")).to_have_text(["This link does not work"])
    expect(screen.get_by_role("textbox", name="Mira’s link")).to_have_value(player_link(table, "Mira"))

    screen.get_by_text("The GM’s own link").click()
    with screen.expect_navigation():
        press(screen, "Revoke the GM’s link")
    expect(card(screen, "Mira")).to_be_visible()
    expect(visit(table.gm_link).get_by_role("heading")).to_have_text("This link does not work")


def test_a_panel_says_that_its_creature_is_gone_until_that_is_undone(table, campaign, visit):
    screen = visit(table.gm_link)
    press(card(screen, "Tam"), "Tam")
    panel = screen.get_by_role("dialog", name="Tam")
    expect(panel).to_be_visible()
    campaign.remove("Tam")
    expect(panel.get_by_role("alert")).to_contain_text("no longer in the campaign")
    campaign.undo()
    expect(panel.get_by_role("alert")).to_have_count(0)
