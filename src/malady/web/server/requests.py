"""Reading a request: its secret, its form, and whether whoever sent it is still there."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from anyio import CancelScope
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from malady.model import limits
from malady.web.fields import Fields, Upload

_MOST_FIELDS = 3 * limits.CREATURES


class WrongLinkError(HTTPException):
    def __init__(self) -> None:
        super().__init__(401, "This link does not open that page.", {"WWW-Authenticate": "Bearer"})


class UnreadableError(HTTPException):
    def __init__(self) -> None:
        # Nobody is known to be the GM yet, so not even the file's name is given out.
        super().__init__(503, "The campaign file cannot be read. It may have been moved or damaged.")


def secret_of(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


async def fields_of(request: Request) -> Fields:
    pairs, uploads = request.query_params.multi_items(), []
    async with request.form(
        max_fields=_MOST_FIELDS, max_files=limits.DROPPED_FILES, max_part_size=limits.FILE_BYTES
    ) as form:
        for name, value in form.multi_items():
            if isinstance(value, str):
                pairs.append((name, value))
            elif value.filename:
                uploads.append(Upload(value.filename, await value.read()))
    return Fields(pairs, uploads)


@contextmanager
def unless_dropped(request: Request) -> Iterator[None]:
    """Cut the work short if nobody is waiting for its answer. Any of the body that is still unread is lost."""

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        work.cancel()

    with CancelScope() as work:
        watcher = asyncio.create_task(watch())
        try:
            yield
        finally:
            watcher.cancel()
    if work.cancelled_caught:
        raise ClientDisconnect
