"""Each definition is stored once, and the compendium keeps its history a row at a time."""

import pytest
from msgspec.structs import replace

from malady import AmbiguousNameError, Campaign, StaleError
from tests.support import AGUE, TALLY, view


def names(campaign):
    return [entry.name for entry in campaign.library().own.entries]


def test_a_definition_is_written_once_however_many_suffer_from_it(campaign):
    campaign.import_text(AGUE)
    campaign.add("Villager", count=20)
    campaign.expose("all", "Ague", dc=40)
    campaign.advance("3 days")
    assert b"".join(campaign.backup()).count(b'"onset":"1 day"') == 1


def test_an_import_that_changes_nothing_stores_nothing(campaign):
    campaign.import_text(AGUE)
    before = campaign.path.read_bytes()
    assert [entry.change for entry in campaign.import_text(AGUE).entries] == ["unchanged"]
    assert campaign.path.read_bytes() == before


def test_entries_follow_undo_redo_and_a_backup_in_their_order(campaign, tmp_path):
    campaign.import_text(f"{AGUE}\n\n{TALLY}")
    campaign.save(replace(campaign.library().harm("Ague"), dc=5))
    campaign.forget("Tally")
    campaign.undo(2)
    campaign.save(replace(campaign.library().harm("Ague"), dc=6))
    campaign.forget("Ague")
    campaign.undo()
    for each in (campaign, Campaign.restore(b"".join(campaign.backup()), tmp_path / "restored.malady")):
        assert (names(each), each.library().harm("Ague").dc) == (["Fen Ague", "Tally"], 6)
        each.redo()
        assert names(each) == ["Tally"]
        each.undo(2)
        assert each.library().harm("Ague").dc == 23


def test_a_name_finds_what_the_whole_library_would(campaign):
    campaign.import_text(TALLY.replace("Tally", "Rattler's Bleed"))
    campaign.add("Mira", own_dice=True)
    with pytest.raises(AmbiguousNameError):
        campaign.expose("Mira", "rattler")
    assert campaign.expose("Mira", "Rattler's Bleed (built-in)").pending["Mira"].dc == 17


def test_a_bite_uses_the_present_entry_and_running_cases_keep_theirs(campaign):
    campaign.import_text(TALLY)
    campaign.add("Spider", venom="Tally", foe=True)
    campaign.add("Mira", own_dice=True)
    campaign.bite("Spider", "Mira")
    campaign.roll("Mira", 10)
    campaign.save(replace(campaign.library().harm("Tally"), name="Score", dc=19), replacing="Tally")
    pending = campaign.bite("Spider", "Mira").pending["Mira"]
    assert (pending.against, pending.dc, view(campaign).afflictions["Tally"].dc) == ("Score", 19, 15)


def test_a_carried_venom_keeps_its_own_dc_and_outlives_its_entry(campaign):
    campaign.import_text(TALLY)
    campaign.add("Spider", venom="Tally", venom_dc=22)
    campaign.add("Mira", own_dice=True)
    campaign.forget("Tally")
    assert view(campaign, "Spider").sheet.venom_dc == campaign.bite("Spider", "Mira").pending["Mira"].dc == 22


def test_the_version_tells_apart_copies_at_the_same_revision(campaign, tmp_path):
    other = Campaign.create(tmp_path / "other.malady", seed=1)
    campaign.add("Mira")
    other.add("Tam")
    assert campaign.revision() == other.revision()
    with pytest.raises(StaleError):
        other.at_revision(campaign.version()).undo()
