"""A table with a server: who holds which link, and when open pages must look again."""

import asyncio
import secrets
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool

from malady.campaign.campaign import Campaign
from malady.campaign.outcome import Outcome
from malady.model.errors import CampaignFileError
from malady.store import links
from malady.web.server.under_way import UnderWay
from malady.web.site import Site
from malady.web.table import Table

POLL_SECONDS = 0.25
"""How soon a change made by another process is noticed. The table's own are announced at once."""


class _FileState(NamedTuple):
    """Tells one state of the file from another. The version alone is the same before and after a copy is finished."""

    version: str
    size: int
    written_at: int


class ServedTable(Table):
    site: Site

    def __init__(self, campaign: Campaign, site: Site) -> None:
        super().__init__(campaign)
        self.site = site
        self.under_way = UnderWay()
        self.open = True
        self.changed = asyncio.Event()
        """Set at the next change, and then replaced."""
        self._seen: _FileState | None = None
        self._founder = None if super().founded else links.new_secret()
        """The GM's secret while there is no campaign to keep it in."""

    @cached_property
    def gm_secret(self) -> str:
        """The GM's secret as it was when first asked for."""
        return self._founder or self.campaign.secret()

    @property
    def gm_link(self) -> str:
        return self.site.gm_link(self.gm_secret)

    @property
    def founded(self) -> bool:
        """It stays so if the file goes missing, which is trouble to report and no reason to start afresh."""
        return self._founder is None

    def holder_of(self, secret: str) -> int | None:
        if founder := self._founder:
            if not super().founded:
                return links.GM if secrets.compare_digest(founder.encode(), secret.encode()) else None
            self.campaign.secret(proposed=founder)
            self._founder = None
        return self.campaign.holder_of(secret)

    def record(self, outcome: Outcome | None, heading: str = "{}") -> int:
        self._seen = self._look()
        return super().record(outcome, heading)

    def announce(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def close(self) -> None:
        self.open = False
        self.announce()

    async def watch(self) -> None:
        while True:
            seen = await run_in_threadpool(self._look)
            if seen != self._seen:
                self._seen = seen
                self.announce()
            await asyncio.sleep(POLL_SECONDS)

    def _look(self) -> _FileState | None:
        with suppress(CampaignFileError, OSError):
            file = self.campaign.path.stat()
            return _FileState(self.campaign.version(), file.st_size, file.st_mtime_ns)
        return None
