"""A real server on loopback, and a real browser to point at it."""

import json
import shutil
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import expect, sync_playwright

from malady import Campaign
from malady.web.server.listeners import listen
from malady.web.server.served_table import ServedTable
from malady.web.server.serving import Server
from malady.web.site import LOOPBACK, Site
from tests.support import MALADY

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


@contextmanager
def serving(path, *, port=0, lan=False, address=None):
    """The table for a campaign file. Whatever it is told about the LAN, it begins only on loopback."""
    socket = listen(port)
    table = ServedTable(Campaign(path), Site(socket.getsockname()[1], lan, address))
    with socket, Server(table, socket) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield table
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def started(path, *options, within=()):
    """The table in a process of its own, and what it printed."""
    command = [*within, *MALADY, "serve", "-c", path, "--port", "0", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def client(table, secret, *, public=False):
    port = table.site.public_port if public else table.site.port
    address, headers = f"http://{LOOPBACK}:{port}", {"Authorization": f"Bearer {secret}"}
    return httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=30)


def updates(client, path):
    """The HTML of each update, asked for as a page does."""
    seen = ""
    while True:
        if (response := client.get(path, params={"seen": seen}).raise_for_status()).status_code == 200:
            seen = response.json()["mark"]
            yield response.json()["html"]


def id_of(campaign, name):
    return campaign.status().creatures[name].id


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def player_link(table, who):
    return table.site.player_link(table.campaign.secret(who), LOOPBACK)


def chromium_path():
    # The shell is Chromium with no windows or tabs, and does the same in half the time.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path is None:
        raise RuntimeError("The web table's tests need `chromium-headless-shell` or `chromium` on PATH.")
    return path


@contextmanager
def chromium():
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=QUIET)
