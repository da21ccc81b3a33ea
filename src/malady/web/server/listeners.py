"""The table's two ports, which open, close and widen while it runs."""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from malady.model import limits
from malady.model.errors import MaladyError
from malady.web.fields import Fields
from malady.web.server import address_file, tunnel
from malady.web.server.routes import apps
from malady.web.server.served_table import ServedTable
from malady.web.server.visitors import Strangers, Visitor
from malady.web.site import LOOPBACK, PUBLIC_PORT, Reach, public_url

_GRACE_SECONDS = 3
_ACCEPTED_AT_ONCE = 32
"""Far fewer than STRANGERS, so that a player's request is read before a rush of them can push its connection out."""
_BACKLOG = 1024
_RECONNECTING = "cloudflared has lost its connection, and is trying again. The players’ links will stay the same."


class ListeningError(MaladyError):
    """A port that cannot be had."""


def listen(port: int, *, lan: bool = False, option: str | None = None) -> socket.socket:
    """`option` is the one that chose the port."""
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        why = "is in use, perhaps by another Malady" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise ListeningError(f"Port {port} {why}. Choose another{f' with {option}' if option else ''}.") from error
    # Connections inherit this. Without it, each small response waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _configured(app: ASGIApp) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )


async def _accepting(listener: socket.socket, protocol: Callable[[], H11Protocol]) -> asyncio.Server:
    server = await asyncio.get_running_loop().create_server(protocol, sock=listener, backlog=_ACCEPTED_AT_ONCE)
    # asyncio takes one number for how many it accepts at once and how many may wait for that.
    listener.listen(_BACKLOG)
    return server


class Listeners:
    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self.config, self._public_config = map(_configured, apps(table, self._reach))
        self.state = ServerState()
        self._own: asyncio.Server | None = None
        self._public: asyncio.Server | None = None
        self._tunnel: asyncio.Task[None] | None = None
        self._changing = asyncio.Lock()

    async def open(self, own: socket.socket, public: socket.socket | None) -> None:
        await self._open_own(own)
        if public:
            await self._open_public(public)

    async def close(self) -> None:
        """Take no more connections, and leave those that are open to finish."""
        for server in filter(None, (self._own, self._public)):
            server.close()
        await self._stop_tunnel()

    async def _reach(self, fields: Fields) -> None:
        """The internet is added to what there is, so that choosing it cuts off no phone at the table."""
        reach: Reach = fields.choice("reach", get_args(Reach))
        async with self._changing:
            if reach != "internet":
                await self._set_lan(reach == "network")
                await self._stop_tunnel()
                self._close_public()
            elif fields.flag("tunnel"):
                await self._start_tunnel()
            else:
                port = fields.optional_number("port", "The port")
                limits.within("The port", port, 0, 65535)
                await self._publish(public_url(fields.text("url")), PUBLIC_PORT if port is None else port)

    async def _publish(self, url: str | None, port: int) -> None:
        site = self._table.site
        listener = None if port == site.public_port else listen(port)
        await self._stop_tunnel()
        if listener:
            self._close_public()
            await self._open_public(listener)
            port = listener.getsockname()[1]
        self._update(public_port=port, public_url=url, is_tunnel=url is None)

    async def _start_tunnel(self) -> None:
        # A second press would change every player's link.
        if not self._table.site.is_tunnel:
            await self._publish(None, 0)
            self._tunnel = asyncio.create_task(self._keep_tunnel())

    async def _keep_tunnel(self) -> None:
        def on_change(url: str, is_up: bool) -> None:
            self._update(public_url=url, trouble=None if is_up else _RECONNECTING)

        try:
            await tunnel.run(self._table.site.public_port or 0, on_change)
        except tunnel.TunnelError as error:
            self._close_public(trouble=str(error))

    async def _stop_tunnel(self) -> None:
        if self._tunnel:
            self._tunnel.cancel()
            with suppress(asyncio.CancelledError):
                await self._tunnel
            self._tunnel = None

    async def _set_lan(self, lan: bool) -> None:
        site = self._table.site
        if lan == site.lan:
            return
        assert self._own
        self._own.close()
        try:
            await self._open_own(listen(site.port, lan=lan, option="--port"))
        except ListeningError:
            await self._open_own(listen(site.port, lan=site.lan))
            raise
        self._hang_up(lambda host, _: not lan and host != LOOPBACK)
        self._update(lan=lan, address=site.address if lan else None)

    async def _open_own(self, listener: socket.socket) -> None:
        self._own = await _accepting(listener, lambda: H11Protocol(self.config, self.state, {}))

    async def _open_public(self, listener: socket.socket) -> None:
        strangers: Strangers = {}
        self._public = await _accepting(listener, lambda: Visitor(self._public_config, self.state, strangers))

    def _close_public(self, trouble: str | None = None) -> None:
        if self._public:
            self._public.close()
            self._public = None
            self._hang_up(lambda _, port: port == self._table.site.public_port)
        self._update(public_port=None, public_url=None, is_tunnel=False, trouble=trouble)

    def _hang_up(self, came_to: Callable[[str, int | None], bool]) -> None:
        for connection in [*self.state.connections]:
            if isinstance(connection, H11Protocol) and connection.server and came_to(*connection.server):
                connection.transport.abort()

    def _update(self, *, trouble: str | None = None, **changes: Any) -> None:
        table = self._table
        table.site, table.trouble = replace(table.site, **changes), trouble
        address_file.post(table.campaign.path, table.site)
        table.announce()
