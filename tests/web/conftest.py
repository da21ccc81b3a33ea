import httpx
import pytest

from malady import Campaign
from tests.web import hosting


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "westmarch.malady", seed=1)
    campaign.add("Mira", fort=7, hp=30, own_dice=True, con=3, endurance="5D")
    campaign.add("Tam", fort=4, hp=24, own_dice=True)
    campaign.add("Snake", hp=12, foe=True, venom="rattler")
    return campaign


@pytest.fixture
def table(campaign):
    with hosting.serving(campaign.path) as table:
        yield table


@pytest.fixture
def client(table):
    """Makes an HTTP client that holds a link's secret."""
    clients = []

    def holding(secret):
        clients.append(hosting.client(table, secret))
        return clients[-1]

    yield holding
    for each in clients:
        each.close()


@pytest.fixture
def gm(client, campaign) -> httpx.Client:
    return client(campaign.secret())


@pytest.fixture(scope="package")
def browser():
    with hosting.chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. A script error or a breach of the content policy fails the test."""
    contexts, faults = [], []

    def visit(link, device=hosting.DESKTOP, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(link)
        page.wait_for_selector("main:visible")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
