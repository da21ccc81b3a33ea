"""`malady serve` and `malady link`, as processes."""

import json
import mimetypes
import os
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest
from playwright.sync_api import expect

from malady.cli.app import invoke
from malady.web.server.listeners import listen
from tests.support import MALADY
from tests.web.hosting import card, serving, started


@pytest.mark.parametrize("options", [[], ["--lan"]])
def test_ctrl_c_stops_it_quietly_while_a_page_waits(campaign, options):
    with started(campaign.path, *options) as (process, said):
        address, secret = said["link"].split("#")
        assert address == f"http://127.0.0.1:{said['port']}/"
        with closing(HTTPConnection("127.0.0.1", said["port"], timeout=10)) as page:
            headers = {"Authorization": f"Bearer {secret}"}
            page.request("GET", "/gm/live", headers=headers)
            shown = json.load(page.getresponse())
            assert "Mira" in shown["html"]
            page.request("GET", f"/gm/live?seen={shown['mark']}", headers=headers)
            assert httpx.get(address, trust_env=False).is_success  # By now the first has been read.
            process.send_signal(signal.SIGINT)
            assert page.getresponse().status == 204
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(campaign, capsys):
    with listen(0) as taken:
        address, port = taken.getsockname()
        assert invoke(["serve", "-c", str(campaign.path), "--port", str(port)]) == 1
    assert address == "127.0.0.1"
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_a_file_that_is_not_a_campaign_is_refused_at_once(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("The butler did it.")
    assert invoke(["serve", "-c", str(tmp_path / "notes.txt"), "--port", "0"]) == 1
    assert "is not a Malady campaign" in capsys.readouterr().err


def test_links_are_printed_and_revoked(campaign, capsys):
    def link(*arguments):
        assert invoke(["link", *arguments, "-c", str(campaign.path), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["link"].split("#")

    assert link() == ["http://127.0.0.1:8470/", campaign.secret()]
    address, old = link("mira", "--address", "laptop.local", "--port", "9000")
    assert address == "http://laptop.local:9000/play"
    _, new = link("mira", "--revoke")
    assert (campaign.holder_of(old), new) == (None, campaign.secret("Mira"))


def test_a_link_leads_to_the_table_while_it_is_running(campaign, cli):
    def link(whose):
        return cli.json(f"link {whose} -c {campaign.path.name}")["link"].partition("#")[0]

    with started(campaign.path, "--lan", "--address", "laptop.local") as (process, said):
        assert link("mira") == f"http://laptop.local:{said['port']}/play"
        assert link("") == f"http://127.0.0.1:{said['port']}/"
        process.terminate()
        process.wait()
    assert list(campaign.path.parent.iterdir()) == [campaign.path]
    with started(campaign.path):
        pass  # Killed, so it cannot tidy up.
    assert link("mira") == "http://127.0.0.1:8470/play"


def test_the_browser_is_opened_with_no_secret_in_its_arguments(campaign, tmp_path, visit):
    heard, browser = tmp_path / "arguments", tmp_path / "browser"
    os.mkfifo(heard)
    browser.write_text(f'#!/bin/sh\necho "$@" > "{heard}"\n')
    browser.chmod(0o700)
    keyboard, terminal = os.openpty()
    command = [*MALADY, "serve", "-c", campaign.path, "--port", "0"]
    with subprocess.Popen(command, stdout=terminal, env=os.environ | {"BROWSER": str(browser)}) as process:
        try:
            arguments = heard.read_text().strip()
            [page] = tmp_path.glob("*.html")
            assert arguments == page.as_uri()
            assert campaign.secret() not in arguments
            assert page.stat().st_mode & 0o077 == 0
            expect(card(visit(arguments), "Mira")).to_be_visible()
        finally:
            process.terminate()
    os.close(keyboard)
    os.close(terminal)
    assert not page.exists()


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(campaign, visit):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    with serving(campaign.path) as table:
        screen = visit(table.gm_link)
        expect(card(screen, "Mira")).to_have_css("display", "flex")


def test_other_commands_do_not_load_the_web_table():
    probe = "import sys, malady.cli; print([name for name in ('malady.web', 'starlette') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"
