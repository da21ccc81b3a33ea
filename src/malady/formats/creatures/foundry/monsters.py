"""Reads a monster from one of Foundry's NPCs, with the adjustments that Foundry makes as it loads one."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from malady.formats.creatures.foundry.actors import EXPORT_AGAIN, items_of, stored_defences, trait_words
from malady.formats.creatures.save_notes import noted
from malady.formats.creatures.sighting import Sighting, required, sighted, traits
from malady.formats.sources.foundry.actors import system_of
from malady.formats.sources.values import at, items, keyword, number, words
from malady.model.adjustments import CHANGES, adjusted
from malady.model.saves import SAVES
from malady.model.sheet import Sheet

# Foundry adds these for a trait, so its files need not list them.
_IMMUNITIES = {
    "construct": "bleed, death effects, disease, doomed, drained, fatigued, healing, nonlethal attacks, paralyzed, "
    "poison, sickened, spirit, unconscious, vitality, void",
    "mindless": "mental",
    "swarm": "grabbed, prone, restrained",
}


def monster(actor: dict[str, Any]) -> Sighting:
    name = words(actor.get("name"))
    effects = (at(system_of(strike), "attackEffects", "value") for strike in items_of(actor, "melee"))
    slugs = [words(slug) for each in effects for slug in items(each)]
    names = {
        words(system_of(item).get("slug")): words(item.get("name")) for item in items_of(actor, "action", "consumable")
    }
    strikes = "\n".join(names.get(slug) or slug.replace("-", " ") for slug in slugs if slug)
    return sighted(name, partial(_sheet, name, actor), strikes)


def _sheet(name: str, actor: dict[str, Any]) -> Sheet:
    system = system_of(actor)
    level, hp, fortitude, reflex, will = required(
        {
            "level": number(at(system, "details", "level", "value")),
            "hit points": number(at(system, "attributes", "hp", "max")),
            **{f"{save.title()} save": number(at(system, "saves", save, "value")) for save in SAVES},
        },
        EXPORT_AGAIN,
    )
    own_traits, defences = traits(trait_words(actor)), stored_defences(actor)
    if "eidolon" not in own_traits:
        defences.read("immune", ", ".join(_IMMUNITIES.get(trait, "") for trait in own_traits))
    notes = [
        at(system, "attributes", "allSaves", "value"),
        *(at(system, "saves", save, "saveDetail") for save in SAVES),
    ]
    source = at(system, "details", "publication", "title") or at(system, "details", "source", "value")
    sheet = Sheet(
        name=name,
        source=words(source) or "Foundry",
        level=level,
        hp=hp,
        fortitude=fortitude,
        reflex=reflex,
        will=will,
        con_modifier=number(at(system, "abilities", "con", "mod")),
        traits=own_traits,
        **defences.fields,
        pathfinder=True,
        warnings=tuple(defences.warnings),
    )
    sheet = noted(sheet, map(words, notes))
    # Its afflictions are read with their DCs already adjusted, so this comes before it is given them.
    for adjustment in CHANGES:
        if keyword(at(system, "attributes", "adjustment")) == adjustment:
            return replace(adjusted(sheet, adjustment), description=f"With the {adjustment} adjustment.")
    return sheet
