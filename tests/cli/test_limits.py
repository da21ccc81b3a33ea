"""The worst inputs, each in a process capped at 1 GB and a minute of processor time."""

import resource
import subprocess
from pathlib import Path

import pytest

from tests.support import MALADY


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def capped(*arguments, paste=b""):
    done = subprocess.run([*MALADY, *arguments], input=paste, capture_output=True, preexec_fn=cap, check=False)
    assert b"Traceback" not in done.stderr
    return done.returncode, (done.stdout + done.stderr).decode()


def test_a_century_in_a5_air_stops_short(cli):
    cli("new", "add Mira", "enter Mira A5")
    status, printed = capped("advance", "100 years")
    assert (status, "at most 100,000 checks" in printed) == (0, True)
    assert 0 < cli.json("status")["clock"] < 7 * 86400


@pytest.mark.parametrize(
    ("paste", "cause"),
    [
        (lambda: b"Flood (poison) DC 15 Fortitude; Stage 1 1000000d6 poison damage (1 round)", "1,000"),
        (lambda: b"Stage 1 " * 12_500_000, "MB"),
        (lambda: b'{"a":' * 200_000 + b"1" + b"}" * 200_000, "64"),
    ],
    ids=["a million dice", "a 100 MB paste", "deeply nested JSON"],
)
def test_input_past_a_limit_is_refused_and_changes_nothing(cli, paste, cause):
    cli("new")
    before = Path("campaign.malady").read_bytes()
    status, printed = capped("import", "-", paste=paste())
    assert (status, cause in printed) == (1, True), printed
    assert Path("campaign.malady").read_bytes() == before
