"""A player's page and their one action. Both are made from `player_view` and nothing else."""

import hmac
import threading

from malady.model.errors import InvalidInputError, MaladyError, StaleError, UnknownNameError
from malady.views.schema import PendingView
from malady.web.fields import Fields
from malady.web.render import render
from malady.web.server.served_table import ServedTable

UNAVAILABLE = "The table cannot be reached just now. Tell your GM."
_STALE = "That roll is no longer wanted, so it was not used."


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


class Rolls:
    """A page sends a roll again until it is answered, and names each roll so that it counts once."""

    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self._taken: dict[int, str | None] = {}
        self._turn = threading.Lock()

    def take(self, creature: int, fields: Fields) -> str | None:
        """Why it is refused, if it is."""
        name = fields.optional("roll")
        with self._turn:
            if name and name == self._taken.get(creature):
                return None
            if not (refusal := _roll(self._table, creature, fields)):
                self._taken[creature] = name
            return refusal


def _roll(table: ServedTable, creature: int, fields: Fields) -> str | None:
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
