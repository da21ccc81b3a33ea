"""Live updates, by long polling, which passes any proxy.

A page names the content that it has, and is answered with its whole content as soon as that differs. So it cannot fall
behind, whatever became of its earlier requests.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool

from malady.model import limits
from malady.model.errors import MaladyError
from malady.store.codec import digest
from malady.store.links import GM
from malady.web.gm import board
from malady.web.server import player
from malady.web.server.requests import WrongLinkError
from malady.web.server.served_table import ServedTable

_AWAY_SECONDS = 3
"""A page asks again at once, so a player with no request for this long has gone."""


class Content(NamedTuple):
    html: str
    mark: str
    """What the page calls it in its next request."""


def content_for(table: ServedTable, secret: str, holder: int) -> Content:
    try:
        if table.holder_of(secret) != holder:
            raise WrongLinkError
        html = board.page(table) if holder == GM else player.page(table, holder)
    except MaladyError as error:
        html = player.notice(str(error) if holder == GM else player.UNAVAILABLE)
    # These show only in the GM's Players panel.
    beside = (table.site, sorted(table.connected)) if holder == GM else ()
    return Content(html, digest(html.encode(errors="replace"), repr(beside).encode()))


class Live:
    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self._sent: dict[str, tuple[str, asyncio.Event]] = {}
        """For each link, the mark of its latest content, and the change that may outdate it."""
        self.holders: dict[str, int] = {}
        """Whose each link was when last used. Its page can then still be told of trouble with the file."""
        self._requests: Counter[int] = Counter()

    async def content(self, secret: str, holder: int, seen: str | None) -> Content | None:
        """None if it stays as `seen`. That is said after a fixed time, so it tells nothing of a hidden change."""
        self.holders[secret] = holder
        with self._attending(holder), suppress(TimeoutError):
            async with asyncio.timeout(None if seen is None else limits.LONG_POLL_SECONDS):
                while self._table.open:
                    mark, changed = self._sent.get(secret, (None, None))
                    if changed and mark == seen:
                        await changed.wait()
                    changed = self._table.changed
                    content = await run_in_threadpool(content_for, self._table, secret, holder)
                    self._sent[secret] = content.mark, changed
                    if content.mark != seen:
                        return content
        return None

    @contextmanager
    def _attending(self, holder: int) -> Iterator[None]:
        self._count(holder, 1)
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(_AWAY_SECONDS, self._count, holder, -1)

    def _count(self, holder: int, change: int) -> None:
        self._requests[holder] += change
        if (connected := frozenset(+self._requests) - {GM}) != self._table.connected:
            self._table.connected = connected
            self._table.announce()
