"""Whether an affliction or toxin can take hold at all."""

from typing import Literal, get_args

from malady.model.affliction import Affliction
from malady.model.effect_kinds import OnlyAffects, Spares
from malady.model.names import fold, listed, term
from malady.model.toxin import Toxin
from malady.rules.checks import features
from malady.rules.state.creature import Creature
from malady.rules.state.scene import Rulebook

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
    return f"it is of the {listed(types, 'or')} type, so its way in is {listed(ways, 'or')}, not {via}"


def immunity(book: Rulebook, creature: Creature, harm: Affliction | Toxin, *, infused: bool = False) -> str | None:
    """Why the creature cannot be harmed by this, if it cannot. An `infused` poison ignores immunity to poison."""
    sheet = creature.sheet
    if sheet.immune or sheet.features:
        for trait in (*harm.traits, term(harm.name)):
            if not (infused and trait == "poison") and features.is_immune(book, creature, trait):
                return f"immune to {trait}"
    if any(fold(immune.to) == harm.key for immune in creature.immunities):
        return "immune since meeting it before"
    for effect in harm.effects if isinstance(harm, Affliction) else ():
        if isinstance(effect, OnlyAffects | Spares):
            has_one = any(trait in sheet.traits for trait in effect.traits)
            if has_one == isinstance(effect, Spares):
                return str(effect)
    return None
