"""Statistics as keywords, which are the short way to write or change a sheet. Play and odds take the same ones."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from msgspec.structs import replace

from malady.api import venoms
from malady.api.command import Command
from malady.api.library import Harm
from malady.model.dice import Pool
from malady.model.errors import InvalidInputError
from malady.model.names import quoted
from malady.model.sheet import Sheet
from malady.rules import conditions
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


_TYPED_AMOUNT = re.compile(r"(.{0,200}?[^\s:=])[\s:=]+([0-9]{1,9})")


def typed_amount(text: str) -> tuple[str, int]:
    """A resistance or weakness as it is typed: `fire:5` or `cold iron 5`."""
    if not (match := _TYPED_AMOUNT.fullmatch(text)):
        raise InvalidInputError(f"Cannot read {quoted(text)} as a resistance or weakness. Write it like fire:5.")
    return match[1], int(match[2])


def require_known(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given).difference(known):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def changed(sheet: Sheet, given: Mapping[str, Any]) -> Sheet:
    """The sheet with whichever of these keywords are statistics put in place of its own."""
    fields = {"fortitude" if key == "fort" else key: value for key, value in given.items()}
    if isinstance(fields.get("immune"), str):
        fields["immune"] = [fields["immune"]]
    if isinstance(fields.get("endurance"), str):
        fields["endurance"] = Pool.parse(fields["endurance"])
    return replace(sheet, **{key: value for key, value in fields.items() if key in Sheet.__struct_fields__})


def set_stats(command: Command, creature: Creature, given: Stats) -> None:
    require_known(given, Stats.__optional_keys__)
    set_sheet(command, creature, changed(creature.sheet, given))
    creature.own_dice, creature.foe = given.get("own_dice", creature.own_dice), given.get("foe", creature.foe)
    if "venom" in given and (given["venom"] or given.get("venom_dc") is None):
        venoms.give(command, creature, given["venom"], dc=given.get("venom_dc"), level=given.get("level"))
    elif "venom_dc" in given:
        venoms.set_dc(command, creature, given["venom_dc"])


def set_sheet(command: Command, creature: Creature, sheet: Sheet) -> None:
    """Give a creature another sheet. A change to maximum hit points moves current ones with it."""
    if sheet.hp != creature.sheet.hp:
        missing = (creature.sheet.hp or 0) - (creature.hp or 0)
        creature.hp = sheet.hp and max(sheet.hp - missing, 0)
        creature.drained = creature.drained if sheet.hp else 0
        creature.forget_hits()
    creature.sheet = sheet
    conditions.settle_drain(command.play, creature)
    creature.hp = creature.hp and min(creature.hp, creature.max_hp or 0)
