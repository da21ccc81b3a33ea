"""Reads one of Foundry's player characters. The file stores no totals, so they are worked out as Foundry does."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from malady.model.saves import Save
from malady.model.sheet import Sheet
from malady.reading.creatures import builds, feats
from malady.reading.creatures.builds import Build
from malady.reading.creatures.defences import Defences
from malady.reading.creatures.feats import Feat
from malady.reading.creatures.found_creature import FoundCreature, built, required, traits
from malady.reading.creatures.foundry import attributes, item_rules
from malady.reading.creatures.foundry.actors import EXPORT_AGAIN, add_defence, items_of, stored_defences, trait_words
from malady.reading.creatures.foundry.rule_elements import RuleElements
from malady.reading.sources.foundry.actors import system_of
from malady.reading.sources.values import at, items, keyword, number, words

_ATTRIBUTES: dict[Save, str] = {"fortitude": "con", "reflex": "dex", "will": "wis"}
_DEFENCES = {"Immunity": "immune", "Resistance": "resist", "Weakness": "weak"}
_MARKUP = re.compile(r"<[^<>]*+>|@\w+\[(?:[^\[\]]*\.)?")
_ABOUT = r"(?:poison|disease|curse[sd]?\b|affliction|toxin|venom|inhaled|ingested)"
_RELEVANT_TEXT = re.compile(
    rf"\b(?:bonus (?:to|on)|your)\b[^.]{{0,20}}\b(?:saves?|saving throws?)\b[^.]{{0,40}}\bagainst\b[^.]{{0,80}}{_ABOUT}"
    rf"|\byou(?:['’]re| are| become| gain) immun\w+ to\b[^.]{{0,40}}{_ABOUT}|\brecovery checks?\b|\bdying value\b"
    r"|\bsuccess (?:on|at) an? (?:fortitude|reflex|will) sav\w+(?: throw)?, you get a critical"
)

Modifier = tuple[str, int]
"""A type, such as "item", and an amount."""


def character(actor: dict[str, Any], features: Collection[str]) -> FoundCreature:
    name = words(actor.get("name"))
    return built(name, partial(_sheet, name, actor, features))


def _sheet(name: str, actor: dict[str, Any], features: Collection[str]) -> Sheet:
    system = system_of(actor)
    [level] = required({"level": number(at(system, "details", "level", "value"))}, EXPORT_AGAIN)
    rules = RuleElements(actor, level)
    ancestry, own_class = (next(iter(items_of(actor, kind)), {}) for kind in ("ancestry", "class"))
    ancestry_hp, class_hp, con, dex, wis, *starting_ranks = required(
        {
            "ancestry": number(system_of(ancestry).get("hp")),
            "class": number(system_of(own_class).get("hp")),
            "Constitution": attributes.modifier(actor, "con", rules),
            "Dexterity": attributes.modifier(actor, "dex", rules),
            "Wisdom": attributes.modifier(actor, "wis", rules),
            **{
                f"{save.title()} proficiency": number(at(system_of(own_class), "savingThrows", save))
                for save in _ATTRIBUTES
            },
        },
        EXPORT_AGAIN,
    )
    rules.values |= {"abilities.con.mod": con, "abilities.dex.mod": dex, "abilities.wis.mod": wis}
    ranks = {save: _rank(actor, rules, save, rank) for save, rank in zip(_ATTRIBUTES, starting_ranks, strict=True)}
    modifiers = {save: _save_modifiers(actor, rules, save) for save in _ATTRIBUTES}
    fortitude, reflex, will = (
        rules.values[f"abilities.{attribute}.mod"]
        + (level + 2 * ranks[save] if ranks[save] else 0)
        + _stacked(modifiers[save])
        for save, attribute in _ATTRIBUTES.items()
    )
    per_level = rules.changed("attributes.classhp", class_hp) + con + _stacked(_modifiers(actor, rules, "hp-per-level"))
    hp = (
        rules.changed("attributes.ancestryhp", ancestry_hp)
        + per_level * level
        + _stacked(_modifiers(actor, rules, "hp"))
    )
    build = Build(
        level=level,
        ancestry=words(ancestry.get("name")),
        classes=[words(own_class.get("name"))],
        ranks=ranks,
        feats=[_feat(item, rules) for item in rules.items],
        legacy=item_rules.is_legacy(own_class),
        suppressed=rules.suppressed,
    )
    chosen, defences = builds.chosen(build, features), _defences(actor, rules)
    warnings = [
        *chosen.warnings,
        *defences.warnings,
        *attributes.assumed(actor),
        *(
            f"A rule on {item} could not be worked out. Check this sheet against Foundry's."
            for item in rules.unreadable
        ),
    ]
    if (saved := number(at(system, "attributes", "hp", "value")) or 0) > hp:
        warnings.append(f"It was saved with {saved} HP, but its maximum works out as {hp}. Check which is right.")
    if at(system, "pfs", "levelBump"):
        warnings.append("Its Pathfinder Society level bump is not applied.")
    return Sheet(
        name=name,
        description=build.description,
        source="Foundry",
        level=level,
        hp=hp,
        fortitude=fortitude,
        reflex=reflex,
        will=will,
        item_bonuses={save: bonus for save, each in modifiers.items() if (bonus := _item_bonus(each))},
        con_modifier=con,
        medicine=_medicine(actor, rules, level, wis),
        traits=_traits(actor, rules),
        features=feats.with_added(chosen.features, item_rules.switched_on(actor, rules)),
        benefits=chosen.benefits,
        **defences.fields,
        character=True,
        pathfinder=True,
        warnings=tuple(dict.fromkeys(warnings)),
    )


def _rank(actor: dict[str, Any], rules: RuleElements, save: Save, starting: int) -> int:
    granted = [at(system_of(item), "subfeatures", "proficiencies", save, "rank") for item in rules.items]
    typed = at(system_of(actor), "saves", save, "rank")  # Older versions let a player raise it by hand.
    return rules.changed(f"saves.{save}.rank", max([starting, *filter(None, map(number, [*granted, typed]))]))


def _medicine(actor: dict[str, Any], rules: RuleElements, level: int, wisdom: int) -> int | None:
    """Only one who is trained can treat or diagnose."""
    skills = at(system_of(actor), "skills")
    trained = any("medicine" in items(at(system_of(item), "trainedSkills", "value")) for item in rules.items)
    typed = number(at(skills, "medicine", "rank")) or number(at(skills, "med", "rank")) or 0
    rank = rules.changed("skills.medicine.rank", max(typed, trained))
    bonus = _stacked(_modifiers(actor, rules, "medicine", "wis-based", "skill-check", "all"))
    return wisdom + level + 2 * rank + bonus if rank else None


def _save_modifiers(actor: dict[str, Any], rules: RuleElements, save: Save) -> list[Modifier]:
    modifiers = _modifiers(actor, rules, save, f"{_ATTRIBUTES[save]}-based", "saving-throw", "all")
    for armor in (system_of(item) for item in rules.items if keyword(item.get("type")) == "armor"):
        rune = number(at(armor, "runes", "resilient")) or builds.armor_bonus(
            words(at(armor, "resiliencyRune", "value"))
        )
        traits = (re.fullmatch(r"resilient-([0-9])", words(each)) for each in items(at(armor, "traits", "value")))
        # Starfinder's armour has a grade or a trait in place of a rune, and need not be invested.
        built_in = max([builds.armor_bonus(words(armor.get("grade"))), *(int(each[1]) for each in traits if each)])
        modifiers.append(("item", max(built_in, rune if at(armor, "equipped", "invested") else 0)))
    return modifiers


def _modifiers(actor: dict[str, Any], rules: RuleElements, *selectors: str) -> list[Modifier]:
    """The modifiers that always apply to a statistic: those of rules, and those that a player added to the sheet."""
    ruled = (rule for rule in rules.of("FlatModifier") if not set(selectors).isdisjoint(rule.words("selector")))
    custom = (each for selector in selectors for each in items(at(system_of(actor), "customModifiers", selector)))
    return [
        *((keyword(rule.element.get("type")), rules.value(rule) or 0) for rule in ruled),
        *(
            (keyword(at(each, "type")), number(at(each, "modifier")) or 0)
            for each in custom
            if not at(each, "ignored") and not at(each, "predicate")
        ),
    ]


def _item_bonus(modifiers: list[Modifier]) -> int:
    return max([0, *(amount for kind, amount in modifiers if kind == "item")])


def _stacked(modifiers: list[Modifier]) -> int:
    """Of each type, only the best bonus and the worst penalty count. Those with no type all count."""
    total = 0
    for kind in {kind for kind, _ in modifiers}:
        amounts = [amount for each, amount in modifiers if each == kind]
        total += sum(amounts) if kind in ("", "untyped") else max(0, *amounts) + min(0, *amounts)
    return total


def _defences(actor: dict[str, Any], rules: RuleElements) -> Defences:
    defences = stored_defences(actor)
    for key, kind in _DEFENCES.items():
        for rule in rules.of(key):
            amount = None if kind == "immune" else rules.value(rule)
            types = rule.words("type")
            if any("{" in each for each in types):
                rules.unreadable.append(words(rule.item.get("name")))
            elif rule.element.get("mode") != "remove" and (kind == "immune" or (amount or 0) > 0):
                add_defence(defences, kind, rule.element | {"type": types}, amount)
    return defences


def _traits(actor: dict[str, Any], rules: RuleElements) -> tuple[str, ...]:
    own = [trait for item in items_of(actor, "ancestry", "heritage") for trait in trait_words(item)]
    added, removed = (
        [word for rule in rules.of("ActorTraits") for word in rule.words(key)] for key in ("add", "remove")
    )
    return traits(trait for trait in (*own, *added) if trait not in removed and "{" not in trait)


def _feat(item: dict[str, Any], rules: RuleElements) -> Feat:
    """Its rules say whether it bears on afflictions. Only if it has none is its text looked at."""
    feat = item_rules.feat(item, rules)
    if rules.on(item) or keyword(item.get("type")) in ("ancestry", "class", "action"):
        return feat
    text = _MARKUP.sub(" ", words(at(system_of(item), "description", "value")))
    return feat._replace(bears=bool(_RELEVANT_TEXT.search(" ".join(text.lower().split()))))
