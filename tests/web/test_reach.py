"""The Players panel chooses who can reach the table. No test here sends anything beyond loopback."""

import json
import os
import socket
import sys
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from malady import MaladyError
from malady.model import limits
from malady.web.server.listeners import listen
from malady.web.site import public_url
from tests.web import cloudflared, hosting
from tests.web.hosting import PHONE, player_link, press, started, updates


class StandIn:
    def __init__(self, pipe):
        self._pipe = pipe

    def tell(self, orders):
        self._pipe.write_text(orders)

    @property
    def started(self):
        return json.loads(self._pipe.with_suffix(".json").read_text())

    @property
    def is_running(self):
        return Path("/proc", str(self.started["id"])).exists()


@pytest.fixture
def stand_in(tmp_path, monkeypatch, browser):
    """It is all that is on PATH, so a real cloudflared cannot be run."""
    (folder := tmp_path / "bin").mkdir()
    (folder / "cloudflared").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{cloudflared.__file__}" "$@"\n')
    (folder / "cloudflared").chmod(0o700)
    os.mkfifo(folder / "orders")
    for name, value in {"PATH": folder, "STAND_IN": folder / "orders", "TUNNEL_TOKEN": "the GM's own"}.items():
        monkeypatch.setenv(name, str(value))
    return StandIn(folder / "orders")


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def starting_a_tunnel(table, visit):
    screen = visit(table.gm_link)
    screen.on("dialog", lambda question: question.accept())
    for button in ("Players", "The internet", "Start cloudflared"):
        press(screen, button)
    expect(screen.locator("#who-sees")).to_contain_text("Starting cloudflared")
    expect(screen.get_by_role("textbox", name="Mira’s link")).to_have_count(0)
    return screen


def test_a_tunnel_is_started_used_and_stopped(stand_in, table, campaign, visit, cli):
    screen = starting_a_tunnel(table, visit)
    stand_in.tell("create connect")
    link = f"{cloudflared.ADDRESS}/play#{campaign.secret('Mira')}"
    expect(screen.get_by_role("textbox", name="Mira’s link")).to_have_value(link)
    expect(screen.locator("#who-sees")).to_contain_text("Anyone in the world who has a player’s link")
    assert cli.json(f"link mira -c {campaign.path.name}")["link"] == link
    port = table.site.public_port
    assert stand_in.started["arguments"][-2:] == ["--url", f"http://127.0.0.1:{port}"]
    assert stand_in.started["token"] is None

    with hosting.client(table, campaign.secret("Mira"), public=True) as mira:
        mira.headers["Host"] = cloudflared.ADDRESS.removeprefix("https://")
        assert "No symptoms" in next(updates(mira, "/play/live"))
        expect(screen.get_by_role("form", name="Mira").locator(".tag")).to_have_text("Connected")
        press(screen, "This computer")
        expect(screen.locator("#who-sees")).to_contain_text("Only this computer")
        with pytest.raises(httpx.TransportError):
            mira.get("/play/live")
    assert (stand_in.is_running, is_open(port)) == (False, False)


@pytest.mark.parametrize(
    ("orders", "said"),
    [("fail", "could not connect. It said: “failed to request quick Tunnel"), ("create drop", "within 3 seconds")],
)
def test_the_page_says_if_it_fails_or_hangs(stand_in, table, visit, monkeypatch, orders, said):
    monkeypatch.setattr(limits, "TUNNEL_SECONDS", 3)
    screen = starting_a_tunnel(table, visit)
    port = table.site.public_port
    stand_in.tell(orders)
    expect(screen.locator("#reach-trouble")).to_contain_text(said)
    expect(screen.get_by_role("textbox", name="Mira’s link")).to_have_value(player_link(table, "Mira"))
    assert table.site.public_url is None
    assert (stand_in.is_running, is_open(port)) == (False, False)


def test_the_board_says_if_it_drops_or_dies_mid_game(stand_in, table, visit):
    screen = starting_a_tunnel(table, visit)
    press(screen, "Close")
    stand_in.tell("create connect drop")
    expect(screen.locator("#trouble")).to_contain_text("is trying again")
    stand_in.tell("connect")
    expect(screen.locator("#trouble")).to_have_count(0)
    stand_in.tell("die")
    expect(screen.locator("#trouble p")).to_have_text("cloudflared has stopped, so the players are cut off.")
    for button in ("Players…", "The internet", "Start cloudflared"):
        press(screen, button)
    stand_in.tell("create connect")
    expect(screen.locator("#who-sees")).to_contain_text("so can Cloudflare")
    expect(screen.locator("#trouble")).to_have_count(0)


def test_the_tunnel_stops_with_the_table(stand_in, campaign):
    with started(campaign.path) as (process, said):
        address, secret = said["link"].split("#")
        asked = {"data": {"reach": "internet", "tunnel": "on"}, "headers": {"Authorization": f"Bearer {secret}"}}
        assert httpx.post(f"{address}gm/reach", **asked, trust_env=False).is_success
        stand_in.tell("create connect")
        process.terminate()
        assert process.communicate(timeout=30) == ("", "")
    assert not stand_in.is_running


def test_an_address_is_typed_and_a_bad_one_changes_nothing(table, campaign, visit, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    screen = visit(table.gm_link)
    press(screen, "Players")
    press(screen, "The internet")
    expect(screen.locator("#no-tunnel")).to_contain_text("install Cloudflare’s free cloudflared")
    address, port = screen.get_by_label("the address of your own"), screen.get_by_label("Its port here")
    with listen(0) as taken:
        port.fill(str(taken.getsockname()[1]))
        for typed, refusal in {"http://example.test": "Give an https address", "example.test": "is in use"}.items():
            address.fill(typed)
            press(screen, "Use this address")
            expect(screen.locator("#error")).to_contain_text(refusal)
            assert table.site.reach == "computer"
    press(screen, "Use this address")
    link = f"https://example.test/play#{campaign.secret('Mira')}"
    expect(screen.get_by_role("textbox", name="Mira’s link")).to_have_value(link)
    expect(screen.locator("#who-sees")).to_contain_text(f"http://127.0.0.1:{table.site.public_port}")


def test_it_shows_who_is_connected(table, visit):
    screen = visit(table.gm_link)
    press(screen, "Players")
    mira = visit(player_link(table, "Mira"), PHONE)
    expect(screen.locator(".invitations .tag")).to_have_text(["Connected", "Not connected"])
    mira.close()
    expect(screen.locator(".invitations .tag")).to_have_text(["Not connected"] * 2)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" Games.Example.org/ ", "https://games.example.org"),
        ("HTTPS://example.org:443/malady/play#secret", "https://example.org/malady"),
        ("laptop.tail1234.ts.net:8443", "https://laptop.tail1234.ts.net:8443"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://localhost:8080", "http://localhost:8080"),
    ],
)
def test_an_address_is_written_as_a_browser_would(typed, url):
    assert public_url(typed) == url


@pytest.mark.parametrize("typed", ["", "https://", "a b", "ftp://a.org", "a.org:x", "me@a.org", "a..org", "a.org/<b>"])
def test_anything_else_is_refused(typed):
    with pytest.raises(MaladyError, match="not a web address"):
        public_url(typed)
