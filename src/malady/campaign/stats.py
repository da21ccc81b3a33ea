"""Statistics as keywords, which are the short way to write or change a sheet. Play and odds take the same ones."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypedDict

from msgspec.structs import replace

from malady.campaign import venoms
from malady.campaign.command import Command
from malady.compendium.library import Harm
from malady.compendium.rulebook import Finder
from malady.model import defences
from malady.model.dice import Pool
from malady.model.errors import InvalidInputError
from malady.model.names import find, listed, quoted
from malady.model.numbers import DC
from malady.model.sheet import Sheet
from malady.rules.health import conditions, death, dying
from malady.rules.state.creature import Creature
from malady.rules.state.scene import Rulebook
from malady.rules.toxins import toxicity


class Resilience(TypedDict, total=False):
    """All that bears on what an affliction or toxin does to a creature."""

    fort: int
    reflex: int
    will: int
    level: int
    hp: int | None
    """Maximum hit points. With None, damage is only totalled."""
    con_modifier: int | None
    traits: Iterable[str]
    features: Iterable[str]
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
    channeling: int | None
    """Its modifier on the check that sets the DC of its spells."""
    medicine: int | None
    """Its modifier on the checks to diagnose and to treat."""
    max_wounds: int
    max_fatigue: int | None
    venom: str | Harm | Sequence[str | Harm] | None
    venom_dc: DC | None
    """For the first venom."""


_NEAR_MISS = 0.8
_TYPED_AMOUNT = re.compile(r"(.{0,200}?[^\s:=])[\s:=]+([0-9]{1,9})")


def typed_amount(text: str) -> tuple[str, int]:
    """A resistance or weakness as it is typed: `fire:5` or `cold iron 5`, or `all damage 5 (except force)`."""
    if exceptions := re.fullmatch(r"(.{1,200}?[0-9]) *\(?(except\b[^)]{0,200})\)?", text):
        type, amount = typed_amount(exceptions[1])
        return f"{type} ({exceptions[2]})", amount
    if not (match := _TYPED_AMOUNT.fullmatch(text)):
        raise InvalidInputError(f"Cannot read {quoted(text)} as a resistance or weakness. Write it like fire:5.")
    return match[1], int(match[2])


def require_known(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given).difference(known):
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def changed(sheet: Sheet, given: Mapping[str, Any], finder: Finder) -> Sheet:
    """The sheet with whichever of these keywords are statistics put in place of its own."""
    fields = {"fortitude" if key == "fort" else key: value for key, value in given.items()}
    for key in fields.keys() & {"immune", "traits", "features"}:
        fields[key] = [fields[key]] if isinstance(fields[key], str) else [*fields[key]]
    if "features" in fields:
        known = {name: name for name in finder.features}
        hint = "Check the list of features, or define it first."
        fields["features"] = [
            name if name in sheet.features else find(name, known, "feature", hint) for name in fields["features"]
        ]
    if isinstance(fields.get("endurance"), str):
        fields["endurance"] = Pool.parse(fields["endurance"])
    return replace(sheet, **{key: value for key, value in fields.items() if key in Sheet.__struct_fields__})


def unknown_defences(book: Rulebook, sheet: Sheet, before: Sheet) -> list[str]:
    """The words that are new among a sheet's defences and that mean nothing here. A near miss of one is refused."""
    known = defences.KNOWN | book.conditions.keys()
    new = [
        word
        for word in (*sheet.immune, *sheet.resist, *sheet.weak)
        if word not in (*before.immune, *before.resist, *before.weak)
    ]
    unknown = [word for word in new if defences.meaning(word) not in known]
    for word in unknown:
        if near := get_close_matches(defences.meaning(word), sorted(known), n=1, cutoff=_NEAR_MISS):
            raise InvalidInputError(f"{quoted(word)} looks like a typo. Did you mean {near[0]}?")
    return [*map(quoted, unknown)]


def set_stats(command: Command, creature: Creature, given: Stats, *, is_new: bool = False) -> None:
    require_known(given, Stats.__optional_keys__)
    sheet = changed(creature.sheet, given, command.finder)
    if unknown := unknown_defences(command.play.book, sheet, creature.sheet):
        command.remark(
            None, f"Malady knows no trait, condition or damage called {listed(unknown, 'or')}, but keeps the word."
        )
    set_sheet(command, creature, sheet)
    creature.own_dice, creature.foe = given.get("own_dice", creature.own_dice), given.get("foe", creature.foe)
    if "venom" in given and (given["venom"] or given.get("venom_dc") is None):
        venoms.give(command, creature, given["venom"], level=given.get("level"))
    if "venom_dc" in given:
        venoms.set_dc(command, creature, given["venom_dc"], as_printed=is_new)
    # A venom that has no DC is refused now, and not at its first bite.
    for venom in creature.sheet.carries if given.keys() & {"venom", "venom_dc"} else ():
        venoms.harm_of(command, creature, venom)


def set_sheet(command: Command, creature: Creature, sheet: Sheet) -> None:
    """Give a creature another sheet. A change to maximum hit points moves current ones with it."""
    if sheet.hp != creature.sheet.hp:
        missing = (creature.sheet.hp or 0) - (creature.hp or 0)
        creature.hp = sheet.hp and max(sheet.hp - missing, 0)
        creature.drained = creature.drained if sheet.hp else 0
        creature.forget_hits()
    creature.sheet = sheet
    conditions.settle(command.play, creature)
    creature.hp = creature.hp and min(creature.hp, creature.max_hp or 0)


def settle_edit(command: Command, creature: Creature, before: Creature) -> None:
    """Draw the consequences of new statistics: a creature may fall, come round or take wounds."""
    if creature.hp == 0 and not creature.dead and (before.hp != 0 or creature.foe):
        death.fall(command.play, creature, "has no hit points left")
    elif creature.hp and before.hp == 0 and not creature.dead:
        dying.come_round(command.play, creature, wounds=False)
    if not creature.dead:
        toxicity.take_wounds(command.play, creature)


def typed_list(text: str) -> list[str]:
    """Items with commas between them. A comma in brackets belongs to its item, and `none` is no item."""
    items = (item.strip() for item in re.findall(r"(?:\([^()]*\)|[^,])+", text))
    return [item for item in items if item.lower() not in ("", "none")]
