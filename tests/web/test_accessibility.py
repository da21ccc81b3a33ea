"""Labels, contrast, focus order and fit, on each kind of page."""

import pytest
from playwright.sync_api import expect

from tests.web.hosting import AUDIT, DESKTOP, PHONE, card, player_link, press

PANELS = {
    "creature?who=1": ".ailment",
    "sheet": "form",
    "forecast?who=1": "table",
    "afflict?who=1": ".entry",
    "entry?name=ashlung": "table",
    "workshop": "table",
    "paste": ".placeholder",
    "players": "img",
    "settings": "select",
    "initiative": "input",
}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_page_passes_the_audit_in_light_and_dark(table, campaign, visit, device):
    campaign.add("An Unreasonably Longwindedly Named Cultist", count=17, foe=True, hp=9)
    campaign.reorder("all")
    campaign.set_stage("Mira", "greenburn", 3, hidden=True)
    campaign.set_stage("Mira", "rattler", 2)
    campaign.expose("Mira", "widow")
    campaign.kill("Snake")
    campaign.enter("party", "A3")
    screen, phone = visit(table.gm_link, device), visit(player_link(table, "Mira"), device)

    def audit(page, what):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(AUDIT) == [], (what, scheme)

    screen.on("dialog", lambda leaving: leaving.accept())
    audit(phone, "player")
    screen.locator("#add").click()
    audit(screen, "table")
    for opener, form in {"Edit Mira": "Mira’s statistics", "Delay…": "Mira delays"}.items():
        press(card(screen, "Mira"), opener)
        expect(screen.get_by_role("form", name=form)).to_be_visible()
        audit(screen, form)
        screen.keyboard.press("Escape")
    for panel, loaded in PANELS.items():
        screen.evaluate("name => import('/static/js/panels.js').then(panels => panels.open(name))", panel)
        screen.wait_for_selector(f"dialog {loaded}")
        if panel == "workshop":
            screen.get_by_label("Find the DC").fill("30")
            screen.get_by_label("Compare with").select_option("Ashlung Dust")
            screen.wait_for_selector("#fit ~ #comparison")
        audit(screen, panel)

    screen.evaluate("document.querySelector('#panel-title').style.color = '#333'")
    assert "faint text" in screen.evaluate(AUDIT)[0]


def test_the_keyboard_goes_from_check_to_check_and_back_from_a_panel(table, campaign, visit):
    campaign.expose("party", "ashlung")
    screen = visit(table.gm_link)
    screen.keyboard.press("Alt+n")
    screen.keyboard.type("2\n")
    expect(screen.get_by_label("Tam’s roll")).to_be_focused()
    screen.keyboard.type("19\n")
    expect(screen.get_by_role("button", name="Next event")).to_be_focused()

    opener = card(screen, "Tam").get_by_role("button", name="Afflict…")
    expect(opener).to_be_enabled()
    opener.press("Enter")
    expect(screen.get_by_role("dialog").get_by_role("searchbox")).to_be_focused()
    screen.keyboard.press("Escape")
    expect(opener).to_be_focused()
