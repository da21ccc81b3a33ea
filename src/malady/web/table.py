"""One campaign as the pages see it."""

from typing import NamedTuple

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.web.site import Site
from malady.web.storage import Storage


class Latest(NamedTuple):
    """What the last command given at this table did. It is news until the campaign's version changes."""

    version: str
    heading: str
    outcome: Outcome


class Table:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.latest: Latest | None = None
        self.site: Site | None = None
        """Where players can reach it, if it has a server."""
        self.storage: Storage | None = None
        """Or where it is kept, if it has only a browser."""
        self.connected: frozenset[int] = frozenset()
        """The creatures whose players have their page open."""
        self.trouble: str | None = None
        """Why players who were to come by the internet cannot."""

    @property
    def founded(self) -> bool:
        """An empty file is what an interrupted creation leaves."""
        try:
            return self.campaign.path.stat().st_size > 0
        except OSError:
            return False

    def record(self, outcome: Outcome | None, heading: str = "{}") -> int:
        """Note a command given here, and return the revision that pages must reach to show it."""
        self.latest = Latest(self.campaign.version(), heading.format(outcome.label), outcome) if outcome else None
        return self.campaign.revision()
