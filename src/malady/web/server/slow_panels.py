"""Panels that can take seconds, made one at a time in a process of their own.

Python runs one thread at a time, so a forecast worked out in the server's process would hold up every roll.
"""

import gc
import os
from pathlib import Path

from anyio import BrokenWorkerProcess, Lock, to_process
from starlette.exceptions import HTTPException

from malady.campaign.campaign import Campaign
from malady.model import progress
from malady.web import gm
from malady.web.fields import Fields
from malady.web.server.served_table import ServedTable
from malady.web.server.under_way import noting_in
from malady.web.table import Table


class Worker:
    def __init__(self, table: ServedTable) -> None:
        self._table = table
        self._turn = Lock()

    async def show(self, name: str, fields: Fields) -> str:
        """Cancelling this ends the process, so that a panel that has been closed does not keep the next one waiting."""
        async with self._turn:
            path = self._table.campaign.path.absolute()
            # anyio starts the worker with "python -m", which would otherwise import from the working folder.
            os.environ["PYTHONSAFEPATH"] = "1"
            try:
                with self._table.under_way.elsewhere() as notes:
                    return await to_process.run_sync(_make, name, path, fields, notes, cancellable=True)
            except (BrokenWorkerProcess, KeyboardInterrupt) as error:
                # Ctrl-C reaches the worker as well as the server.
                raise HTTPException(503, "Working this out was interrupted. Open it again.") from error


def _make(name: str, path: Path, fields: Fields, notes: Path) -> str:
    gc.set_threshold(20_000)  # The solver keeps nearly all that it makes.
    with progress.watched(noting_in(notes)):
        return gm.PANELS[name](Table(Campaign(path)), fields)
