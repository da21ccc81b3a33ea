"""The built site, under a subpath of a plain file server. scripts/check-site builds it, and names it in MALADY_SITE."""

import os
import shutil

import pytest

from tests.site.hosting import Host
from tests.web.conftest import browser, visit  # noqa: F401


@pytest.fixture
def host(tmp_path):
    shutil.copytree(os.environ["MALADY_SITE"], tmp_path / "www" / "games" / "malady")
    with Host(tmp_path / "www", "games/malady") as host:
        yield host


@pytest.fixture
def fight(host, visit):  # noqa: F811
    """The sample fight, on a first visit."""
    page = visit(host.url)
    page.get_by_role("button", name="Try a sample fight").click()
    page.wait_for_selector(".check")
    return page
