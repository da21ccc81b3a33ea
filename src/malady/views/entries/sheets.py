"""A creature's statistics in words."""

from typing import Any

from malady.model.feature import SaveBenefit
from malady.model.game import Game, Offer
from malady.model.names import listed
from malady.model.saves import SAVES
from malady.model.sheet import Sheet, Venom
from malady.rules.state.creature import Creature
from malady.views.entries.features import benefit_in_words

STATISTICS = {
    "level": "level",
    "hp": "HP",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "item_bonuses": "item bonuses in its saves",
    "benefits": "on saves",
    "con_modifier": "Constitution modifier",
    "channeling": "Channeling",
    "medicine": "Medicine",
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
"""The fields of a sheet that bear on play, each with what it is called."""
_TOGETHER = ({"level", *SAVES}, {"con", "endurance", "max_wounds", "max_fatigue"}, {"resist", "weak"})
_SIGNED = ("fortitude", "reflex", "will", "con_modifier", "channeling", "medicine")


def has_saves(sheet: Sheet) -> bool:
    """Whether its level and saves are worth stating. One made for toxins alone leaves them as they come."""
    return bool(sheet.level != 1 or any(map(sheet.save, SAVES))) or (sheet.con is None and sheet.endurance is None)


def shown(offer: Offer, sheet: Sheet | None = None) -> set[str]:
    """The statistics that a form asks for: those on offer, and any others that this sheet has."""
    blank = Sheet(name="blank")
    own = {key for key in STATISTICS if sheet and getattr(sheet, key) != getattr(blank, key)}
    own |= {"medicine"} if "treat" in offer.remedies else set()
    return {*offer.statistics, *own}.union(*(group for group in _TOGETHER if own & group))


def described(creature: Creature, game: Game) -> str:
    sheet = creature.sheet
    parts = [
        "a foe" if creature.foe else None,
        (has_saves(sheet) and "fortitude" in shown(game.offers, sheet))
        and f"level {sheet.level}, Fortitude {sheet.fortitude:+}, Reflex {sheet.reflex:+}, Will {sheet.will:+}",
        creature.hp is not None and f"{creature.hp}/{creature.max_hp} HP",
        sheet.con_modifier is not None and f"Constitution {sheet.con_modifier:+}",
        sheet.channeling is not None and f"Channeling {sheet.channeling:+}",
        sheet.medicine is not None and f"Medicine {sheet.medicine:+}",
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
    always = ("level", *SAVES) if has_saves(sheet) else ()
    return {
        key: _value(sheet, key) for key in STATISTICS if key in always or getattr(sheet, key) != getattr(blank, key)
    }


def sheet_lines(sheet: Sheet) -> list[str]:
    """A sheet as a short stat block: a line of its numbers, and a line for each of its lists."""
    said = {key: _sentence(stated(sheet, key)) for key in facts(sheet)}
    lists = [said.pop(key) for key in list(said) if isinstance(getattr(sheet, key), tuple | dict)]
    return ["; ".join(said.values()), *lists]


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def stated(sheet: Sheet, key: str) -> str:
    """One statistic with its name, like "Fortitude +9"."""
    colon = ":" if isinstance(getattr(sheet, key), tuple | dict) else ""
    return f"{STATISTICS[key]}{colon} {_value(sheet, key)}"


def differences(old: Sheet, new: Sheet) -> list[str]:
    """What changes between two sheets, like "level 3 → 4" and "features: now Juggernaut"."""
    found = []
    for key, label in STATISTICS.items():
        was, now = getattr(old, key), getattr(new, key)
        if isinstance(now, tuple | dict):
            before, after = _items(was), _items(now)
            if gained := [item for item in after if item not in before]:
                found.append(f"{label}: now {', '.join(gained)}")
            if lost := [item for item in before if item not in after]:
                found.append(f"{label}: no longer {', '.join(lost)}")
        elif was != now:
            found.append(f"{stated(old, key)} → {_value(new, key)}")
    return found


def losses(old: Sheet, new: Sheet) -> list[str]:
    """What has gone from a sheet's lists, which is easily overlooked when a list is replaced."""
    carries = {venom.name for venom in new.carries}
    return [
        *(name for name in old.features if name not in new.features),
        *(f"the {trait} trait" for trait in old.traits if trait not in new.traits),
        *(f"immunity to {word}" for word in old.immune if word not in new.immune),
        *(f"resistance to {type}" for type in old.resist if type not in new.resist),
        *(f"weakness to {type}" for type in old.weak if type not in new.weak),
        *(venom.name for venom in old.carries if venom.name not in carries),
    ]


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
    return list(map(_item, values))


def _item(item: str | Venom | SaveBenefit) -> str:
    if isinstance(item, SaveBenefit):
        words = " ".join(benefit_in_words(item)).removesuffix(".")
        return f"{words} ({item.source})" if item.source else words
    return carried(item) if isinstance(item, Venom) else item


def _defence(type: str, amount: int) -> str:
    """As a stat block prints it, with the amount before any exceptions."""
    name, bracket, exceptions = type.partition(" (")
    return f"{name} {amount}{bracket}{exceptions}"
