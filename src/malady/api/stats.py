"""A creature's statistics as they are given, checked and set. Play and odds take the same ones."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from msgspec.structs import replace

from malady.api.command import Command
from malady.api.library import Harm
from malady.model import limits
from malady.model.affliction import Affliction
from malady.model.dice import Pool
from malady.model.errors import InvalidInputError
from malady.model.names import checked, listed, quoted, term
from malady.model.pack import Pack
from malady.rules import conditions, progression
from malady.rules.creature import Creature


class Resilience(TypedDict, total=False):
    """All that bears on what an affliction or toxin does to a creature."""

    fort: int
    reflex: int
    will: int
    level: int
    hp: int | None
    """Maximum hit points. With None, damage is only totalled."""
    immune: Iterable[str]
    resist: Mapping[str, int]
    weak: Mapping[str, int]
    con: int | None
    endurance: str | Pool | None


class Stats(Resilience, total=False):
    own_dice: bool
    """Its checks wait for someone to roll real dice."""
    foe: bool
    """It dies at 0 HP or its wound limit, and never stops the clock."""
    max_wounds: int
    max_fatigue: int | None
    venom: str | Harm | None
    venom_dc: int | None


_NUMBERS = {
    "fort": ("A save", -limits.MODIFIER, limits.MODIFIER),
    "reflex": ("A save", -limits.MODIFIER, limits.MODIFIER),
    "will": ("A save", -limits.MODIFIER, limits.MODIFIER),
    "level": ("A level", -1, limits.NUMBER),
    "hp": ("Hit points", 1, limits.NUMBER),
    "con": ("Constitution", 0, limits.NUMBER),
    "max_wounds": ("A wound limit", 1, limits.NUMBER),
    "max_fatigue": ("A Fatigue limit", 1, limits.NUMBER),
}
_TYPED_AMOUNT = re.compile(r"(.{0,200}?[^\s:=])[\s:=]+([0-9]{1,9})")


def typed_amount(text: str) -> tuple[str, int]:
    """A resistance or weakness as it is typed: `fire:5` or `cold iron 5`."""
    if not (match := _TYPED_AMOUNT.fullmatch(text)):
        raise InvalidInputError(f"Cannot read {quoted(text)} as a resistance or weakness. Write it like fire:5.")
    return match[1], int(match[2])


def require_known(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given).difference(known):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def set_resilience(creature: Creature, given: Resilience) -> None:
    """A change to maximum hit points moves current ones with it."""
    values = {key: _tidied(key, value) for key, value in given.items() if key in Resilience.__optional_keys__}
    if "hp" in values:
        missing = (creature.full_hp or 0) - (creature.hp or 0)
        creature.full_hp = values.pop("hp")
        creature.hp = creature.full_hp and max(creature.full_hp - missing, 0)
        creature.drained = creature.drained if creature.full_hp else 0
        creature.forget_hits()
    for key, value in values.items():
        setattr(creature, "fortitude" if key == "fort" else key, value)


def set_stats(command: Command, creature: Creature, given: Stats) -> None:
    require_known(given, Stats.__optional_keys__)
    set_resilience(creature, given)
    for key in given.keys() & {"own_dice", "foe", "max_wounds", "max_fatigue"}:
        setattr(creature, key, _tidied(key, given.get(key)))
    conditions.settle_drain(command.play, creature)
    creature.hp = creature.hp and min(creature.hp, creature.max_hp or 0)
    if "venom" in given or given.get("venom_dc") is not None:
        creature.venom = _venom(command, creature, given)


def _tidied(key: str, value: Any) -> Any:
    if key in _NUMBERS:
        what, low, high = _NUMBERS[key]
        limits.within(what, value, low, high)
    elif key == "immune":
        return tuple(term(checked(trait, "An immunity")) for trait in ([value] if isinstance(value, str) else value))
    elif key in ("resist", "weak"):
        for amount in value.values():
            limits.within("A resistance or weakness", amount)
        return {term(checked(type, "A damage type")): amount for type, amount in value.items() if amount}
    elif key == "endurance" and isinstance(value, str):
        return Pool.parse(value)
    return value


def _venom(command: Command, creature: Creature, given: Stats) -> Pack | None:
    venom, dc = given.get("venom", creature.carried), given.get("venom_dc")
    if isinstance(venom, str):
        venom = command.library.harm(venom)
    if isinstance(venom, Affliction):
        # An affliction's level is that of the creature that causes it.
        venom = replace(venom, level=given.get("level") if venom.level is None else venom.level)
        venom = replace(venom, dc=progression.dc_of(venom, dc))
    elif dc is not None:
        raise InvalidInputError("A venom DC needs a staged affliction as the venom. Name one, or leave the DC out.")
    return None if venom is None else Pack.of([venom])


def described(creature: Creature) -> str:
    c = creature
    parts = [
        "a foe" if c.foe else None,
        f"level {c.level}, Fortitude {c.fortitude:+}, Reflex {c.reflex:+}, Will {c.will:+}",
        c.hp is not None and f"{c.hp}/{c.max_hp} HP",
        c.con is not None and f"Constitution {c.con}",
        c.endurance and f"Endurance {c.endurance}",
        c.immune and f"immune to {listed(c.immune)}",
        *(f"resists {type} {amount}" for type, amount in c.resist.items()),
        *(f"weak to {type} {amount}" for type, amount in c.weak.items()),
        c.carried and f"carries {c.carried.name}",
        "own dice" if c.own_dice else "automatic dice",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))
