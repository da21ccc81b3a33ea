"""Odds for the creatures at the table: before an exposure, and from where they stand."""

from malady.campaign.campaign import Campaign
from malady.campaign.commands.exposure import variant
from malady.campaign.odds import comparisons
from malady.campaign.odds.forecast import forecast as forecast_of
from malady.model.dice import Dice
from malady.model.errors import MaladyError
from malady.model.numbers import DC, dc_meant
from malady.model.toxin import Potion
from malady.model.zone import Zone
from malady.rules.afflictions.remedies import GRADES
from malady.web.board_layout import cards_and_crowds
from malady.web.fields import Fields
from malady.web.gm.compendium import named
from malady.web.gm.creatures import chosen
from malady.web.gm.entry_odds import asked, doses_in
from malady.web.gm.handlers import panel
from malady.web.render import render
from malady.web.table import Table


def _dc(campaign: Campaign, fields: Fields) -> DC | None:
    """As it was typed, or the dice of the chosen caster's check."""
    dc = fields.optional("dc")
    if not fields.flag("by"):
        return dc
    [caster] = comparisons.party_sheets(campaign, fields.number("by", "A creature's id"))
    check = Dice([(1, 20)], caster.channeling or 0)
    return str(check if dc is None else dc_meant(dc, lambda: check))


@panel
def prospects(table: Table, fields: Fields) -> str:
    """What an entry would do to the chosen creatures, or until some are chosen, to the party."""
    campaign = table.campaign
    library, creatures = campaign.library(), cards_and_crowds(campaign.status())[0]
    party = [creature.id for creature in creatures if not (creature.dead or creature.sheet.foe)]
    if not (whom := fields.whom if fields.flag("who") or fields.flag("pick") else party):
        return ""
    if isinstance(entry := named(library, fields), Zone):
        return render("odds/stays", stays=comparisons.safe_stays(campaign, whom, entry.name), crowd=comparisons.CROWD)
    # An exposure rolls a DC that is in dice, and the odds weigh every result, so it is passed on as it was typed.
    harm, _ = variant(library.harm(entry.name), dc=None, virulent=fields.flag("virulent"))
    if isinstance(entry, Potion) and not entry.toxicity:
        return ""
    dosing = {name: text for name, text in asked(library, harm, fields.values).items() if name in ("doses", "every")}
    try:
        reports = comparisons.party_odds(campaign, harm, whom, dc=_dc(campaign, fields), **doses_in(fields, harm))
    except MaladyError as error:
        if not fields.flag("doses"):
            raise
        # The fields for the doses are part of this answer, and must stay to be corrected.
        return render("odds/party", refusal=str(error), dosing=dosing)
    return render("odds/party", reports=reports, dosing=dosing)


@panel
def forecast(table: Table, fields: Fields) -> str:
    creature = chosen(table.campaign.status(), fields)
    has_elixirs = bool(creature.afflictions) or "antidote" in table.campaign.library().offer.remedies
    return render("panels/forecast", creature=creature, grades=GRADES if has_elixirs else None)


@panel
def choices(table: Table, fields: Fields) -> str:
    within, grade = fields.optional("within"), fields.choice("grade", GRADES) if fields.flag("grade") else "lesser"
    ahead = forecast_of(table.campaign, fields.who, within=within, grade=grade)
    return render("odds/forecast", forecast=ahead)
