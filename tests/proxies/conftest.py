from tests.web.conftest import browser, campaign, visit  # noqa: F401
