"""What only the GM can judge: an affliction's controls, questions, choices and notices."""

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.web.fields import Fields
from malady.web.gm.handlers import Reply, command


@command
def trigger(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.trigger(fields.who, _words(fields))


@command
def decide(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.decide(fields.who, fields.text("answer"), _words(fields))


@command
def tell(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.tell(fields.who, _words(fields))


@command
def note(campaign: Campaign, fields: Fields) -> Reply:
    campaign.note(words=fields.text("text"))
    return Reply()


def _words(fields: Fields) -> str:
    """The affliction's name goes first, since two cases may ask the same thing."""
    return f"{fields.text('name')}: {fields.text('words')}"


@command
def tell_name(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.tell_name(fields.whom, fields.optional("name"))
