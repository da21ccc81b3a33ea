"""Reads a character from Pathbuilder 2e's JSON export, which holds the parts of each statistic and not its total."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from malady import data
from malady.model.errors import InvalidInputError
from malady.model.saves import Save
from malady.model.sheet import Sheet
from malady.reading.creatures import builds, feats
from malady.reading.creatures.builds import Build
from malady.reading.creatures.defences import Defences
from malady.reading.creatures.feats import Feat
from malady.reading.creatures.found_creature import FoundCreature, built, required, traits
from malady.reading.sources.values import at, items, keyword, number, words

_ABILITIES: dict[Save, str] = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def recognises(value: dict[str, Any]) -> bool:
    """An export is a `build` beside `success`. Some tools keep only the build."""
    if "success" in value and ("build" in value or value.keys() <= {"success", "error"}):
        return True
    build = value.get("build", value)
    return isinstance(build, dict) and "ancestry" in build and ("proficiencies" in build or "specials" in build)


def character(export: dict[str, Any], features: Collection[str]) -> FoundCreature:
    build = export.get("build", export)
    name = words(at(build, "name")) or "Unknown Adventurer"
    if at(build, "level") is None and not at(build, "class"):
        why = "It holds no character. In Pathbuilder, choose Export JSON and save the page that it links to."
        return FoundCreature("This Pathbuilder export", InvalidInputError(why))
    return built(name, partial(_sheet, name, build, features))


def _sheet(name: str, build: dict[str, Any], features: Collection[str]) -> Sheet:
    level, ancestry_hp, class_hp, *parts = required(
        {
            "level": number(build.get("level")),
            "ancestry's hit points": number(at(build, "attributes", "ancestryhp")),
            "class's hit points": number(at(build, "attributes", "classhp")),
            "Constitution": number(at(build, "abilities", "con")),
            "Dexterity": number(at(build, "abilities", "dex")),
            "Wisdom": number(at(build, "abilities", "wis")),
            **{f"{save.title()} proficiency": number(at(build, "proficiencies", save)) for save in _ABILITIES},
        },
        "Export it from Pathbuilder again.",
    )
    modifiers = {save: (score - 10) // 2 for save, score in zip(_ABILITIES, parts[:3], strict=True)}
    proficiencies = dict(zip(_ABILITIES, parts[3:], strict=True))
    owned = [feats.by_name(name) for name in _feat_names(build, level) if name]
    owned += [Feat(name) for name in _worn_items(build) if name]
    bonuses = {save: _bonuses(build, save, owned) for save in _ABILITIES}
    saves = {
        save: modifiers[save] + (level + bonus if bonus else 0) + sum(bonuses[save].values())
        for save, bonus in proficiencies.items()
    }
    # Toughness is already counted in these.
    extra, per_level = (number(at(build, "attributes", key)) or 0 for key in ("bonushp", "bonushpPerLevel"))
    ancestry = words(build.get("ancestry"))
    made = Build(
        level=level,
        ancestry=ancestry,
        classes=[words(build[key]) for key in ("class", "dualClass") if words(build.get(key))],
        ranks={save: bonus // 2 for save, bonus in proficiencies.items()},
        feats=owned,
    )
    chosen = builds.chosen(made, features)
    defences = Defences()
    for resistance in map(words, items(build.get("resistances"))):
        defences.read("resist", resistance.lower().replace("resistance", ""))
    return Sheet(
        name=name,
        description=made.description,
        source="Pathbuilder",
        level=level,
        hp=ancestry_hp + extra + (class_hp + modifiers["fortitude"] + per_level) * level,
        fortitude=saves["fortitude"],
        reflex=saves["reflex"],
        will=saves["will"],
        item_bonuses={save: each["item bonus"] for save, each in bonuses.items() if each["item bonus"] > 0},
        con_modifier=modifiers["fortitude"],
        medicine=_medicine(build, level, modifiers["will"]),
        traits=traits(builds.traits_of(made)),
        features=chosen.features,
        **defences.fields,
        character=True,
        pathfinder=True,
        warnings=(*chosen.warnings, *defences.warnings),
    )


def _bonuses(build: dict[str, Any], save: Save, owned: list[Feat]) -> dict[str, int]:
    """Each type of bonus or penalty to a save. That of a rune, an item or a feat may or may not be listed."""
    listed = at(build, "mods", save.title())
    bonuses = (
        {keyword(kind): number(amount) or 0 for kind, amount in listed.items()} if isinstance(listed, dict) else {}
    )
    names = {feats.key(feat.name) for feat in owned}
    lasting = [each for name, each in data.origins().bonuses.items() if feats.key(name) in names and save in each.saves]
    armor = builds.armor_bonus(*(words(each.get(key)) for each in _worn_armor(build) for key in ("res", "grade")))
    for kind, amount in (("item bonus", armor), *((f"{each.type} bonus", each.bonus) for each in lasting)):
        bonuses[kind] = max(amount, bonuses.get(kind, 0))
    return bonuses


def _worn_armor(build: dict[str, Any]) -> list[dict[str, Any]]:
    return [armor for armor in items(build.get("armor")) if at(armor, "worn")]


def _worn_items(build: dict[str, Any]) -> Iterator[str]:
    for armor in _worn_armor(build):
        yield from map(words, (armor.get("name"), *items(armor.get("runes"))))
    # Each is a name and a count, then the id of its container if it is packed away.
    containers = build.get("equipmentContainers")
    for name, *rest in filter(None, map(items, items(build.get("equipment")))):
        if not (isinstance(containers, dict) and any(words(each) in containers for each in rest)):
            yield words(name)


def _feat_names(build: dict[str, Any], level: int) -> Iterator[str]:
    yield from (words(build.get(key)) for key in ("heritage", "background"))
    yield from map(words, items(build.get("specials")))
    # Each is a name, a choice, a kind and a level. A plan may go beyond the present level.
    for name, *rest in filter(None, map(items, items(build.get("feats")))):
        if len(rest) < 3 or (number(rest[2]) or 0) <= level:
            yield words(name)


def _medicine(build: dict[str, Any], level: int, wisdom: int) -> int | None:
    """Only one who is trained can treat or diagnose."""
    proficiency, bonuses = number(at(build, "proficiencies", "medicine")), at(build, "mods", "Medicine")
    extra = sum(filter(None, map(number, bonuses.values()))) if isinstance(bonuses, dict) else 0
    return wisdom + level + proficiency + extra if proficiency else None
