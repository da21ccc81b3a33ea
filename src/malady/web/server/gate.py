"""The pace of requests on the public port. Each link has a queue of its own, so nobody can hold up a player."""

import asyncio
import math
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from hashlib import sha256

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from malady.model import limits
from malady.model.errors import MaladyError
from malady.web.server.requests import UnreadableError, WrongLinkError, secret_of, unless_dropped
from malady.web.server.served_table import ServedTable

_REREAD_SECONDS = 0.25


class _Queue:
    """Lets a second's worth of requests through at once, and then the rest in turn at a steady rate."""

    def __init__(self, per_second: int) -> None:
        self._gap = 1 / per_second
        self._free_at = -math.inf
        self._first = asyncio.Lock()

    async def turn(self) -> None:
        async with self._first:
            now = time.monotonic()
            free_at = max(self._free_at, now - 1) + self._gap
            if free_at > now:
                await asyncio.sleep(free_at - now)
            self._free_at = free_at


class _Links:
    """The players' links, kept in memory so that guessing at them does not keep the campaign's file busy."""

    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self._known: set[bytes] = set()
        self._read_at = -math.inf
        self._reading = asyncio.Lock()

    def knows(self, secret: str) -> bool:
        # Looking up a digest takes the same time however nearly right the secret is.
        return _digest(secret) in self._known

    async def refresh(self) -> None:
        """Wait for a reading that begins after now. All who wait share it."""
        asked_at = time.monotonic()
        async with self._reading:
            if self._read_at <= asked_at:
                await asyncio.sleep(max(self._read_at + _REREAD_SECONDS - time.monotonic(), 0))
                self._read_at = time.monotonic()
                self._known = {*map(_digest, await run_in_threadpool(self._table.campaign._players_secrets))}


def _digest(secret: str) -> bytes:
    return sha256(secret.encode()).digest()


class Gate:
    def __init__(self, app: ASGIApp, table: ServedTable) -> None:
        self._app = app
        self._links = _Links(table)
        self._files = _Queue(limits.FILES_PER_SECOND)
        self._queues: dict[str, _Queue] = defaultdict(partial(_Queue, limits.PLAYER_REQUESTS_PER_SECOND))
        self._under_way: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        with suppress(ClientDisconnect):
            if scope["path"].startswith("/play/"):
                await self._as_a_player(request, secret_of(request), send)
            else:
                with unless_dropped(request):
                    await self._files.turn()
                await self._app(scope, receive, send)

    async def _as_a_player(self, request: Request, secret: str, send: Send) -> None:
        try:
            await self._admit(secret)
        except HTTPException as error:
            refusal = PlainTextResponse(error.detail, error.status_code, error.headers)
            await refusal(request.scope, request.receive, send)
            return
        request.state.visitor.vouch()
        self._under_way[secret] += 1
        try:
            await self._queues[secret].turn()
            await self._app(request.scope, request.receive, send)
        finally:
            self._under_way[secret] -= 1

    async def _admit(self, secret: str) -> None:
        if not self._links.knows(secret):
            try:
                await self._links.refresh()
            except MaladyError as error:
                raise UnreadableError from error
        if not self._links.knows(secret):
            raise WrongLinkError
        if self._under_way[secret] >= limits.PLAYER_REQUESTS:
            raise HTTPException(429, "This link is open in too many places. Close some of them.")
