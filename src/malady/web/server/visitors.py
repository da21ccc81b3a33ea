"""Connections to the public port, each with a limit on its time and size. A stranger's give way to newer ones.

All come from the tunnel or proxy, and what that says of their senders is not trusted. So a stranger is not an address,
but any connection that is not being answered for a player's link just now.
"""

import asyncio

from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from malady.model import limits

Strangers = dict["Visitor", None]
"""Oldest first."""


class Visitor(H11Protocol):
    """Each of its requests has it as `request.state.visitor`."""

    def __init__(self, config: Config, state: ServerState, strangers: Strangers) -> None:
        super().__init__(config, state, {"visitor": self})
        self._strangers = strangers
        self._room = limits.PUBLIC_REQUEST_BYTES
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        super().connection_lost(exc)
        # Each of these leads back to it, and would keep it in memory until garbage is next collected.
        del self.app_state, self.scope, self.cycle

    def data_received(self, data: bytes) -> None:
        taken = data[: self._room]
        self._room -= len(taken)
        if taken:
            super().data_received(taken)
        if len(taken) < len(data):
            # Its refusal is sent first.
            self.shutdown()

    def on_response_complete(self) -> None:
        self._room = limits.PUBLIC_REQUEST_BYTES
        self._await_request()
        super().on_response_complete()

    def vouch(self) -> None:
        """Until this request is answered, it is no stranger."""
        self._allow(limits.LONG_POLL_SECONDS + limits.PUBLIC_REQUEST_SECONDS)

    def _await_request(self) -> None:
        if self not in self.connections:
            return
        self._allow(limits.PUBLIC_REQUEST_SECONDS)
        self._strangers[self] = None
        if len(self._strangers) > limits.STRANGERS:
            oldest = next(iter(self._strangers))
            oldest._forget()
            oldest.transport.abort()

    def _allow(self, seconds: int) -> None:
        self._forget()
        self._timer = self.loop.call_later(seconds, self.transport.abort)

    def _forget(self) -> None:
        self._strangers.pop(self, None)
        if self._timer:
            self._timer.cancel()
