"""Running the table under uvicorn."""

import uvicorn

from malady.web.app import create_app
from malady.web.table import Table

_GRACE_SECONDS = 3


def server_for(table: Table) -> uvicorn.Server:
    """Run it on a socket from `network.listen`. Ctrl-C closes the open streams and then raises KeyboardInterrupt."""
    config = uvicorn.Config(
        create_app(table),
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)
