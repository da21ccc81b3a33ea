"""Nothing typed is thrown away or applied to something else without a word, and Enter does what its field suggests."""

import pytest
from playwright.sync_api import expect

from tests.support import AGUE, TALLY, view
from tests.web.hosting import PHONE, card, player_link, press, serving, started

KEPT = "What you typed before is still here."


@pytest.fixture
def screen(table, visit):
    return visit(table.gm_link)


def escape(screen):
    screen.keyboard.press("Escape")
    expect(screen.get_by_role("dialog")).to_be_hidden()


def drop(screen, name, text):
    files = screen.evaluate_handle(
        """([name, text]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [name, text],
    )
    screen.dispatch_event("#felt", "drop", {"dataTransfer": files})


def test_roll_takes_a_die_that_has_been_typed(table, campaign, visit, screen):
    campaign.expose("party", "ashlung")
    screen.get_by_label("Tam’s roll").fill("19")
    press(screen.locator(".check").last, "Fail")
    expect(screen.get_by_role("alert")).to_contain_text("There is a 19 in the box")
    press(screen.locator(".check").last, "Roll")
    expect(screen.locator("#news")).to_contain_text("19 + 4 = 23")

    mira = visit(player_link(table, "Mira"), PHONE)
    mira.get_by_label("What does the die show?").press_sequentially("1e")
    press(mira, "Roll for me")
    expect(mira.get_by_role("alert")).to_contain_text("not a number")
    mira.get_by_label("What does the die show?").fill("18")
    press(mira, "Roll for me")
    expect(screen.locator("#news")).to_contain_text("18 + 7 = 25")


def test_rolling_the_rest_takes_the_typed_dice_first(campaign, screen):
    campaign.expose("party", "ashlung")
    screen.get_by_label("Tam’s roll").fill("91")
    press(screen, "Roll the rest")
    expect(screen.get_by_role("alert")).to_contain_text("cannot show 91")
    assert view(campaign).pending
    screen.get_by_label("Tam’s roll").fill("19")
    press(screen, "Roll the rest")
    expect(screen.locator(".check")).to_have_count(0)
    expect(screen.locator("#log")).to_contain_text("19 + 4 = 23")


def test_starting_at_a_stage_takes_the_change_of_dc_and_the_virulence(campaign, screen):
    screen.locator("[data-entry^=Rattler] button").click()
    screen.get_by_role("checkbox", name="Tam").check()
    screen.get_by_label("DC, or a change").fill("+4")
    screen.get_by_label("Virulent").check()
    screen.get_by_text("Or start them at a stage").click()
    press(screen, "Stage 2")
    expect(card(screen, "Tam")).to_contain_text("DC 21")
    expect(card(screen, "Tam")).to_contain_text("virulent")


def test_a_house_rule_outlasts_closing_until_it_is_saved_or_discarded(campaign, screen):
    for typed, ending in {"12": "Discard it", "11": "Save the house rules"}.items():
        press(screen, "Rules & files")
        expect(screen.get_by_label("Flat DC")).to_have_value("15")
        screen.get_by_label("Flat DC").fill(typed)
        screen.get_by_label("Hidden checks").select_option("gm")
        escape(screen)
        press(screen, "Rules & files")
        expect(screen.get_by_label("Flat DC")).to_have_value(typed)
        press(screen, ending)
        expect(screen.get_by_text(KEPT)).to_have_count(0)
        escape(screen)
    assert (campaign.rules().flat_dc, campaign.rules().hidden_checks) == (11, "gm")
    press(screen, "Rules & files")
    expect(screen.get_by_label("Flat DC")).to_have_value("11")
    expect(screen.get_by_text(KEPT)).to_have_count(0)


def test_a_reload_comes_back_to_the_workshop_with_the_stages_that_were_added(campaign, screen):
    press(screen, "Workshop")
    screen.get_by_role("textbox", name="Name").fill("Gloom")
    first = screen.locator(".stage-row").count()
    for row in (first, first + 1):
        screen.get_by_role("group", name=f"Stage {row}").get_by_label("Conditions").fill(f"drained {row}")
    screen.reload()
    expect(screen.get_by_role("group", name=f"Stage {row}").get_by_label("Conditions")).to_have_value(f"drained {row}")
    expect(screen.get_by_text(KEPT)).to_be_visible()
    press(screen, "Save to the compendium")
    expect(screen.get_by_role("dialog", name="Gloom")).to_be_visible()
    assert len(campaign.library().harm("Gloom").stages) == row


def test_a_paste_and_its_corrections_outlast_escape_and_go_once_saved(campaign, screen):
    press(screen, "Paste")
    screen.get_by_label("Text from a book").fill(AGUE)
    press(screen, "Correct it first")
    screen.get_by_label("DC", exact=True).fill("19")
    escape(screen)

    press(screen, "Paste")
    expect(screen.get_by_label("Text from a book")).to_have_value(AGUE)
    press(screen, "Correct it first")
    expect(screen.get_by_label("DC", exact=True)).to_have_value("19")
    press(screen, "Save to the compendium")
    expect(screen.get_by_role("dialog", name="Fen Ague")).to_be_visible()
    assert campaign.library().harm("Fen Ague").dc == 19
    escape(screen)
    press(screen, "Paste")
    expect(screen.get_by_label("Text from a book")).to_have_value("")


def test_what_is_typed_under_the_pencil_goes_on_to_the_full_sheet_and_to_no_other(campaign, screen):
    press(card(screen, "Snake"), "Edit Snake")
    screen.get_by_role("form", name="Snake’s statistics").get_by_label("Full HP").fill("40")
    screen.keyboard.press("Escape")
    for name, hp in {"Tam": "24", "Snake": "40"}.items():
        press(card(screen, name), f"Edit {name}")
        press(card(screen, name), "Venom and more…")
        expect(screen.get_by_role("spinbutton", name="Hit points")).to_have_value(hp)
        press(screen.get_by_role("dialog"), "Save")
        expect(screen.get_by_role("dialog")).to_be_hidden()
    assert (view(campaign, "Tam").max_hp, view(campaign, "Snake").max_hp) == (24, 40)


def test_a_second_file_joins_the_first_even_after_closing(screen):
    drop(screen, "ague.txt", AGUE)
    expect(screen.locator("#understood h3.title")).to_have_text(["Fen Ague"])
    drop(screen, "tally.txt", TALLY)
    expect(screen.locator("#understood h3.title")).to_have_text(["Fen Ague", "Tally"])
    escape(screen)
    drop(screen, "tally.txt", TALLY.replace("Tally", "Score"))
    expect(screen.locator("#understood h3.title")).to_have_text(["Fen Ague", "Score"])


def test_a_typed_die_outlasts_a_reload_and_is_never_offered_for_another_check(table, campaign, visit, screen):
    campaign.expose("Mira", "ashlung")
    campaign.expose("Mira", "rattler")
    pages = (screen, visit(player_link(table, "Mira"), PHONE))
    for page in pages:
        page.locator("[name=value]").fill("19")
        page.reload()
        expect(page.locator("[name=value]")).to_have_value("19")
    campaign.roll("Mira", 20)
    for page in pages:
        expect(page.locator("[data-do=roll]")).to_contain_text("Rattler")
        expect(page.locator("[name=value]")).to_have_value("")


def test_a_typed_die_outlasts_a_restart_of_the_server(campaign, visit):
    campaign.expose("Mira", "ashlung")
    with started(campaign.path) as (_, said):
        mira = visit(f"http://127.0.0.1:{said['port']}/play#{campaign.secret('Mira')}", PHONE)
        mira.get_by_label("What does the die show?").fill("19")
    expect(mira.locator("#offline")).to_be_visible()
    campaign.damage("Mira", 1)
    with serving(campaign.path, port=said["port"]):
        expect(mira.locator(".hp")).to_contain_text("29/30")
        press(mira, "Send")
        expect(mira.locator("#news")).to_contain_text("19 + 7 = 26")


def test_enter_rests_for_the_night_but_does_not_end_a_fight(campaign, screen):
    press(screen, "Rest, travel…")
    screen.get_by_label("How long").press("Enter")
    expect(screen.locator("#news")).to_contain_text("Rested for 8 hours")
    campaign.reorder("all")
    expect(screen.locator("#clock")).to_contain_text("Round 1")
    press(screen, "Rest, travel…")
    screen.get_by_label("How long").fill("3 rounds")
    screen.keyboard.press("Enter")
    expect(screen.locator("#clock")).to_contain_text("Round 4")


def test_enter_in_a_field_that_asks_for_the_preview_saves_nothing(campaign, screen):
    press(screen, "Paste")
    screen.get_by_label("Text from a book").fill(AGUE)
    expect(screen.locator("#understood h3.title")).to_have_text(["Fen Ague"])
    field = screen.get_by_label("Against DC")
    field.evaluate("field => field.dataset.enter = 'preview'")
    with screen.expect_request("**/gm/**") as request:
        field.press("Enter")
    assert request.value.url.endswith("/gm/show/understood")


def test_an_emptied_initiative_leaves_the_order_and_the_last_creature_has_no_later(campaign, screen):
    campaign.set_initiative({"Mira": 20, "Tam": 15, "Snake": 10})
    expect(screen.locator("#clock")).to_contain_text("Round 1")
    press(screen, "Initiative…")
    screen.get_by_role("spinbutton", name="Tam").fill("")
    press(screen, "Change the order")
    expect(screen.locator(".card[data-in-order] h3")).to_have_text(["Mira", "Snake"])
    press(card(screen, "Snake"), "Snake")
    expect(screen.get_by_role("button", name="Later")).to_be_disabled()
