"""`malady serve` and `malady link`, as processes."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from malady.cli import invoke
from malady.web import network
from tests.web.hosting import updates


@contextmanager
def started(path, *options):
    command = [sys.executable, "-m", "malady", "serve", "-c", path, "--port", "0", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


@pytest.mark.parametrize("options", [[], ["--lan"]])
def test_ctrl_c_stops_it_quietly_with_a_stream_open(campaign, options):
    with started(campaign.path, *options) as (process, said):
        address, secret = said["link"].split("#")
        assert address == f"http://127.0.0.1:{said['port']}/"
        headers = {"Authorization": f"Bearer {secret}"}
        with httpx.stream("GET", f"{address}gm/stream", headers=headers, trust_env=False, timeout=30) as response:
            seen = updates(response)
            assert "Mira" in next(seen)
            process.send_signal(signal.SIGINT)
            assert list(seen) == []
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(campaign, capsys):
    with network.listen(0, lan=False) as taken:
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


def test_other_commands_do_not_load_the_web_table():
    probe = "import sys, malady.cli; print([name for name in ('malady.web', 'starlette') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "[]"
