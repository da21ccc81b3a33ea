"""The forms behind the GM screen: each does what the API does, and bad input is refused in words."""

import inspect
import re
import shutil
from itertools import groupby
from pathlib import Path
from unittest.mock import AsyncMock

import anyio
import pytest

import malady
from malady import Campaign, Outcome, Potion, web
from malady.views.entries.outlines import kind_of
from malady.web.fields import Fields
from malady.web.gm import COMMANDS, DOWNLOADS, PANELS, drafts
from malady.web.gm.sheet_form import as_text
from tests.web.hosting import updates

MIRA, TAM, SNAKE = 1, 2, 3
RATTLER = "Rattler's Bleed"
FORMS = [
    (
        "expose",
        {"who": SNAKE, "name": "ashlung", "dc": "+4", "virulent": "on", "hidden": "on", "via": "breathe"},
        lambda c: c.expose(SNAKE, "ashlung", dc_change=4, virulent=True, hidden=True, via="breathe"),
    ),
    ("expose", {"who": [MIRA, TAM], "name": "ashlung", "dc": "30"}, lambda c: c.expose([MIRA, TAM], "ashlung", dc=30)),
    ("bite", {"biter": SNAKE, "who": TAM, "hidden": "on"}, lambda c: c.bite(SNAKE, TAM, hidden=True)),
    ("drink", {"who": MIRA, "name": "Tonic"}, lambda c: c.drink(MIRA, "Tonic")),
    ("enter", {"who": TAM, "name": "A4", "hidden": "on"}, lambda c: c.enter(TAM, "A4", hidden=True)),
    ("leave", {"who": SNAKE}, lambda c: c.leave(SNAKE)),
    ("set_stage", {"who": MIRA, "name": RATTLER, "stage": 3}, lambda c: c.set_stage(MIRA, RATTLER, 3)),
    (
        "set_condition",
        {"who": TAM, "condition": "clumsy 1 for 1 minute"},
        lambda c: c.set_condition(TAM, "clumsy 1 for 1 minute"),
    ),
    ("set_toxicity", {"who": MIRA, "level": 4, "fatigue": 2}, lambda c: c.set_toxicity(MIRA, 4, fatigue=2)),
    ("clear", {"who": MIRA, "name": "sickened"}, lambda c: c.clear(MIRA, "sickened")),
    ("hide", {"who": MIRA, "name": RATTLER}, lambda c: c.hide(MIRA)),
    ("antidote", {"who": MIRA, "grade": "greater"}, lambda c: c.antidote(MIRA, "greater")),
    ("antiplague", {"who": MIRA, "grade": "moderate"}, lambda c: c.antiplague(MIRA, "moderate")),
    (
        "boost",
        {"who": TAM, "amount": "-2", "against": "poison", "lasts": "1h", "label": "hex"},
        lambda c: c.boost(TAM, -2, against="poison", lasts="1h", label="hex"),
    ),
    ("treat", {"who": MIRA, "degree": "critical success"}, lambda c: c.treat(MIRA, "cs")),
    ("treat", {"who": MIRA, "die": 20, "modifier": -3}, lambda c: c.treat(MIRA, die=20, modifier=-3)),
    ("counteract", {"who": MIRA, "rank": 3, "total": 30}, lambda c: c.counteract(MIRA, rank=3, total=30)),
    ("antidote", {"who": MIRA, "grade": "major", "name": RATTLER}, lambda c: c.antidote(MIRA, "major", RATTLER)),
    (
        "boost",
        {"who": TAM, "amount": 1, "lasts": "Always", "type": "status"},
        lambda c: c.boost(TAM, 1, always=True, type="status"),
    ),
    ("coat", {"who": TAM, "name": RATTLER, "dc": 19}, lambda c: c.coat(TAM, RATTLER, dc=19)),
    ("wound", {"who": MIRA}, lambda c: c.wound(MIRA)),
    ("expose", {"who": TAM, "name": "ashlung", "willing": "on"}, lambda c: c.expose(TAM, "ashlung", willing=True)),
    ("cleanse", {"who": MIRA}, lambda c: c.cleanse(MIRA)),
    ("retch", {"who": MIRA, "dc": 12}, lambda c: c.retch(MIRA, dc=12)),
    ("cure", {"who": MIRA}, lambda c: c.cure(MIRA)),
    (
        "add",
        {"name": "Rat", "count": 2, "role": "foe", "resist": "cold iron 5, fire:2", "immune": "disease"},
        lambda c: c.add("Rat", count=2, foe=True, resist={"cold iron": 5, "fire": 2}, immune=["disease"]),
    ),
    ("damage", {"who": TAM, "amount": "2d6 fire"}, lambda c: c.damage(TAM, "2d6 fire")),
    ("heal", {"who": MIRA, "amount": 1}, lambda c: c.heal(MIRA, hp=1)),
    ("overtype", {"who": MIRA, "amount": 6}, lambda c: c.overtype(MIRA, 6)),
    ("reroll", {"who": MIRA, "by": "total", "value": 30}, lambda c: c.reroll(MIRA, total=30)),
    (
        "roll_pool",
        {"who": MIRA, "pool": "6D+1", "tn": 3, "skill": "Climb"},
        lambda c: c.roll_pool(MIRA, "6D+1", tn=3, skill="Climb"),
    ),
    ("advance", {"pace": "travel", "time": "2 days", "auto": "on"}, lambda c: c.travel("2 days", auto=True)),
    ("advance", {"pace": "rest", "time": "8h"}, lambda c: c.rest("8h")),
    (
        "set_initiative",
        {"initiative-1": 4, "initiative-2": "", "initiative-3": 9},
        lambda c: c.set_initiative({MIRA: 4, SNAKE: 9}),
    ),
    ("kill", {"who": SNAKE}, lambda c: c.kill(SNAKE)),
    ("remove", {"who": [TAM, SNAKE]}, lambda c: c.remove([TAM, SNAKE])),
    ("forget", {"name": "Tonic"}, lambda c: c.forget("Tonic")),
    (
        "set_rules",
        {"flat_dc": 10, "lingering": "drained, sickened"},
        lambda c: c.set_rules({"flat_dc": 10, "lingering": "drained,sickened"}),
    ),
]
NONSENSE = ["", "-1", "0", "9" * 30, "٣", "<b>\x00", "1d0", "x" * 5_000]


@pytest.fixture(autouse=True)
def _mid_game(campaign):
    campaign.save(Potion(name="Tonic", power=4, toxicity=2))
    campaign.enter(SNAKE, "R2")
    campaign.set_condition(MIRA, "sickened 1")
    campaign.bite(SNAKE, MIRA)
    campaign.roll(MIRA, 1)


def test_each_form_does_what_its_call_does(tmp_path, campaign, gm):
    for command, fields, call in FORMS:
        twin = Campaign(shutil.copy(campaign.path, tmp_path / "twin.malady"))
        call(twin)
        response = gm.post(f"/gm/do/{command}", data=fields)
        assert response.is_success, response.text
        assert (campaign.status(), campaign.log(), campaign.rules()) == (twin.status(), twin.log(), twin.rules())
        campaign.undo()


def test_every_command_of_the_api_is_on_the_screen():
    html = "".join(path.read_text(encoding="utf-8") for path in Path(web.__file__).parent.rglob("*.html"))
    methods = inspect.getmembers(Campaign, inspect.isfunction)
    commands = {name for name, method in methods if method.__annotations__.get("return") is Outcome and name[0] != "_"}
    assert commands - {"rest", "travel"} <= COMMANDS.keys()
    assert [
        name for name in (*commands, *COMMANDS, *PANELS, *DOWNLOADS) if not re.search(f"[\"']{name}[\"']", html)
    ] == []


def test_bad_input_is_refused_in_words_and_changes_nothing(campaign, gm):
    for number, (command, fields, _) in enumerate(FORMS):
        for offset, key in enumerate(fields):
            before, value = campaign.revision(), NONSENSE[(number + offset) % len(NONSENSE)]
            response = gm.post(f"/gm/do/{command}", data=fields | {key: value})
            if response.is_success:
                campaign.undo()
            else:
                assert (response.status_code, campaign.revision()) == (400, before), (command, key, value)
                assert response.text.endswith((".", "?"))
                assert "command line" not in response.text


def test_no_route_fails_on_nonsense(campaign, gm):
    keys = ("name", "kind", "text", "base", "words", "within", "last", "form", "dc", "order", "by", "value", "check")
    routes = {"do": COMMANDS.keys() - {"revoke_gm"}, "show": PANELS, "download": DOWNLOADS}
    for value in ("", "<b>\x00"):
        for route in sorted(f"/gm/{kind}/{name}" for kind, names in routes.items() for name in names):
            assert gm.post(route, data=dict.fromkeys(keys, value) | {"who": value or TAM}).status_code in (200, 400)
    assert gm.post("/gm/do/add", content=b"--", headers={"Content-Type": "multipart/form-data"}).status_code == 400
    assert gm.post("/gm/do/unknown").status_code == 404


def test_editing_keeps_a_venoms_own_dc(campaign, gm):
    campaign.edit(SNAKE, venom_dc=25)
    gm.post("/gm/do/edit", data={"who": SNAKE, "name": "Asp", "hp": 40, "role": "foe", "venom": RATTLER})
    assert campaign.bite("Asp", TAM).pending["Tam"].dc == 25


def test_a_sheet_takes_lists_as_they_are_printed_and_gives_them_back(campaign, gm):
    campaign.import_text("Asp Venom, Greater (poison) Fortitude DC 20. Stage 1 1d6 poison damage (1 round)")
    typed = {
        "venom": f"Asp Venom, Greater, {RATTLER}",
        "resist": "all damage 5 (except force, ghost touch), fire 2",
        "traits": "dwarf, humanoid",
        "features": "Juggernaut",
        "con_modifier": "3",
    }
    assert gm.post("/gm/do/edit", data={"who": SNAKE, "name": "Snake"} | typed).is_success
    sheet = campaign.status().creatures["Snake"].sheet
    assert [venom.name for venom in sheet.carries] == ["Asp Venom, Greater", RATTLER]
    assert sheet.resist == {"all damage (except force, ghost touch)": 5, "fire": 2}
    assert typed.items() <= as_text(sheet).items()


def test_a_typed_roll_is_not_passed_over_for_a_pressed_degree(gm):
    refusal = gm.post("/gm/do/counteract", data={"who": MIRA, "rank": 2, "total": 9, "degree": "success"})
    assert (refusal.status_code, "clear it first" in refusal.text) == (400, True)


def test_every_entry_opens_and_comes_through_the_workshop_unchanged(campaign, gm):
    library = campaign.library()
    locked = malady.read("Husk (curse) Will DC 20. Stage 1 drained 1, which can't be reduced (1 day). Stage 2 dead")
    for entry in (*library.entries(), *library.search(kind="condition"), *locked):
        assert drafts.edited(entry, Fields(drafts.as_text(entry).items()), library) == entry
    for entry in map(library.entry, ("greenburn", "leadlimb", "Tonic", "R3", "sickened")):
        for panel in ("entry", "workshop"):
            page = gm.post(f"/gm/show/{panel}", data={"name": entry.name, "kind": kind_of(entry)})
            assert page.is_success, page.text
            assert "No odds" not in page.text


def test_several_pasted_entries_are_rewritten_plainly_for_correction(campaign, gm):
    text = malady.write([campaign.library().harm(name) for name in ("ashlung", "thornback")], "json")
    assert "Stage 1: sickened 1 (1 round)" in gm.post("/gm/show/correct", data={"text": text}).text
    assert "Thornback Sting" in gm.post("/gm/do/import_text", data={"text": text}).json()["panel"]


def test_a_downloaded_backup_restores(tmp_path, campaign, gm):
    restored = Campaign.restore(gm.post("/gm/download/backup").content, tmp_path / "restored.malady")
    assert restored.log(None) == campaign.log(None)
    assert "Mira: Fortitude save against Rattler's Bleed: 1 + 6" in gm.post("/gm/download/whole_log").text


def test_times_never_run_backwards_in_a_fights_downloaded_log(campaign, gm):
    campaign.reorder("all")
    campaign.next_turn()
    campaign.damage(MIRA, 1)
    campaign.damage(TAM, 1)
    lines = gm.post("/gm/download/whole_log").text.splitlines()
    times = [time for time, _ in groupby(line.partition("  ")[0] for line in lines)]
    assert len(times) == len(set(times)) > 1


def test_healing_is_not_offered_to_a_creature_with_nothing_to_heal(campaign, gm):
    campaign.add("Ghost")
    cards = next(updates(gm, "/gm/live")).split("<article")[1:]
    panels = [gm.post("/gm/show/creature", data={"who": each.id}).text for each in campaign.status().creatures.values()]
    for pages in (cards, panels):
        assert [">Heal<" in page for page in pages] == [True, True, True, False]


def test_a_forecast_is_not_worked_out_in_the_process_that_takes_rolls(gm, monkeypatch):
    monkeypatch.setitem(PANELS, "choices", lambda table, fields: "Made by the server itself")
    assert "Do nothing" in gm.post("/gm/show/choices", data={"who": MIRA, "grade": "lesser"}).text
    refusal = gm.post("/gm/show/choices", data={"who": 99, "grade": "lesser"})
    assert (refusal.status_code, refusal.text) == (400, "That creature is no longer in the campaign.")


@pytest.mark.parametrize("mishap", [KeyboardInterrupt, anyio.BrokenWorkerProcess])
def test_an_interrupted_forecast_is_refused_in_words(gm, monkeypatch, mishap):
    monkeypatch.setattr("anyio.to_process.run_sync", AsyncMock(side_effect=mishap))
    refusal = gm.post("/gm/show/choices", data={"who": MIRA, "grade": "lesser"})
    assert (refusal.status_code, refusal.text) == (503, "Working this out was interrupted. Open it again.")


def test_a_zones_panel_tells_who_is_inside(gm):
    def inside(zone):
        return re.findall(r"(\w+) \(inside\)", gm.post("/gm/show/entry", data={"name": zone, "kind": "zone"}).text)

    assert (inside("R2"), inside("R3")) == (["Snake"], [])
