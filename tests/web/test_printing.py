"""Cards, handouts and Foundry items from the GM's screen, and how cards fall on paper."""

import json
import zipfile

import pypdfium2
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import malady
from tests.web.hosting import card


def pages(page, paper="Letter"):
    return [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(page.pdf(format=paper))]


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path()


@pytest.fixture
def screen(visit, table):
    return visit(table.gm_link)


def open_entry(screen, name):
    screen.locator("[data-key=search]").fill(name)
    expect(screen.locator(".entry")).to_have_count(1)
    screen.locator(".entry").click()


def test_a_handout_prints_with_nothing_else_of_the_gms_screen(screen, campaign):
    campaign.expose("Mira", "rattler", dc=40, hidden=True)
    expect(card(screen, "Mira")).to_contain_text("Rattler")
    card(screen, "Mira").locator("h3 button").click()
    screen.get_by_role("button", name="Print a handout").click()
    expect(screen.locator(".printed")).to_be_visible()
    [printed] = pages(screen)
    assert "Mira" in printed
    assert [secret for secret in ("Rattler", "Snake", "Tam", "Print") if secret in printed] == []
    assert "Rattler" not in downloaded(screen, "Save as a file").read_text(encoding="utf-8")


def test_an_entrys_card_can_be_the_gms_or_the_players(screen):
    open_entry(screen, "rattler")
    screen.get_by_role("button", name="Print a card").click()
    expect(screen.locator(".printed")).to_contain_text("1d8 bleed")
    screen.get_by_label("Cards for").select_option("party")
    expect(screen.locator(".printed")).to_contain_text("Mira")
    screen.get_by_label("Cards for").select_option("players")
    expect(screen.locator(".printed .blank")).to_have_count(3)
    [printed] = pages(screen)
    assert "DC 17" in printed
    assert "1d8" not in printed
    assert downloaded(screen, "Save as a file").read_text(encoding="utf-8") == malady.cards(["rattler"], players=True)


def test_a_search_prints_over_several_pages(screen):
    screen.get_by_role("button", name="Print these as cards").click()
    expect(screen.locator(".printed").first).to_be_visible(timeout=60_000)
    printed = pages(screen)
    assert len(printed) > 1
    assert all(entry.name in "".join(printed) for entry in malady.Library().search(kind="toxin"))


def test_foundry_gets_one_item_or_the_campaigns_own_in_a_zip(screen, campaign, gm, tmp_path):
    open_entry(screen, "rattler")
    assert json.loads(downloaded(screen, "Foundry").read_bytes())["name"] == "Rattler's Bleed"
    assert "no affliction to export" in gm.post("/gm/download/foundry").text
    campaign.import_text("Fen Ague (disease)\nSave Fortitude DC 15\nStage 1: fatigued (1 day)")
    (tmp_path / "own.zip").write_bytes(gm.post("/gm/download/foundry").content)
    with zipfile.ZipFile(tmp_path / "own.zip") as zipped:
        assert [name.partition("_")[0] for name in zipped.namelist()] == ["fen-ague"]


@pytest.mark.parametrize("word", ["a long tale ", "WWWWWWWW", "蛇毒"])
def test_no_card_is_taller_than_a_page_or_split_across_two(browser, word):
    rattler = malady.Library().entry("rattler")
    long = replace(rattler, name=(word * 200)[:199].strip(), description=word * (5000 // len(word)))
    short = [replace(rattler, name=f"Venom {number}", description="A bite. " * 9 * number) for number in range(9)]
    with browser.new_page(viewport={"width": 718, "height": 1000}) as page:
        page.set_content(malady.cards([*short, long]))
        page.emulate_media(media="print")
        letter_less_margins = (11 - 20 / 25.4) * 96
        assert max(each.bounding_box()["height"] for each in page.locator(".printed").all()) < letter_less_margins
        for paper in ("Letter", "A4"):
            first, *_ = pages(page, paper)
            assert first.count("Venom") == first.count("One exposure") > 3
