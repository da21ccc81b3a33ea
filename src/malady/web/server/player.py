"""A player's page and what they can do. Both are made from `player_view` and nothing else."""

import hmac
import threading
from collections.abc import Callable

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.model.errors import IllegalActionError, InvalidInputError, MaladyError, StaleError, UnknownNameError
from malady.rules.state.creature import Supply
from malady.views.schema import PendingView
from malady.web.fields import Fields
from malady.web.render import render
from malady.web.server.served_table import ServedTable

UNAVAILABLE = "The table cannot be reached just now. Tell your GM."
_STALE = "That roll is no longer wanted, so it was not used."
_NOT_NOW = "You cannot do that just now. Ask your GM."


def ticket(table: ServedTable, check: PendingView) -> str:
    """Stands in for a check's id, whose gaps would count the checks that the player was not shown.

    Its key is the GM's secret, so that a check keeps its ticket, and the die typed for it, through a restart.
    """
    return hmac.digest(table.gm_secret.encode(), str(check.id).encode(), "sha256").hex()[:16]


def page(table: ServedTable, creature: int) -> str:
    try:
        view = table.campaign.player_view(creature)
    except UnknownNameError:
        return notice("Your character has left the campaign.")
    return render("player_view", view=view, ticket=view.pending and ticket(table, view.pending))


def notice(message: str) -> str:
    return render("notice", message=message)


class Deeds:
    """A page sends a roll or an action again until it is answered, and names each so that it counts once."""

    def __init__(self, table: ServedTable, do: Callable[[ServedTable, int, Fields], str | None]) -> None:
        self._table, self._do = table, do
        self._taken: dict[int, str | None] = {}
        self._turn = threading.Lock()

    def take(self, creature: int, fields: Fields) -> str | None:
        """Why it is refused, if it is."""
        name = fields.optional("roll")
        with self._turn:
            if name and name == self._taken.get(creature):
                return None
            if not (refusal := self._do(self._table, creature, fields)):
                self._taken[creature] = name
            return refusal


def roll(table: ServedTable, creature: int, fields: Fields) -> str | None:
    """Answer the check that the player was shown. A refusal is in fixed words, since the API's may name anything."""
    try:
        check = table.campaign.player_view(creature).pending
        if check is None or ticket(table, check) != fields.text("check"):
            return _STALE
        try:
            by_malady = fields.text("by") == "malady" and not fields.flag("value")
            shown = [] if by_malady else [fields.number("value", "A roll")]
            table.record(table.campaign.roll(creature, *shown, check_id=check.id))
        except InvalidInputError:
            if check.dice is None:
                return "Enter what the d20 shows, from 1 to 20, without your modifier."
            return f"Enter how many of your dice succeeded, from 0 to {check.dice}."
    except StaleError:
        return _STALE
    except MaladyError:
        return UNAVAILABLE
    return None


def act(table: ServedTable, creature: int, fields: Fields) -> str | None:
    """Do what a button on the player's page offers. Whatever stands in the way, the refusal is the same."""
    campaign, deed, to = table.campaign, fields.text("deed"), fields.text("to")
    try:
        view = campaign.player_view(creature)
        item = next((each for each in view.supplies if each.label == fields.text("item") and each.count), None)
        if deed == "retch" and view.can_retch:
            outcome = campaign.retch(creature)
        elif not (view.can_act and item and deed in ("use", "dose", "give")):
            return _NOT_NOW
        elif deed == "use":
            outcome = _use(campaign, item, creature, None)
        elif to not in view.companions:
            return "Choose whom it is for."
        elif deed == "give":
            outcome = campaign.give(to, 1, item.label if item.grade else item.name, dc=item.dc, giver=creature)
        else:
            outcome = _use(campaign, item, to, creature)
    except MaladyError:
        return _NOT_NOW
    table.record(outcome, "From a player's phone: {}")
    return None


def _use(campaign: Campaign, item: Supply, who: int | str, by: int | None) -> Outcome:
    if item.use == "elixir":
        return (campaign.antidote if item.name == "Antidote" else campaign.antiplague)(who, item.grade, by=by)
    if item.use == "potion":
        return campaign.drink(who, item.name, by=by)
    if by is not None or item.use == "other":
        raise IllegalActionError(_NOT_NOW)
    if item.use == "drug":
        return campaign.expose(who, item.name, dc=item.dc, willing=True)
    return campaign.coat(who, item.name, dc=item.dc)
