"""A creature's statistics in words."""

from malady.model.names import listed
from malady.rules.creature import Creature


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
        sheet.carries and f"carries {listed(venom.name for venom in sheet.carries)}",
        "own dice" if creature.own_dice else "automatic dice",
    ]
    return ", ".join(part for part in parts if part and isinstance(part, str))
