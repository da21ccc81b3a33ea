"""A real server on loopback, and a real browser to point at it."""

import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from malady import Campaign
from malady.web import network
from malady.web.server import server_for
from malady.web.table import Table

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


@contextmanager
def serving(path, *, port=0, lan=False, address=None):
    """The table for a campaign file. Whatever it is told about the LAN, it listens only on loopback."""
    with network.listen(port, lan=False) as socket:
        table = Table(Campaign(path), network.Site(socket.getsockname()[1], lan, address))
        server = server_for(table)
        server.config.timeout_graceful_shutdown = 0.1
        thread = threading.Thread(target=server.run, args=([socket],))
        thread.start()
        try:
            yield table
        finally:
            server.should_exit = True
            thread.join()


def player_link(table, who):
    return table.site.player_link(table.campaign.secret(who), network.LOOPBACK)


@contextmanager
def chromium():
    path = shutil.which("chromium")
    if path is None:
        raise RuntimeError("The web table's tests need `chromium` on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)
