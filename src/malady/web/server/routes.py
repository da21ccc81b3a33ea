"""The routes. The two pages are empty shells; all else needs a link's secret, sent as a bearer token."""

import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from malady.model import limits
from malady.model.errors import MaladyError, StaleError
from malady.store.links import GM
from malady.web import gm
from malady.web.fields import Fields
from malady.web.render import render
from malady.web.server import slow_panels
from malady.web.server.gate import Gate
from malady.web.server.guard import Guard
from malady.web.server.live import Live
from malady.web.server.player import Deeds, act, roll
from malady.web.server.requests import UnreadableError, WrongLinkError, fields_of, secret_of, unless_dropped
from malady.web.server.served_table import ServedTable

T = TypeVar("T")
Reaching = Callable[[Fields], Awaitable[None]]
"""Changes who can reach the table."""

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def apps(table: ServedTable, reach: Reaching) -> tuple[ASGIApp, ASGIApp]:
    """The app for the table's own port, and the one for the public port, which has none of the GM's routes."""
    # On Windows, Python takes these from the registry, where they are often wrong. A browser then refuses the file.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    live, show = Live(table), partial(_show, table, slow_panels.Worker(table))
    players: list[BaseRoute] = [
        Route("/play", _shell("player")),
        Route("/play/live", partial(_live, table, live, as_gm=False)),
        Route("/play/roll", partial(_play, table, Deeds(table, roll)), methods=["POST"]),
        Route("/play/act", partial(_play, table, Deeds(table, act)), methods=["POST"]),
        Mount("/static", StaticFiles(packages=[("malady.web", "static"), ("malady.views", "static")])),
    ]
    gms = [
        Route("/", _shell("gm")),
        Route("/gm/live", partial(_live, table, live, as_gm=True)),
        Route("/gm/progress", partial(_progress, table)),
        Route("/gm/reach", partial(_reach, table, reach), methods=["POST"]),
        Route("/gm/do/{name}", partial(_do, table), methods=["POST"], max_body_size=limits.GM_BODY_BYTES),
        Route("/gm/restore", partial(_do, table), methods=["POST"], max_body_size=limits.BACKUP_BODY_BYTES),
        Route("/gm/show/{name}", show, methods=["POST"], max_body_size=limits.GM_BODY_BYTES),
        Route("/gm/download/{name}", partial(_download, table), methods=["POST"]),
    ]
    return (
        Guard(_app([*gms, *players]), table, is_public=False),
        Guard(Gate(_app(players), table), table, is_public=True),
    )


def _app(routes: list[BaseRoute]) -> Starlette:
    app = Starlette(
        routes=routes,
        exception_handlers={
            MaladyError: _refuse,
            ClientDisconnect: lambda *_: Response(status_code=400),
            404: lambda *_: PlainTextResponse("There is nothing here. Open the whole link that you were given.", 404),
        },
        max_body_size=limits.PLAYER_BODY_BYTES,
    )
    # A redirect would name the address that the proxy used, and not the player's.
    app.router.redirect_slashes = False
    return app


def _shell(template: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(_: Request) -> Response:
        return HTMLResponse(render(template))

    return endpoint


async def _admit(table: ServedTable, request: Request, *, as_gm: bool) -> int:
    """Whose link this is. It is settled before any of the body is read."""
    try:
        holder = await run_in_threadpool(table.holder_of, secret_of(request))
    except MaladyError as error:
        raise UnreadableError from error
    if holder is None or (holder == GM) != as_gm:
        raise WrongLinkError
    return holder


async def _asked(table: ServedTable, request: Request, handlers: Mapping[str, T], name: str) -> tuple[T, Fields]:
    await _admit(table, request, as_gm=True)
    if name not in handlers:
        raise HTTPException(404)
    return handlers[name], await fields_of(request)


async def _live(table: ServedTable, live: Live, request: Request, *, as_gm: bool) -> Response:
    # The link is checked again for every update.
    holder = live.holders.get(secret_of(request))
    if holder is None or (holder == GM) != as_gm:
        holder = await _admit(table, request, as_gm=as_gm)
    with unless_dropped(request):
        content = await live.content(secret_of(request), holder, request.query_params.get("seen") or None)
    return JSONResponse(content._asdict()) if content else Response(status_code=204)


async def _progress(table: ServedTable, request: Request) -> Response:
    await _admit(table, request, as_gm=True)
    now = table.under_way.latest()
    return JSONResponse(now and now._asdict())


async def _reach(table: ServedTable, reach: Reaching, request: Request) -> Response:
    await _admit(table, request, as_gm=True)
    await reach(await fields_of(request))
    return JSONResponse({"revision": 0})


async def _do(table: ServedTable, request: Request) -> Response:
    command, fields = await _asked(table, request, gm.COMMANDS, request.path_params.get("name", "restore"))
    with table.under_way.here():
        reply = await run_in_threadpool(gm.perform, table, command, fields)
    table.announce()
    return JSONResponse(reply)


async def _show(table: ServedTable, worker: slow_panels.Worker, request: Request) -> Response:
    name = request.path_params["name"]
    panel, fields = await _asked(table, request, gm.PANELS, name)
    if name in gm.SLOW_PANELS:
        with unless_dropped(request):
            return HTMLResponse(await worker.show(name, fields))
    with table.under_way.here():
        return HTMLResponse(await run_in_threadpool(panel, table, fields))


async def _download(table: ServedTable, request: Request) -> Response:
    make, fields = await _asked(table, request, gm.DOWNLOADS, request.path_params["name"])
    with table.under_way.here():
        file = await run_in_threadpool(make, table.campaign, fields)
    return Response(file.data, media_type="application/octet-stream", headers={"Content-Disposition": file.header})


async def _play(table: ServedTable, deeds: Deeds, request: Request) -> Response:
    creature = await _admit(table, request, as_gm=False)
    if refusal := await run_in_threadpool(deeds.take, creature, await fields_of(request)):
        return PlainTextResponse(refusal, 409)
    table.announce()
    return JSONResponse({})


def _refuse(_: Request, error: Exception) -> Response:
    assert isinstance(error, MaladyError)
    return PlainTextResponse(str(error), 409 if isinstance(error, StaleError) else 400)
