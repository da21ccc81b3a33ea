"""What reaches a player's browser."""

import re
import socket
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from tests.web.hosting import PHONE, card, id_of, player_link, press, updates

# No other number on a player's page, in a header or in a script could be this DC.
DC = 731_731
GRAVE_BLOOM = f"""Gravebloom (disease) Saving Throw DC {DC} Fortitude; Onset 2 days;
Stage 1 carrier with no ill effect (3 days); Stage 2 carrier with no ill effect (3 days);
Stage 3 1d4 poison damage and sickened 2 (3 days)"""


@contextmanager
def wiretap(port):
    """A relay on loopback that keeps every byte sent back through it."""
    heard = []

    def pump(source, sink, kept):
        with suppress(OSError), source:
            while data := source.recv(65536):
                kept += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def relay(listener):
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                heard.append(bytearray())
                for ends in ((near, far, bytearray()), (far, near, heard[-1])):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=(listener,), daemon=True).start()
        yield listener.getsockname()[1], lambda: b"".join(map(bytes, heard)).lower()


def test_a_hidden_disease_is_in_no_byte_sent_to_its_player(table, campaign, visit):
    campaign.import_text(GRAVE_BLOOM)
    campaign.set_rules({"hidden_checks": "gm"})
    with wiretap(table.site.port) as (port, heard):
        screen = visit(table.gm_link)
        mira = visit(player_link(table, "Mira").replace(f":{table.site.port}/", f":{port}/"), PHONE)
        press(card(screen, "Mira"), "Afflict…")
        screen.get_by_label("Hidden from the player").check()
        screen.get_by_role("dialog").get_by_role("button", name=re.compile("^Gravebloom")).click()
        press(screen, "Crit fail")

        press(screen, "Rest, travel…")
        screen.get_by_label("How long").fill("6 days")
        press(screen, "Advance")
        expect(screen.locator(".check")).to_contain_text("Gravebloom")
        mira.reload()
        expect(mira.locator("#feelings")).to_contain_text("No symptoms")
        expect(mira.locator(".ask")).to_have_count(0)
        check = campaign.status().creatures["Mira"].pending.id
        refusal = mira.evaluate(
            """check => import("/static/js/link.js")
                .then(link => link.post("/play/roll", new URLSearchParams({check, value: 20})))
                .catch(error => error.message)""",
            check,
        )
        assert "no longer wanted" in refusal
        press(screen, "Fail")
        expect(mira.locator("#feelings")).to_contain_text("Sickened 2")

        assert b"sickened 2" in heard()
        for secret in ("gravebloom", str(DC), f"{DC:,}", "carrier", "stage 3", "next save", "3 days"):
            assert secret.encode() not in heard()

        press(card(screen, "Mira"), "Treat…")
        press(screen, "Reveal")
        expect(mira.locator("#ailments")).to_contain_text(f"Fortitude DC {DC}")
        assert b"gravebloom" in heard()


def test_a_player_is_sent_nothing_until_their_own_view_changes(campaign, gm, client):
    campaign.import_text(GRAVE_BLOOM)
    mira, player = id_of(campaign, "Mira"), client(campaign.secret("Mira"))
    seen, board = updates(player, "/play/live"), updates(gm, "/gm/live")
    assert "30" in next(seen)
    next(board)
    for command, fields in [
        ("expose", {"who": mira, "name": "gravebloom", "hidden": "on"}),
        ("advance", {"pace": "advance", "time": "3 days"}),
        ("damage", {"who": id_of(campaign, "Tam"), "amount": 3}),
        ("damage", {"who": mira, "amount": 11}),
    ]:
        revision = gm.post(f"/gm/do/{command}", data=fields).json()["revision"]
        next(html for html in board if f'data-revision="{revision}"' in html)
    assert "<b>19</b>" in next(seen)


def test_a_link_answers_only_the_check_that_its_page_shows(campaign, client):
    campaign.expose(["Mira", "Tam"], "ashlung")
    campaign.expose("Mira", "rattler")
    mira, tam = client(campaign.secret("Mira")), client(campaign.secret("Tam"))
    ticket = re.search(r'name="check" value="(\w+)"', next(updates(mira, "/play/live")))[1]
    answer = {"check": ticket, "value": 1, "who": id_of(campaign, "Mira"), "by": "critical success", "total": 99}

    assert tam.post("/play/roll", data=answer).status_code == 409
    for value in ("0", "21", "", "nine"):
        assert "from 1 to 20" in mira.post("/play/roll", data=answer | {"value": value}).text
    assert [mira.post("/play/roll", data=answer).status_code for _ in range(2)] == [200, 409]
    creatures = campaign.status().creatures
    assert creatures["Mira"].afflictions["Ashlung Dust"].stage == 2
    assert (creatures["Mira"].pending.against, creatures["Tam"].pending.against) == ("Rattler's Bleed", "Ashlung Dust")


def test_a_player_is_told_of_trouble_without_the_details(campaign, client):
    player = client(campaign.secret("Mira"))
    seen = updates(player, "/play/live")
    next(seen)
    campaign.remove("Mira")
    assert "has left the campaign" in next(seen)
    campaign.undo()
    assert "Mira" in next(seen)
    campaign.path.unlink()
    told = next(seen) + player.post("/play/roll").text
    assert "Tell your GM" in told
    assert "westmarch" not in told
