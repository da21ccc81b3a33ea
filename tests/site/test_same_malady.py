"""In a browser, Malady gives what it gives when installed."""

import io
import shutil

import openpyxl
import pytest
from playwright.sync_api import Error, expect

from malady import Campaign
from malady.web import gm
from malady.web.fields import Fields
from malady.web.table import Table
from tests.site.hosting import drop, open_file, post, saved_copy
from tests.store.test_saved import SAVED, history
from tests.support import AGUE
from tests.web.hosting import card, press

SCENE = [
    ("import_text", {"text": AGUE}),
    ("add", {"name": "Mira", "hp": "90", "fort": "5", "con": "3", "endurance": "5D"}),
    *(("expose", {"who": "1", "name": name}) for name in ("rattler", "ague", "thornback", "greenburn")),
    ("enter", {"who": "1", "name": "R3"}),
    ("advance", {"pace": "advance", "time": "2 days"}),
    ("undo", {}),
    ("advance", {"pace": "advance", "time": "3 hours"}),
]


def test_a_seeded_scene_has_the_same_log_panels_and_files(host, visit, campaign, tmp_path):
    page, table = visit(host.url), Table(campaign)
    open_file(page, campaign.path)
    for command, fields in SCENE:
        post(page, f"gm/do/{command}", **fields)
        gm.perform(table, gm.COMMANDS[command], Fields(fields.items()))
    assert len(campaign.log(None)) > 20
    assert saved_copy(page, tmp_path).log(None) == campaign.log(None)

    about = {"who": "1", "name": "Fen Ague", "entry": "affliction Fen Ague", "style": "gm", "grade": "lesser"}
    about |= {"kind": "affliction", "form": "toml"}
    for name in ("log", "choices", "prospects", "entry", "workshop", "cards_file", "balanced", "book", "handout"):
        assert post(page, f"gm/show/{name}", **about) == gm.PANELS[name](table, Fields(about.items())), name
    for name in gm.DOWNLOADS:
        expected = gm.DOWNLOADS[name](campaign, Fields(about.items())).data.decode()
        assert post(page, f"gm/download/{name}", **about) == expected, name


def test_every_saved_format_goes_there_and_back_whole(host, visit, tmp_path):
    page = visit(host.url)
    page.wait_for_selector("#welcome")
    for old in sorted(SAVED.glob("format-?.malady")):
        with page.expect_navigation():
            drop(page, {old.name: old.read_bytes()})
        expect(page.locator("#masthead h1")).to_contain_text(old.stem)
        assert history(saved_copy(page, tmp_path)) == history(Campaign(shutil.copy(old, tmp_path)))


def test_a_copy_is_the_very_file_and_anything_else_is_refused(host, visit, campaign, tmp_path):
    page, whole = visit(host.url), campaign.path.read_bytes()
    for data, refusal in {b"The butler did it.": "not a Malady campaign", whole[:-100]: "cut short"}.items():
        (tmp_path / "a.malady").write_bytes(data)
        page.get_by_label("Or open a .malady file").set_input_files(tmp_path / "a.malady")
        expect(page.get_by_role("alert")).to_contain_text(refusal)
    open_file(page, campaign.path)
    copy = saved_copy(page, tmp_path).path
    assert (copy.name, copy.read_bytes()) == (campaign.path.name, whole)
    expect(page.locator("#campaigns")).to_contain_text("Copy saved just now")


def test_each_library_is_fetched_only_when_it_is_needed(host, visit):
    def parts():
        return {path.rpartition("/")[2].removesuffix(".zip") for path, _ in host.asked if "/parts/" in path}

    page, elsewhere = visit(host.url, service_workers="block"), []
    page.context.on("request", lambda request: request.url.startswith(host.url) or elsewhere.append(request.url))
    press(page, "Try a sample fight")
    press(page.locator(".check"), "Fail")
    expect(card(page, "Tam")).to_contain_text("Rattler")
    assert parts() == {"malady", "jinja2", "markupsafe", "msgspec"}

    book, sheet = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "DC", "Stage 1"], ["Cellrot", 14, "sickened 1 (1 day)"]):
        book.active.append(row)
    book.save(sheet)
    note = "---\nname: Inkblight\ndc: 15\nstage1: sickened 1 (1 day)\n---\n"
    drop(page, {"poisons.xlsx": sheet.getvalue(), "note.md": note.encode()})
    for name in ("Cellrot", "Inkblight"):
        expect(page.locator("#understood")).to_contain_text(name)
    assert parts() & {"python_calamine", "pyyaml", "pypdfium2"} == {"python_calamine", "pyyaml"}
    assert elsewhere == []


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_long_odds_hold_up_no_roll(fight, is_abandoned):
    stages = "Stage 1 1d6 poison (1 round); Stage 2 slowed 1 (1 minute); Stage 3 unconscious (1d6 hours)"
    blocks = (f"Slow {n} (poison) Fortitude DC 20; Maximum Duration {n} hours; {stages}" for n in range(4, 20))
    post(fight, "gm/do/import_text", text="\n\n".join(blocks))
    press(fight, "Print these as cards")
    expect(fight.locator("#progress")).to_contain_text("Making card")
    post(fight, "gm/do/damage", who="1", amount="4")
    expect(card(fight, "Mira").locator(".hp")).to_contain_text("40/44")
    expect(fight.locator("dialog .deck")).to_have_count(0)
    if is_abandoned:
        press(fight, "Close")
        press(card(fight, "Oda"), "Forecast")
    expect(fight.locator("dialog th").first).to_be_visible(timeout=120_000)


def test_an_outbreak_is_played_and_forecast(fight):
    post(fight, "gm/do/import_text", text="Pox (disease) Saving Throw DC 16 Fortitude; Stage 1 fatigued (2 days)")
    post(fight, "gm/do/outbreak", name="Pox", pick="all", contacts="1.5", every="1 day", cases="1")
    press(fight, "Forecast and quarantine…")
    expect(fight.locator("#outbreak-odds")).to_contain_text("Each case infects", timeout=120_000)


def test_it_says_what_players_phones_need(fight):
    press(fight, "Players")
    expect(fight.get_by_role("dialog")).to_contain_text('malady serve -c "Sample fight.malady"')


def test_it_recovers_from_a_paste_that_is_too_much_for_a_browser(fight):
    with pytest.raises(Error, match="nested"):
        post(fight, "gm/show/understood", text="[" * 50_000 + "]" * 50_000)
    press(fight.locator(".check"), "Fail")
    expect(card(fight, "Tam")).to_contain_text("Rattler")
