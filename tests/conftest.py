import pytest
from hypothesis import HealthCheck, settings

from malady import Campaign
from tests.support import CommandLine

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def campaign(tmp_path):
    return Campaign.create(tmp_path / "campaign.malady", seed=1)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """The command line, run in this process in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MALADY_CAMPAIGN", raising=False)
    return CommandLine(capsys)
