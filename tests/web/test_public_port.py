"""The port that a tunnel or proxy is pointed at: what it serves, to whom, and how much."""

import re
import socket
import time
from contextlib import ExitStack, suppress

import httpx
import pytest

from malady.model import limits
from malady.web.server.listeners import listen
from tests.web import hosting
from tests.web.hosting import started, updates
from tests.web.test_safety import GM_ROUTES

URL = "https://games.example.test"


@pytest.fixture
def outside(table, gm):
    """Makes a client of the public port that holds a secret."""
    gm.post("/gm/reach", data={"reach": "internet", "url": URL, "port": 0}).raise_for_status()
    with ExitStack() as stack:
        yield lambda secret: stack.enter_context(hosting.client(table, secret, public=True))


@pytest.fixture
def connect(table, outside):
    with ExitStack() as stack:

        def connect(sent=""):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", table.site.public_port), 10))
            connection.sendall(sent.encode())
            return connection

        yield connect


def is_hung_up(connection):
    with suppress(ConnectionResetError):
        while connection.recv(65536):
            pass
    return True


def asking_for_news(secret, mark):
    return f"GET /play/live?seen={mark} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {secret}\r\n\r\n"


def ticket(player):
    return re.search(r'name="check" value="(\w+)"', next(updates(player, "/play/live")))[1]


def test_no_route_of_the_gms_exists_there(campaign, outside):
    before, gm = campaign.status(), outside(campaign.secret())
    gm.headers.update({"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Host": "localhost", "X-Original-URL": "/gm/live"})
    nothing = gm.get("/nothing")
    assert nothing.status_code == 404
    for route in ("/", "/gm/live", "/gm/progress", *GM_ROUTES, "//gm/live", "/%67m/live"):
        for response in (gm.request(method, f"{gm.base_url}{route}") for method in ("GET", "POST")):
            assert (response.status_code, response.text) == (404, nothing.text), route
    for route in ("/play/live", "/play/roll", "/play/%2e%2e/gm/live"):
        assert gm.get(route).status_code == gm.post(route).status_code == 401
    assert gm.get("/static/%2e%2e/gm/board.py").status_code == 404
    assert campaign.status() == before


def test_only_its_own_name_and_origin_are_answered_whatever_a_proxy_says(campaign, outside, gm):
    mira = outside(campaign.secret("Mira"))
    forwarded = {"X-Forwarded-Host": "games.example.test", "Forwarded": "host=games.example.test;proto=https"}
    for headers, status in [
        ({"Host": "games.example.test", "Origin": URL}, 200),
        ({"Origin": URL}, 200),
        ({"Host": "elsewhere.test", **forwarded}, 403),
        ({"Host": "games.example.test", "Origin": "http://games.example.test"}, 403),
        ({"Origin": "https://elsewhere.test", **forwarded}, 403),
    ]:
        assert mira.get("/play/live", headers=headers).status_code == status
    # A tunnel that is pointed at the wrong port opens nothing.
    assert gm.get("/", headers={"Host": "games.example.test"}).status_code == 403


def test_a_link_works_as_soon_as_it_is_made_and_until_it_is_revoked(campaign, outside):
    assert outside("wrong").get("/play/live").status_code == 401
    mira = outside(campaign.secret("Mira"))
    mark = mira.get("/play/live").json()["mark"]
    campaign.revoke("Mira")
    assert mira.get("/play/live", params={"seen": mark}).status_code == 401


def test_a_roll_that_is_sent_twice_counts_once_even_after_an_undo(campaign, outside):
    campaign.expose("Mira", "ashlung")
    campaign.expose("Mira", "rattler")
    mira = outside(campaign.secret("Mira"))
    roll = {"check": ticket(mira), "by": "malady", "roll": "first"}
    assert mira.post("/play/roll", data=roll).is_success
    for _ in range(2):
        revision = campaign.revision()
        assert mira.post("/play/roll", data=roll).is_success
        assert campaign.revision() == revision
        campaign.undo()


def test_a_wait_for_news_lasts_as_long_whatever_happens_in_secret(campaign, table, outside, monkeypatch):
    monkeypatch.setattr(limits, "LONG_POLL_SECONDS", 1)
    mira = outside(campaign.secret("Mira"))
    mark = mira.get("/play/live").json()["mark"]
    quiet = mira.get("/play/live", params={"seen": mark})
    campaign.set_stage("Tam", "rattler", 1)
    campaign.boost("Mira", 1, against="rattler", always=True)
    eventful = mira.get("/play/live", params={"seen": mark})
    for response in (quiet, eventful):
        del response.headers["date"]
        assert (response.status_code, response.headers) == (204, quiet.headers)
        assert response.elapsed.total_seconds() >= 1


def test_idle_and_slow_connections_are_closed(connect, monkeypatch):
    monkeypatch.setattr(limits, "PUBLIC_REQUEST_SECONDS", 0.2)
    unfinished = [
        "",
        "GET /play HTTP/1.1\r\nHo",
        "POST /play HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nx",
    ]
    assert all(map(is_hung_up, [*map(connect, unfinished)]))


def test_strangers_give_way_and_a_waiting_player_keeps_their_place(campaign, table, outside, connect, monkeypatch):
    monkeypatch.setattr(limits, "PUBLIC_REQUEST_SECONDS", 60)
    mira = outside(secret := campaign.secret("Mira"))
    mark = mira.get("/play/live").json()["mark"]
    waiting = connect(
        f"GET /play/live?seen={mark} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {secret}\r\n\r\n"
    )
    strangers = [connect("GET /pl") for _ in range(limits.STRANGERS + 50)]
    assert all(map(is_hung_up, strangers[:50]))
    campaign.expose("Mira", "ashlung")
    assert waiting.recv(12) == b"HTTP/1.1 200"
    assert outside("none").get("/play").is_success
    assert mira.post("/play/roll", data={"check": ticket(mira), "value": 20}).is_success


def test_a_request_is_small_and_a_link_has_only_so_many(campaign, outside, connect):
    mira = outside(secret := campaign.secret("Mira"))
    assert mira.post("/play/roll", data={"value": "1" * limits.PLAYER_BODY_BYTES}).status_code == 413
    assert is_hung_up(connect(f"GET /play HTTP/1.1\r\nX: {'x' * limits.PUBLIC_REQUEST_BYTES}"))
    mark = mira.get("/play/live").json()["mark"]
    for _ in range(limits.PLAYER_REQUESTS):
        connect(asking_for_news(secret, mark))
    assert outside(campaign.secret("Tam")).get("/play/live").is_success
    assert mira.get("/play/live").status_code == 429


@pytest.fixture
def _slow_queues(monkeypatch):
    for name in ("FILES_PER_SECOND", "PLAYER_REQUESTS_PER_SECOND"):
        monkeypatch.setattr(limits, name, 10)


@pytest.mark.usefixtures("_slow_queues")
@pytest.mark.parametrize("path", ["/play", "/play/live"])
def test_after_a_seconds_worth_requests_wait_their_turn(campaign, outside, path):
    mira, began = outside(campaign.secret("Mira")), time.monotonic()
    assert all(mira.get(path).is_success for _ in range(16))
    assert time.monotonic() - began >= 0.5


def test_it_opens_from_the_command_line_on_loopback_alone(campaign, cli):
    with started(campaign.path, "--public-url", f"{URL}/", "--public-port", "0") as (_, said):
        assert said["public_url"] == URL
        assert httpx.get(f"http://127.0.0.1:{said['public_port']}/play", trust_env=False).is_success
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", said["public_port"]))
        assert cli.json(f"link mira -c {campaign.path.name}")["link"] == f"{URL}/play#{campaign.secret('Mira')}"
        assert cli.json(f"link -c {campaign.path.name}")["link"] == said["link"]
    with listen(0) as taken:
        options = f"--port 0 --public-url {URL} --public-port {taken.getsockname()[1]}"
        assert "Choose another with --public-port" in cli.refusal(f"serve -c {campaign.path.name} {options}")
    assert "--public-url" in cli.refusal("serve --public-port 9000")
