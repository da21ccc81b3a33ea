"""What helps."""

from malady.api.campaign import Campaign
from malady.api.outcome import Outcome
from malady.rules.remedies import GRADES
from malady.web.fields import Fields
from malady.web.gm.handlers import command


@command
def antidote(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.antidote(fields.whom, fields.choice("grade", GRADES))


@command
def antiplague(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.antiplague(fields.whom, fields.choice("grade", GRADES))


@command
def boost(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.boost(
        fields.whom,
        fields.number("amount", "The bonus"),
        against=fields.optional("against"),
        lasts=fields.optional("lasts"),
        label=fields.text("label") or "boost",
    )


@command
def treat(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.treat(fields.who, fields.text("degree"), fields.optional("name"))


@command
def cleanse(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.cleanse(fields.who, fields.optional("name"))


@command
def retch(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.retch(fields.who, dc=fields.optional_number("dc", "The DC"))


@command
def cure(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.cure(fields.whom, fields.optional("name"))
