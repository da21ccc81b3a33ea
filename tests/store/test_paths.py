"""A campaign opens wherever it is kept."""

import sys
from pathlib import Path

import pytest

from malady import Campaign


@pytest.mark.parametrize("folder", ["what#1", "100% safe", "Maël's games"])
def test_signs_that_mean_something_in_a_url_are_only_a_name(tmp_path, folder):
    path = tmp_path / folder / "table.malady"
    path.parent.mkdir()
    Campaign.create(path).add("Mira")
    assert [*Campaign(path).status().creatures] == ["Mira"]
    assert [each.name for each in tmp_path.iterdir()] == [folder]


@pytest.mark.skipif(sys.platform == "win32", reason="There it would name a real server.")
def test_a_path_shaped_like_a_network_shares_opens(tmp_path):
    path = Path(f"/{tmp_path}/table.malady")
    assert str(path).startswith("//")
    Campaign.create(path).add("Mira")
    assert [*Campaign(path).status().creatures] == ["Mira"]
