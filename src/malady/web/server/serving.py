"""Running the table under uvicorn."""

import asyncio
import socket

import uvicorn

from malady.store import locks
from malady.web.server import address_file
from malady.web.server.listeners import Listeners
from malady.web.server.served_table import ServedTable


class Server(uvicorn.Server):
    """It takes over sockets from `listen`. After Ctrl-C, `run` shuts it down, and then raises KeyboardInterrupt."""

    def __init__(self, table: ServedTable, own: socket.socket, public: socket.socket | None = None) -> None:
        self._table, self._sockets = table, (own, public)
        self._listeners = Listeners(table)
        super().__init__(self._listeners.config)
        self.server_state = self._listeners.state

    def __enter__(self) -> "Server":
        address_file.post(self._table.campaign.path, self._table.site)
        return self

    def __exit__(self, *_: object) -> None:
        address_file.post(self._table.campaign.path, None)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # Every task and thread that handles a request inherits this.
        locks.is_stopping.set(lambda: self.should_exit)
        await super().startup([])
        await self._listeners.open(*self._sockets)
        self._watcher = asyncio.create_task(self._table.watch())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watcher.cancel()
        # uvicorn waits for every response, and a page's request for news could keep it waiting.
        self._table.close()
        await self._listeners.close()
        await super().shutdown()
