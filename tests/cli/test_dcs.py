"""A DC means the same in every command that takes one. `tests/web/test_dcs.py` holds the forms to the same table."""

import pytest

import malady
from malady.cli.app import app
from tests.support import DCS

BITTEN = ("creatures", "Ana", "pending", "dc")
COMMANDS = {
    "expose": (["expose Ana rattler --dc={}"], BITTEN),
    "stage": (["stage Ana rattler 1 --dc={}", "advance 1 round"], BITTEN),
    "coat": (["coat Asp rattler --dc={}", "strike Asp Ana"], BITTEN),
    "add": (["add Adder --venom rattler --venom-dc={}", "bite Adder Ana"], BITTEN),
    "edit": (["edit Asp --venom rattler --venom-dc={}", "bite Asp Ana"], BITTEN),
    "retch": (["condition Ana sickened 1 --dc 17", "retch Ana --dc={}"], BITTEN),
    "condition": (["condition Ana sickened 1 --dc 17", "condition Ana sickened 2 --dc={}", "retch Ana"], BITTEN),
    "give": (["give Asp 1 rattler --dc={}", "coat Asp rattler", "strike Asp Ana"], BITTEN),
    "outbreak": (["outbreak rattler all --contacts 1 --every 1d --dc={}"], ("outbreaks", 0, "dc")),
    "outbreak-odds": (["outbreak-odds rattler --contacts 1 --every 1d --within 1d --dc={}"], ("dc",)),
    "odds": (["odds rattler --dc={}"], ("dc",)),
    "odds-table": (["odds-table rattler --saves 1 1 --dc={}"], ("rows", 0, "dc")),
    "compare": (["compare witchbrain rattler --dc={}"], ("compared", 1, "dc")),
    "curve": (["curve rattler --dc={}"], ("dc",)),
}


def test_every_command_that_takes_a_dc_is_here():
    app.load()
    taking = {name for name, command in app.commands.items() for each in command.params if each.name.endswith("dc")}
    assert taking == COMMANDS.keys()


@pytest.mark.parametrize("command", COMMANDS)
def test_they_agree(cli, command):
    lines, path = COMMANDS[command]
    for number, (typed, meant) in enumerate(DCS.items()):
        run = [
            f"{line.format(repr(typed))} -c {number}.malady"
            for line in ("new", "add Ana --own-dice", "add Asp", *lines)
        ]
        if meant is None:
            given = next(place for place, line in enumerate(run) if repr(typed) in line)
            cli(*run[:given])
            assert "DC" in cli.refusal(run[given])
            continue
        cli(*run[:-1])
        found = cli.json(run[-1])
        found = cli.json(f"status -c {number}.malady") if path[0] in ("creatures", "outbreaks") else found
        for key in path:
            found = found[key]
        assert found == meant, typed


def test_a_signed_dc_changes_the_afflictions_own_and_not_the_last_one_given(campaign):
    campaign.add("Ana", own_dice=True, venom="rattler", venom_dc=30)
    campaign.set_stage("Ana", "rattler", 1, dc=30)
    campaign.set_stage("Ana", "rattler", 1, dc="+1")
    campaign.edit("Ana", venom_dc="+2")
    ana = campaign.status().creatures["Ana"]
    assert (ana.afflictions["Rattler's Bleed"].dc, ana.sheet.venom_dc) == (18, 19)


def test_a_monster_that_is_being_added_has_the_dc_of_its_own_stat_block(campaign):
    campaign.add(source=malady.Sheet(name="Asp", carries=(malady.Venom(name="rattler", dc=25),)), venom_dc="+2")
    assert campaign.status().creatures["Asp"].sheet.venom_dc == 27


@pytest.mark.parametrize(
    "heading",
    [
        "Spell, Poison. Level 3, Fortitude",
        "Poison. Level 3, Fortitude DC equal to the caster's Channeling check result",
        "Poison. Level 3, Fortitude (DC is the poisoner's Crafting check)",
        "Poison. Level 3, Fortitude DC varies",
        "Poison. Level 3, Fortitude. The DC is the result of the caster's Channeling check",
        "Poison. Level 3, Fortitude. Use the caster's Channeling check result as the DC",
        "Poison. Level 3; Saving Throw Fortitude against your spell DC",
    ],
)
def test_a_dc_that_is_someones_check_is_asked_for_and_survives_writing(campaign, heading):
    [dart] = malady.read(f"Dart — {heading}. Stage 1: 1d6 poison (1 round).")
    campaign.add("Ana", own_dice=True)
    for harm in (dart, *(malady.read(malady.write([dart], form))[0] for form in ("text", "markdown", "toml"))):
        for dc in (None, "+4"):
            with pytest.raises(malady.IllegalActionError, match="DC"):
                campaign.expose("Ana", harm, dc=dc)
    assert campaign.expose("Ana", dart, dc=21).pending["Ana"].dc == 21


def test_a_rider_that_only_changes_the_dc_leaves_it_at_15_and_its_level():
    [dart] = malady.read("Dart — Poison. Level 3, Fortitude. The DC is 2 higher in water. Stage 1: 1 poison (1 round).")
    assert malady.odds(dart).dc == 18
