"""Every campaign and backup in `saved/` was written by a release, and must open whole in every later one.

Never rewrite those files. For a new format, add another set beside them.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from malady import Campaign
from malady.store.tables import FORMAT

SAVED = Path(__file__).with_name("saved")
STABLE = ("hp", "max_hp", "damage", "dead", "conditions", "persistent", "toxicity", "fatigue", "wounds")


def facts(campaign):
    """What a campaign holds, without the wording that a later release may improve."""
    status = campaign.status()
    creatures = {
        name: {
            **{key: getattr(creature, key) for key in STABLE},
            "cases": {
                about: [c.stage, c.dc, c.next_at, c.ends_at, c.hidden] for about, c in creature.afflictions.items()
            },
            "zones": [[zone.zone, zone.checks] for zone in creature.zones],
            "doses": [[dose.toxin, dose.attacks] for dose in creature.doses],
            "pending": creature.pending and [creature.pending.against, creature.pending.dc, creature.pending.modifier],
        }
        for name, creature in status.creatures.items()
    }
    own = [entry.name for entry in campaign.library().shared().entries]
    found = [status.clock, status.target, status.turn, campaign.rules().flat_dc, own]
    return msgspec.to_builtins([*found, len(campaign.log(None)), creatures])


def history(campaign):
    """The facts after each command, newest first."""
    while campaign.status().redo:
        campaign.redo()
    found = [facts(campaign)]
    while campaign.status().undo:
        campaign.undo()
        found.append(facts(campaign))
    return found


@pytest.fixture(params=[(number, kind) for number in range(1, FORMAT + 1) for kind in ("file", "backup")], ids=str)
def saved(request, tmp_path):
    number, kind = request.param
    path, stem = tmp_path / "old.malady", SAVED / f"format-{number}"
    if kind == "file":
        campaign = Campaign(shutil.copy(f"{stem}.malady", path))
    else:
        campaign = Campaign.restore(Path(f"{stem}.backup.json").read_bytes(), path)
    return campaign, json.loads(Path(f"{stem}.facts.json").read_bytes())


def test_it_opens_with_its_whole_history(saved):
    campaign, expected = saved
    assert history(campaign) == expected


def test_play_goes_on_from_where_it_stopped(saved):
    campaign, _ = saved
    target = campaign.status().target
    assert campaign.roll_all().clock == target
    assert campaign.player_view("Mira").log
