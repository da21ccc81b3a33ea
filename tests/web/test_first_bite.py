"""From files to the first roll, with nothing typed."""

import json

from playwright.sync_api import expect

from malady import Campaign
from tests.web import hosting
from tests.web.hosting import card, press

MONSTER = """\
<!DOCTYPE html><html><head><title>Peat Lurker</title></head><body>
<h1>Peat Lurker <span>Creature 5</span></h1>
<p><b>Perception</b> +12; darkvision</p>
<p><b>Str</b> +4, <b>Dex</b> +3, <b>Con</b> +4, <b>Int</b> -4, <b>Wis</b> +1, <b>Cha</b> -2</p>
<p><b>AC</b> 21; <b>Fort</b> +14, <b>Ref</b> +12, <b>Will</b> +9</p>
<p><b>HP</b> 78; <b>Resistances</b> acid 5</p>
<p><b>Melee</b> jaws +15, <b>Damage</b> 2d8+4 piercing plus lurker venom</p>
<p><b>Lurker Venom</b> (poison) <b>Saving Throw</b> DC 22 Fortitude; <b>Maximum Duration</b> 6 rounds;
<b>Stage 1</b> 1d6 poison damage (1 round); <b>Stage 2</b> 2d6 poison damage and clumsy 1 (1 round)</p>
</body></html>
"""
PARTY = {"Brunna": "Barbarian", "Ilsabet": "Wizard", "Corvin": "Rogue", "Odo": "Cleric"}
COUNTING = """() => {
    window.presses = 0;
    for (const type of ["click", "keydown", "drop"]) addEventListener(type, () => presses++, { capture: true });
}"""
HOLDING = """files => {
    const held = new DataTransfer();
    for (const [name, text] of Object.entries(files)) held.items.add(new File([text], name));
    return held;
}"""


def character(name, calling):
    build = {
        "name": name,
        "class": calling,
        "level": 5,
        "ancestry": "Human",
        "attributes": {"ancestryhp": 8, "classhp": 8, "bonushp": 0, "bonushpPerLevel": 0},
        "abilities": {"con": 16, "dex": 14, "wis": 12},
        "proficiencies": {"fortitude": 4, "reflex": 2, "will": 4},
    }
    return json.dumps({"success": True, "build": build})


def drop(screen, files):
    screen.dispatch_event("main", "drop", {"dataTransfer": screen.evaluate_handle(HOLDING, files)})


def test_the_first_bite_is_rolled_within_ten_presses_of_an_empty_folder(tmp_path, visit):
    with hosting.serving(tmp_path / "fens.malady") as table:
        screen = visit(table.gm_link)
        screen.evaluate(COUNTING)
        screen.get_by_role("button", name="Pathfinder 2e").click()
        expect(screen.locator("#first-steps")).to_be_visible()
        drop(screen, {f"{name}.json": character(name, PARTY[name]) for name in PARTY} | {"lurker.html": MONSTER})
        screen.get_by_role("dialog").get_by_role("button", name="Save all").click()
        expect(card(screen, "Odo")).to_be_attached()
        # The cards can arrive before the report does, which would then open the panel again.
        expect(screen.get_by_role("dialog").get_by_role("button", name="Add to the board")).to_be_visible()
        screen.keyboard.press("Escape")
        screen.locator("[data-entry='Peat Lurker']").drag_to(screen.locator("#felt"))
        press(card(screen, "Peat Lurker"), "Bites…")
        press(card(screen, "Peat Lurker"), "Brunna")
        expect(screen.locator(".check .terms")).to_have_text("d20+12 vs DC 22")
        press(screen.locator(".check"), "Roll")
        expect(screen.locator(".latest")).to_contain_text("Fortitude save against Lurker Venom")
        assert screen.evaluate("presses") <= 10
    assert {*Campaign(tmp_path / "fens.malady").status().creatures} == {*PARTY, "Peat Lurker"}


def test_files_dropped_before_there_is_a_campaign_do_not_take_the_page_away(tmp_path, visit):
    with hosting.serving(tmp_path / "fens.malady") as table:
        screen = visit(table.gm_link)
        drop(screen, {"lurker.html": MONSTER})
        expect(screen.get_by_role("alert")).to_contain_text("Choose the game first")


def test_three_elite_monsters_are_added_at_once(table, campaign, visit):
    campaign.import_text(MONSTER)
    screen = visit(table.gm_link)
    press(screen, "Add creature")
    press(screen.get_by_role("form", name="Add creatures"), "Venom and more…")
    form = screen.get_by_role("form", name="From the compendium")
    form.get_by_label("From the compendium").fill("peat")
    form.get_by_label("Number").fill("3")
    form.get_by_label("Strength").select_option("Elite")
    press(form, "Add them")
    expect(card(screen, "Elite Peat Lurker 3").locator(".hp")).to_contain_text("98/98")
    assert campaign.bite("Elite Peat Lurker 1", "Mira").pending["Mira"].dc == 24
