"""A fight that is ready to play, for someone who has never seen Malady."""

from pathlib import Path

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome


def start_sample_fight(path: Path) -> Outcome:
    """One hero is poisoned already, and another has just been bitten and must roll."""
    campaign = Campaign.create(path, rules="pf2e")
    for name, hp, fort in (("Mira", 44, 9), ("Tam", 32, 6), ("Oda", 38, 7)):
        campaign.add(name, level=3, hp=hp, fort=fort, own_dice=True)
    campaign.add("Rattlesnake", count=2, level=2, hp=20, fort=8, foe=True, venom="rattler")
    campaign.set_initiative({"Rattlesnake 1": 19, "Mira": 16, "Oda": 12, "Rattlesnake 2": 10, "Tam": 7})
    campaign.set_stage("Oda", "witchbrain", 1)
    return campaign.bite("Rattlesnake 1", "Tam")
