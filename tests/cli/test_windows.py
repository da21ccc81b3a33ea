"""What is different on Windows: backslashes in paths, and pipes that are not UTF-8."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import MALADY, TALLY


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r"packs\venom.txt", r"packs\venom.txt"),
        (r"\\nas\games\venom.txt  # from the attic", r"\\nas\games\venom.txt"),
        (r'"my packs\venom.txt"', r"my packs\venom.txt"),
        (r"'my packs\venom.txt'", r"my packs\venom.txt"),
        (r"Tam\'s\ venom.txt", "Tam's venom.txt"),
    ],
)
def test_a_backslash_in_a_script_escapes_only_a_space_or_a_quote(cli, written, path):
    Path(path).write_text(TALLY, encoding="utf-8")
    Path("script").write_text(f"new\nimport {written}\n", encoding="utf-8")
    assert "Tally" in cli("run script")


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
def test_bars_and_marks_print_plainly_in_a_narrow_encoding(tmp_path, encoding):
    def printed(*arguments):
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.check_output([*MALADY, *arguments], cwd=tmp_path, env=environment, encoding=encoding)

    odds, demo = printed("odds", "rattler", "--fort", "7"), printed("demo")
    assert ("####" if encoding == "cp1252" else "████") in odds
    assert "> Mira" in demo
    assert "\\" not in odds + demo
