"""The three things that a form can ask for, each by its function's name: a command, a panel or a download."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.web.fields import Fields
from malady.web.table import Table


class Reply(NamedTuple):
    """For a command with more to say than its outcome."""

    outcome: Outcome | None = None
    heading: str = "{}"
    """What to call the outcome, around its label."""
    panel: str | None = None
    """HTML to show in place of the panel that gave the command."""
    secret: str | None = None
    """The GM's new secret."""


class Download(NamedTuple):
    name: str
    data: bytes

    @property
    def header(self) -> str:
        return f"attachment; filename*=UTF-8''{quote(self.name, safe='', errors='replace')}"


Command = Callable[[Campaign, Fields], Outcome | Reply]
F = TypeVar("F", bound=Callable[..., object])

COMMANDS: dict[str, Command] = {}
PANELS: dict[str, Callable[[Table, Fields], str]] = {}
DOWNLOADS: dict[str, Callable[[Campaign, Fields], Download]] = {}
SLOW_PANELS = {"balanced", "cards_file", "choices", "curve", "deck", "prospects", "draft_odds", "outbreak_odds"}
"""Those that can take seconds. They change nothing, so they are made apart, where they hold up no roll."""


def _adding_to(handlers: dict[str, F]) -> Callable[[F], F]:
    def add(function: F) -> F:
        handlers[function.__name__] = function
        return function

    return add


command, panel, download = _adding_to(COMMANDS), _adding_to(PANELS), _adding_to(DOWNLOADS)


def perform(table: Table, given: Command, fields: Fields) -> dict[str, object]:
    """Run a command, unless the campaign has moved on from the version that the page was showing."""
    seen = fields.optional("version")
    result = given(table.campaign if seen is None else table.campaign.at_revision(seen), fields)
    reply = result if isinstance(result, Reply) else Reply(result)
    return {"revision": table.record(reply.outcome, reply.heading), "panel": reply.panel, "secret": reply.secret}
