"""A creature's statistics in words."""

from typing import Any

from malady.model.names import listed
from malady.model.sheet import Sheet, Venom
from malady.rules.creature import Creature

STATISTICS = {
    "level": "level",
    "hp": "HP",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "con_modifier": "Constitution modifier",
    "con": "Constitution",
    "endurance": "Endurance",
    "max_wounds": "wound limit",
    "max_fatigue": "Fatigue limit",
    "traits": "traits",
    "features": "features",
    "immune": "immunities",
    "resist": "resistances",
    "weak": "weaknesses",
    "carries": "carries",
}
"""The fields of a sheet that can be edited by hand, each with what it is called."""
_SIGNED = ("fortitude", "reflex", "will", "con_modifier")


def described(creature: Creature) -> str:
    sheet = creature.sheet
    parts = [
        "a foe" if creature.foe else None,
        f"level {sheet.level}, Fortitude {sheet.fortitude:+}, Reflex {sheet.reflex:+}, Will {sheet.will:+}",
        creature.hp is not None and f"{creature.hp}/{creature.max_hp} HP",
        sheet.con_modifier is not None and f"Constitution {sheet.con_modifier:+}",
        listed(sheet.traits),
        sheet.features and f"with {listed(sheet.features)}",
        sheet.con is not None and f"Constitution {sheet.con}",
        sheet.endurance and f"Endurance {sheet.endurance}",
        sheet.immune and f"immune to {listed(sheet.immune)}",
        *(f"resists {type} {amount}" for type, amount in sheet.resist.items()),
        *(f"weak to {type} {amount}" for type, amount in sheet.weak.items()),
        sheet.carries and f"carries {listed(map(carried, sheet.carries))}",
        "own dice" if creature.own_dice else "automatic dice",
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))


def carried(venom: Venom) -> str:
    return venom.name if venom.dc is None else f"{venom.name} (DC {venom.dc})"


def facts(sheet: Sheet) -> dict[str, str]:
    """The statistics that a sheet has, in words, by field. Those that it leaves unset are left out."""
    blank = Sheet(name=sheet.name)
    always = ("level", "fortitude", "reflex", "will")
    return {
        key: _value(sheet, key) for key in STATISTICS if key in always or getattr(sheet, key) != getattr(blank, key)
    }


def stated(sheet: Sheet, key: str) -> str:
    """One statistic with its name, like "Fortitude +9"."""
    return f"{STATISTICS[key]} {_value(sheet, key)}"


def differences(old: Sheet, new: Sheet) -> list[str]:
    """What changes between two sheets, like "level 3 → 4" and "features + Juggernaut"."""
    found = []
    for key, label in STATISTICS.items():
        was, now = getattr(old, key), getattr(new, key)
        if isinstance(now, tuple | dict):
            before, after = _items(was), _items(now)
            moved = [f"+ {item}" for item in after if item not in before]
            moved += [f"− {item}" for item in before if item not in after]
            found += [f"{label} {' '.join(moved)}"] if moved else []
        elif was != now:
            found.append(f"{stated(old, key)} → {_value(new, key)}")
    return found


def _value(sheet: Sheet, key: str) -> str:
    value = getattr(sheet, key)
    if isinstance(value, tuple | dict):
        return ", ".join(_items(value)) or "none"
    if value is None:
        return "none"
    return f"{value:+}" if key in _SIGNED else str(value)


def _items(values: tuple[Any, ...] | dict[str, int]) -> list[str]:
    if isinstance(values, dict):
        return [_defence(type, amount) for type, amount in values.items()]
    return [carried(item) if isinstance(item, Venom) else str(item) for item in values]


def _defence(type: str, amount: int) -> str:
    """As a stat block prints it, with the amount before any exceptions."""
    name, bracket, exceptions = type.partition(" (")
    return f"{name} {amount}{bracket}{exceptions}"
