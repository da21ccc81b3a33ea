"""What the changes after "as stage N" do to the copy: resize an effect, leave it out, or put another in its place."""

import re

from msgspec.structs import replace

from malady.formats.scanner.grammar import CONDITION, Found, Grammar, combined
from malady.formats.scanner.words import DICE, any_of
from malady.model.affliction import Stage
from malady.model.dice import Dice
from malady.model.effects import DAMAGE_TYPES, Condition, Damage

_REFERENCE = (
    rf"(?:(?:the|its|their|your|any) )?(?:(?P<name>{CONDITION})(?: [0-9]+)?(?: condition| value){{0,2}}"
    rf"|(?:{DICE} )?(?P<persistent>persistent )?"
    rf"(?:(?P<type>{any_of(DAMAGE_TYPES)})(?: damage)?|damage(?: dealt)?))"
)
_ONLY_AN_AMOUNT = re.compile(rf"({DICE})(?: damage)?")


def removed(found: Found, stage: Stage) -> Stage | None:
    old = referred_to(found["old"], stage, found.grammar)
    return _swapped(stage, old, None) if old else None


def increased(found: Found, stage: Stage) -> Stage | None:
    match referred_to(found["old"], stage, found.grammar):
        case [Damage() as old] if found["type"] in ("", old.type):
            return _swapped(stage, [old], Damage(Dice.parse(f"{old.dice}+{found['amount']}"), old.type, old.persistent))
        case [Condition() as old] if value := _value(found):
            return _swapped(stage, [old], Condition(old.name, (old.value or 0) + value, old.duration))
    return None


def resized(found: Found, stage: Stage) -> Stage | None:
    match referred_to(found["old"], stage, found.grammar):
        case [Damage() as old]:
            new = Damage(Dice.parse(found["amount"]), found["type"] or old.type, old.persistent)
            return _swapped(stage, [old], new)
        case [Condition() as old] if value := _value(found):
            return _swapped(stage, [old], Condition(old.name, value, old.duration))
    return None


def replaced(found: Found, stage: Stage) -> Stage | None:
    words = found["new"]
    old = referred_to(found["old"] or ("damage" if words[:1].isdigit() else ""), stage, found.grammar)
    # "2d6 damage instead" keeps the type.
    if len(old) == 1 and isinstance(old[0], Damage) and (amount := _ONLY_AN_AMOUNT.fullmatch(words)):
        words = f"{amount[1]} {old[0].type} damage"
    new = found.grammar.plain_list(words)
    if not (old and new):
        return None
    renewed = {condition.name for condition in new.conditions}
    superseded = [condition for condition in stage.conditions if condition.name in renewed]
    return combined([_swapped(stage, [*old, *superseded], None), new])


def referred_to(words: str, stage: Stage, grammar: Grammar) -> list[Damage | Condition]:
    """The stage's effects that words like "the poison damage" or "its clumsy value" refer to."""
    if not (match := grammar.compiled(_REFERENCE).fullmatch(words)):
        return []
    if match["name"]:
        name = grammar.conditions.names[match["name"]]
        return [condition for condition in stage.conditions if condition.name == name and not condition.cumulative]
    return [
        damage
        for damage in stage.damage
        if match["type"] in (None, damage.type) and (damage.persistent or not match["persistent"])
    ]


def _value(found: Found) -> int | None:
    return int(found["amount"]) if re.fullmatch("[1-9][0-9]?", found["amount"]) and not found["type"] else None


def _swapped(stage: Stage, old: list[Damage | Condition], new: Damage | Condition | None) -> Stage:
    gone = set(old)
    effects = [new if effect in gone else effect for effect in (*stage.damage, *stage.conditions)]
    return replace(
        stage,
        damage=tuple(effect for effect in effects if isinstance(effect, Damage)),
        conditions=tuple(effect for effect in effects if isinstance(effect, Condition)),
    )
