"""Whether an affliction or toxin can take hold at all."""

from typing import Literal, get_args

from malady.model.affliction import Affliction
from malady.model.names import listed
from malady.model.toxin import Toxin
from malady.rules.creature import Creature

Via = Literal["touch", "complication", "wound", "swallow", "breathe"]
WAYS_IN: tuple[Via, ...] = get_args(Via)
_WAYS: dict[str, tuple[Via, ...]] = {
    "contact": ("touch", "complication", "wound"),
    "injury": ("wound",),
    "ingested": ("swallow",),
    "inhaled": ("breathe",),
}


def misdelivered(harm: Affliction | Toxin, via: Via | None) -> str | None:
    """Why this way in does not work, if it does not."""
    types = [trait for trait in harm.traits if trait in _WAYS]
    ways = list(dict.fromkeys(way for type in types for way in _WAYS[type]))
    if via is None or not ways or via in ways:
        return None
    return f"it is of the {listed(types, 'or')} type and works by {listed(ways, 'or')}, not by {via}"


def immunity(creature: Creature, harm: Affliction | Toxin) -> str | None:
    """The trait that the creature is immune to, if any."""
    immune = creature.sheet.immune
    return next((trait for trait in harm.traits if trait in immune), None) if immune else None
