"""Reads a character from Pathbuilder 2e's JSON export, which holds the parts of each statistic and not its total."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from malady.formats.creatures import feats
from malady.formats.creatures.defences import Defences
from malady.formats.creatures.feats import Build, Feat
from malady.formats.creatures.sighting import Sighting, required, sighted, traits
from malady.formats.sources.values import at, items, keyword, number, words
from malady.model.errors import InvalidInputError
from malady.model.saves import Save
from malady.model.sheet import Sheet

_ABILITIES: dict[Save, str] = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_RUNES = {"resilient": 1, "greaterresilient": 2, "majorresilient": 3, "mythicresilient": 4}
_NOT_HUMANOID = {
    "automaton": ("construct",),
    "awakened animal": ("beast",),
    "conrasu": ("aeon", "plant"),
    "ghoran": ("humanoid", "plant"),
    "leshy": ("plant",),
    "poppet": ("construct", "humanoid"),
    "skeleton": ("undead",),
    "sprite": ("fey",),
}


def recognises(value: dict[str, Any]) -> bool:
    """An export is a `build` beside `success`. Some tools keep only the build."""
    if "success" in value and ("build" in value or value.keys() <= {"success", "error"}):
        return True
    build = value.get("build", value)
    return isinstance(build, dict) and "ancestry" in build and ("proficiencies" in build or "specials" in build)


def character(export: dict[str, Any], features: Collection[str]) -> Sighting:
    build = export.get("build", export)
    name = words(at(build, "name")) or "Unknown Adventurer"
    if at(build, "level") is None and not at(build, "class"):
        why = "It holds no character. In Pathbuilder, choose Export JSON and save the page that it links to."
        return Sighting("This Pathbuilder export", InvalidInputError(why))
    return sighted(name, partial(_sheet, name, build, features))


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
    bonuses = {save: _bonuses(build, save) for save in _ABILITIES}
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
        feats=[Feat(name) for name in _feat_names(build, level) if name],
    )
    chosen = feats.chosen(made, features)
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
        traits=traits([ancestry, *_NOT_HUMANOID.get(ancestry.lower(), ("humanoid",))]),
        features=chosen.features,
        **defences.fields,
        character=True,
        pathfinder=True,
        warnings=(*chosen.warnings, *defences.warnings),
    )


def _bonuses(build: dict[str, Any], save: Save) -> dict[str, int]:
    """Each type of bonus or penalty to a save. A resilient rune may or may not be among the listed ones."""
    listed = at(build, "mods", save.title())
    bonuses = (
        {keyword(kind): number(amount) or 0 for kind, amount in listed.items()} if isinstance(listed, dict) else {}
    )
    worn = (armor for armor in items(build.get("armor")) if at(armor, "worn"))
    rune = max((_RUNES.get(keyword(armor.get("res")).replace(" ", ""), 0) for armor in worn), default=0)
    return bonuses | {"item bonus": max(rune, bonuses.get("item bonus", 0))}


def _feat_names(build: dict[str, Any], level: int) -> Iterator[str]:
    yield words(build.get("heritage"))
    yield from map(words, items(build.get("specials")))
    # Each is a name, a choice, a kind and a level. A plan may go beyond the present level.
    for name, *rest in filter(None, map(items, items(build.get("feats")))):
        if len(rest) < 3 or (number(rest[2]) or 0) <= level:
            yield words(name)
