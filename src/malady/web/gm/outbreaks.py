"""Outbreaks: starting one, quarantine, the town's chart and the forecast."""

from malady.campaign.campaign import Campaign
from malady.campaign.odds import outbreak as forecasts
from malady.campaign.outcome import Outcome
from malady.model.numbers import stages_in
from malady.rules.afflictions.remedies import GRADES
from malady.web.fields import Fields
from malady.web.gm.handlers import command, panel
from malady.web.render import render
from malady.web.table import Table


@command
def outbreak(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.outbreak(
        fields.text("name"),
        fields.whom,
        contacts=fields.fraction("contacts", "Contacts"),
        every=fields.text("every"),
        stages=stages_in(fields.text("stages")),
        dc=fields.optional("dc"),
        cases=fields.optional_number("cases", "The number of cases") or 0,
        hidden=fields.flag("hidden"),
    )


@command
def end_outbreak(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.end_outbreak(fields.text("name"))


@command
def quarantine(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.quarantine(fields.whom, lift=fields.flag("lift"))


@command
def quarantine_from(campaign: Campaign, fields: Fields) -> Outcome:
    return campaign.quarantine_from(fields.optional_number("stage", "The stage"), fields.text("name"))


@panel
def town(table: Table, fields: Fields) -> str:
    return render("panels/town", town=table.campaign.town(fields.text("name")), grades=GRADES)


@panel
def new_outbreak(table: Table, fields: Fields) -> str:
    campaign = table.campaign
    name = campaign.library().harm(fields.text("name")).name
    return render("panels/new_outbreak", name=name, status=campaign.status())


@panel
def outbreak_odds(table: Table, fields: Fields) -> str:
    """For the campaign's own outbreak, or with contacts, for a new one among people who are all alike."""
    campaign, name = table.campaign, fields.text("name")
    within, stage = fields.optional("within"), fields.optional_number("quarantine_from", "The stage")
    if "contacts" not in fields.values:
        grade = fields.choice("grade", GRADES)
        odds = forecasts.outbreak_forecast(campaign, name, within=within, quarantine_from=stage, grade=grade)
    else:
        odds = forecasts.outbreak_odds(
            name,
            contacts=fields.fraction("contacts", "Contacts"),
            every=fields.text("every"),
            stages=stages_in(fields.text("stages")),
            dc=fields.optional("dc"),
            people=fields.number("people", "The number of people"),
            cases=fields.optional_number("cases", "The number of cases") or 1,
            fort=(save := fields.optional_number("save", "The save") or 0),
            reflex=save,
            will=save,
            library=campaign.library(),
        )
    return render("odds/outbreak", odds=odds)
