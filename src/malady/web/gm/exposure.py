"""Bringing harm, and the GM's overrides."""

from typing import TypedDict, get_args

from malady.campaign.campaign import Campaign
from malady.campaign.commands.exposure import Strike
from malady.campaign.outcome import Outcome
from malady.rules.afflictions.delivery import WAYS_IN
from malady.web.fields import Fields
from malady.web.gm.handlers import command


class Variant(TypedDict):
    dc: str | None
    virulent: bool


def variant_in(fields: Fields) -> Variant:
    return Variant(dc=fields.optional("dc"), virulent=fields.flag("virulent"))


@command
def expose(campaign: Campaign, fields: Fields) -> Outcome:
    via = fields.choice("via", WAYS_IN) if fields.flag("via") else None
    hidden, willing = fields.flag("hidden"), fields.flag("willing")
    by, die = fields.by, fields.optional_number("die", "The caster's die")
    return campaign.expose(
        fields.whom, fields.text("name"), via=via, hidden=hidden, willing=willing, by=by, die=die, **variant_in(fields)
    )


@command
def bite(campaign: Campaign, fields: Fields) -> Outcome:
    biter = fields.number("biter", "A creature's id")
    return campaign.bite(biter, fields.whom, venom=fields.optional("venom"), hidden=fields.flag("hidden"))


@command
def coat(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.coat(
        fields.whom, fields.text("name"), dc=fields.optional("dc"), lasts=fields.optional("lasts"), by=fields.by
    )


@command
def strike(campaign: Campaign, fields: Fields) -> Outcome:
    striker, result = fields.number("striker", "A creature's id"), fields.choice("result", get_args(Strike))
    return campaign.strike(striker, fields.who, result, hidden=fields.flag("hidden"))


@command
def drink(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.drink(fields.whom, fields.text("name"), hidden=fields.flag("hidden"), by=fields.by)


@command
def enter(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.enter(fields.whom, fields.text("name"), hidden=fields.flag("hidden"))


@command
def leave(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.leave(fields.whom, fields.optional("name"))


@command
def set_stage(campaign: Campaign, fields: Fields) -> Outcome:
    stage, hidden = fields.number("stage", "The stage"), fields.flag("hidden")
    return campaign.set_stage(fields.whom, fields.text("name"), stage, hidden=hidden, **variant_in(fields))


@command
def set_condition(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.set_condition(fields.whom, fields.text("condition"), dc=fields.optional("dc"))


@command
def set_toxicity(campaign: Campaign, fields: Fields) -> Outcome:
    level, fatigue = fields.optional_number("level", "Toxicity"), fields.optional_number("fatigue", "Fatigue")
    return campaign.set_toxicity(fields.who, level, fatigue=fatigue)


@command
def clear(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.clear(fields.who, fields.text("name"))


@command
def hide(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.hide(fields.whom, fields.optional("name"))


@command
def reveal(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.reveal(fields.whom, fields.optional("name"))
