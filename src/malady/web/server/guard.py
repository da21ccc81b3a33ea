"""What every request must pass, and the headers that every response carries."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from malady.web.server.served_table import ServedTable

_HOST = re.compile(r"([a-z0-9.-]+)(?::[0-9]+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    # By this, a page tells Malady's answers from those that a proxy or a hotel's network gives in its place.
    "X-Malady": "yes",
}


class Guard:
    def __init__(self, app: ASGIApp, table: ServedTable, *, is_public: bool) -> None:
        self._app = app
        self._table = table
        self._is_public = is_public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        return await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        site, host = self._table.site, headers.get("host", "").lower()
        answers_to = site.answers_in_public_to if self._is_public else site.answers_to
        if not ((named := _HOST.fullmatch(host)) and answers_to(named[1])):
            return "Malady does not answer to that host name. Use the link that it printed."
        if headers.get("origin") not in (None, site.public_origin if self._is_public else f"http://{host}"):
            return "Malady does not take requests from other sites."
        return None
