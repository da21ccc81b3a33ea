"""Live updates. A page is sent its whole content on connecting and whenever that differs, so it cannot fall behind."""

import json
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from malady.model.errors import MaladyError
from malady.store.links import GM
from malady.web import player
from malady.web.gm import board
from malady.web.table import Table

PING_SECONDS = 10


def stream(table: Table, secret: str, holder: int) -> EventSourceResponse:
    # Without the grace, Ctrl-C would cut a stream off before it could end by itself, and uvicorn would complain.
    return EventSourceResponse(_updates(table, secret, holder), ping=PING_SECONDS, sep="\n", shutdown_grace_period=2)


async def _updates(table: Table, secret: str, holder: int) -> AsyncIterator[dict[str, str]]:
    sent = None
    while table.open:
        changed = table.changed
        html = await run_in_threadpool(_content, table, secret, holder)
        if html is None:
            return
        # Even an update that repeated the last would tell a player that something hidden had just happened.
        if html != sent:
            sent = html
            yield {"data": json.dumps(html)}
        await changed.wait()


def _content(table: Table, secret: str, holder: int) -> str | None:
    """None once the link has been revoked."""
    try:
        if table.holder_of(secret) != holder:
            return None
        return board.page(table) if holder == GM else player.page(table, holder)
    except MaladyError as error:
        return player.notice(str(error) if holder == GM else player.UNAVAILABLE)
