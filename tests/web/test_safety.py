"""Who may ask, from where, and how much."""

from ipaddress import IPv4Address

import ifaddr
import pytest

from malady import Campaign
from malady.model import limits
from malady.web import site
from malady.web.gm import COMMANDS, DOWNLOADS, PANELS
from tests.reading.printing import LEFT, column, pdf
from tests.web import hosting

GM_ROUTES = [
    "/gm/reach",
    "/gm/restore",
    *(f"/gm/do/{name}" for name in COMMANDS),
    *(f"/gm/show/{name}" for name in PANELS),
    *(f"/gm/download/{name}" for name in DOWNLOADS),
]


def test_only_the_gms_secret_opens_the_gms_routes(campaign, client):
    revoked = campaign.secret()
    campaign.revoke()
    before = campaign.status()
    for secret in ("wrong", revoked, campaign.secret("Mira")):
        stranger = client(secret)
        assert stranger.get("/gm/live").status_code == 401
        assert {stranger.post(route).status_code for route in GM_ROUTES} == {401}
    assert client(campaign.secret()).get("/play/live").status_code == 401
    assert campaign.status() == before


def test_the_open_pages_hold_nothing_of_the_campaign(client):
    for path in ("/", "/play"):
        response = client("wrong").get(path)
        assert "Mira" not in response.text
        assert "westmarch" not in response.text
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["Cache-Control"] == "no-store"


def test_starting_a_campaign_needs_the_secret_which_then_lasts(tmp_path):
    path = tmp_path / "new.malady"
    with hosting.serving(path) as table, hosting.client(table, "wrong") as stranger:
        assert stranger.post("/gm/do/create", data={"preset": "pf2e"}).status_code == 401
        assert not path.exists()
        with hosting.client(table, table.gm_link.partition("#")[2]) as gm:
            assert gm.post("/gm/do/create", data={"preset": "pf2e"}).is_success
            assert "already exists" in gm.post("/gm/do/create", data={"preset": "default"}).text
    assert table.gm_link.endswith(f"#{Campaign(path).secret()}")
    assert Campaign(path).rules().preset == "pf2e"


@pytest.mark.parametrize(
    ("lan", "allowed", "refused"),
    [
        (False, ["localhost:1", "127.0.0.1"], ["192.168.1.20", "laptop.local", "127.0.0.1.example", "localhost@x"]),
        (True, ["localhost", "192.168.1.20:8470", "Laptop.local"], ["rebound.example", "192.168.1.20.example"]),
    ],
)
def test_other_host_names_are_refused(campaign, lan, allowed, refused):
    with (
        hosting.serving(campaign.path, lan=lan, address="laptop.local" if lan else None) as table,
        hosting.client(table, campaign.secret()) as gm,
    ):
        statuses = {host: gm.post("/gm/show/log", headers={"Host": host}).status_code for host in allowed + refused}
    assert statuses == dict.fromkeys(allowed, 200) | dict.fromkeys(refused, 403)


def test_other_origins_are_refused(table, campaign, gm):
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{table.site.port + 1}"):
        assert gm.post("/gm/do/undo", headers={"Origin": origin}).status_code == 403
    assert "Snake" in campaign.status().creatures
    assert gm.post("/gm/do/undo", headers={"Origin": f"http://127.0.0.1:{table.site.port}"}).is_success


@pytest.fixture
def _small_gm_bodies(monkeypatch):
    monkeypatch.setattr(limits, "GM_BODY_BYTES", 100_000)


@pytest.mark.usefixtures("_small_gm_bodies")
@pytest.mark.parametrize("chunked", [False, True])
def test_bodies_are_limited(campaign, client, chunked):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    caps = {("Mira", "/play/roll"): limits.PLAYER_BODY_BYTES, (None, "/gm/do/import_text"): limits.GM_BODY_BYTES}
    for (who, path), limit in caps.items():
        body = (b"text=" + b"x" * (limit // 2) + b"&") * 2
        response = client(campaign.secret(who)).post(path, content=iter([body]) if chunked else body, headers=form)
        assert response.status_code == 413


def test_a_pdf_may_be_larger_than_any_text(gm):
    page = column(LEFT, 72, ["Blight (disease) Saving Throw DC 15 Fortitude;", "Stage 1 sickened 1 (1 day)"])
    illustrated = pdf(page, catalog=f"/Art ({'x' * 2 * limits.FILE_BYTES})")
    assert "sickened 1" in gm.post("/gm/show/understood", files={"files": ("Blights.pdf", illustrated)}).text


def test_a_stale_page_is_refused(campaign, gm):
    campaign.expose("Mira", "ashlung")
    campaign.expose("Mira", "rattler")
    status = campaign.status()
    mira = status.creatures["Mira"]
    for command, fields in [
        ("damage", {"who": mira.id, "amount": 3, "version": status.version}),
        ("roll", {"who": mira.id, "check": mira.pending.id, "by": "success"}),
    ]:
        assert [gm.post(f"/gm/do/{command}", data=fields).status_code for _ in range(2)] == [200, 409]
    mira = campaign.status().creatures["Mira"]
    assert (mira.hp, mira.pending.against) == (27, "Rattler's Bleed")


def test_links_name_an_address_that_phones_can_use(monkeypatch):
    assert not any(IPv4Address(address).is_loopback for address in site.lan_addresses())
    interfaces = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.7", "192.168.1.20"]
    adapters = [ifaddr.Adapter("card", "card", [ifaddr.IP(address, 24, "card") for address in interfaces])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert site.Site(80, lan=True).addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]
    assert site.Site(80).addresses() == ["127.0.0.1"]
