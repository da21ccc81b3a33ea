"""The features that each class grants as its saves improve, for files that give the ranks and leave out the names."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from malady.model.saves import SAVES, Save

EXPERT, MASTER, LEGENDARY = 2, 3, 4


class Grant(NamedTuple):
    level: int
    name: str
    save: Save
    rank: int = MASTER
    """The rank in the save that comes with it."""


def _track(save: Save, level: int, name: str, greater: tuple[int, str] | None = None) -> list[Grant]:
    return [Grant(level, name, save), *([Grant(*greater, save, LEGENDARY)] if greater else [])]


_GRANTS = {
    "alchemist": _track("fortitude", 11, "Chemical Hardiness") + _track("reflex", 15, "Explosion Dodger"),
    "animist": _track("will", 13, "Master of Mind and Spirit"),
    "barbarian": _track("fortitude", 7, "Juggernaut", (13, "Greater Juggernaut"))
    + _track("will", 15, "Indomitable Will"),
    "bard": _track("will", 9, "Performer's Heart", (17, "Greater Performer's Heart")),
    "champion": _track("fortitude", 9, "Sacred Body") + _track("will", 11, "Divine Will"),
    "cleric": _track("will", 9, "Resolute Faith"),
    "commander": _track("will", 11, "Commanding Will") + _track("reflex", 15, "Battlefield Intuition"),
    "druid": _track("will", 11, "Wild Willpower"),
    "exemplar": _track("will", 7, "Unassailable Soul", (13, "Greater Unassailable Soul"))
    + _track("fortitude", 15, "Mortality Reforged"),
    "fighter": [
        Grant(3, "Bravery", "will", EXPERT),
        *_track("fortitude", 9, "Battle Hardened"),
        *_track("reflex", 15, "Tempered Reflexes"),
    ],
    "guardian": _track("fortitude", 9, "Battle Hardened") + _track("will", 17, "Unyielding Resolve"),
    "gunslinger": _track("reflex", 11, "Blast Dodger") + _track("fortitude", 17, "Lead Constitution"),
    "inventor": _track("will", 11, "Churning Mind") + _track("fortitude", 17, "Anvil's Hardness"),
    "investigator": _track("will", 11, "Dogged Will", (17, "Greater Dogged Will"))
    + _track("reflex", 15, "Savvy Reflexes"),
    "kineticist": _track("fortitude", 7, "Kinetic Durability", (15, "Greater Kinetic Durability"))
    + _track("reflex", 11, "Kinetic Quickness"),
    "magus": _track("will", 9, "Resolve") + _track("fortitude", 15, "Juggernaut"),
    "monk": [],
    "oracle": _track("will", 7, "Mysterious Resolve", (17, "Greater Mysterious Resolve")),
    "psychic": _track("will", 11, "Walls of Will", (17, "Fortress of Will")),
    "ranger": _track("reflex", 7, "Natural Reflexes", (15, "Greater Natural Reflexes"))
    + _track("fortitude", 11, "Warden's Endurance"),
    "rogue": _track("reflex", 7, "Evasive Reflexes", (13, "Greater Rogue Reflexes")) + _track("will", 17, "Agile Mind"),
    "sorcerer": _track("will", 17, "Majestic Will"),
    "summoner": _track("fortitude", 11, "Twin Juggernauts") + _track("will", 15, "Shared Resolve"),
    "swashbuckler": _track("reflex", 7, "Confident Evasion", (13, "Assured Evasion"))
    + _track("will", 17, "Reinforced Ego"),
    "thaumaturge": _track("will", 7, "Disciplined Mind", (13, "Perfected Mind"))
    + _track("fortitude", 15, "Earned Resilience"),
    "witch": _track("will", 17, "Will of the Pupil"),
    "wizard": _track("will", 17, "Prodigious Will"),
}
NAMES = frozenset(_GRANTS)


def grants(name: str, level: int, ranks: Mapping[Save, int], listed: Collection[str]) -> Iterator[Grant]:
    """What a class has granted by a level. The class's name and the `listed` features are folded."""
    possible = list(_GRANTS.get(name, ()))
    if name == "monk":  # The player chooses the saves, and the ranks show which.
        possible += [Grant(7, f"Path to Perfection ({save.title()})", save) for save in SAVES if ranks[save] >= MASTER]
        legendary = [save for save in SAVES if ranks[save] >= LEGENDARY]
        possible += [Grant(15, f"Third Path to Perfection ({save.title()})", save, LEGENDARY) for save in legendary]
    elif name == "cleric" and any("warpriest" in feature for feature in listed):
        possible += _track("fortitude", 15, "Fifth Doctrine (Warpriest)")
    elif name == "alchemist" and "versatile vials" in listed and any("toxicologist" in feature for feature in listed):
        possible.append(Grant(5, "Field Discovery (Toxicologist)", "fortitude", EXPERT))  # Only since the remaster.
    elif name == "rogue" and not any(feature.startswith(("great fortitude", "evasion")) for feature in listed):
        possible.append(Grant(9, "Rogue Resilience", "fortitude", EXPERT))  # Only since the remaster.
    return (grant for grant in possible if grant.level <= level)
