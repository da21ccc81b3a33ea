"""The site's first download, its return visit and its rolls. Give it a folder that scripts/build-site has made."""

import gzip
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from measure import report, side_by_side
from playwright.sync_api import Page
from web import started

from malady import Campaign

sys.path.insert(0, str(Path(__file__).parent.parent))
from scripts.site.build import PYODIDE
from tests.site.hosting import Host, kept_for_offline, open_file
from tests.web.hosting import DESKTOP, chromium

COMMANDS, ROLLS = 5_000, 15
BARE = "import { loadPyodide } from './pyodide.mjs'; loadPyodide().then(() => postMessage(''));"
ROLLING = """() => new Promise((resolve) => {
    const start = performance.now();
    addEventListener("updated", () => resolve(performance.now() - start), { once: true });
    document.querySelector(".check").requestSubmit(document.querySelector(".check [value=malady]"));
})"""


def fight(path: Path, commands: int) -> Campaign:
    """Four heroes and four foes after this many commands, with saves waiting."""
    campaign = Campaign.create(path, seed=1)
    campaign.add("Hero", count=4, fort=7, hp=100_000, own_dice=True)
    campaign.add("Snake", count=4, hp=100_000, foe=True, venom="rattler")
    for number in range(commands // 2):
        campaign.expose(f"Snake {number % 4 + 1}", "rattler")
        campaign.advance("1 round")
    for _ in range(ROLLS // 4 + 1):
        campaign.expose("party", "ashlung")
    return campaign


def rolls(*pages: Page) -> list[float]:
    """The median time from sending a roll to showing it, on each page in turn."""
    times = [[page.evaluate(ROLLING), page.wait_for_timeout(150)][0] for _ in range(ROLLS) for page in pages]
    return [statistics.median(times[place :: len(pages)]) for place in range(len(pages))]


def main(site: Path, folder: Path, stack: ExitStack) -> None:
    shutil.copytree(site, folder / "malady")
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, PYODIDE], check=True)
    (folder / "node_modules/pyodide/bare.js").write_text(BARE)
    host, browser = stack.enter_context(Host(folder, "malady")), stack.enter_context(chromium())

    first = browser.new_context(**DESKTOP, service_workers="block").new_page()
    first.goto(host.url)
    first.wait_for_selector("#welcome")
    files = {folder / path[1:] for path, _ in host.asked} | {host.folder / "index.html"}
    sent = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    report("Megabytes before the first screen, compressed", sent / 1e6, at_most=15)
    first.close()

    for commands in (0, COMMANDS):
        campaign = fight(folder / f"{commands}.malady", commands)
        context = browser.new_context(**DESKTOP)
        page, served, bare = (context.new_page() for _ in range(3))
        page.goto(host.url)
        open_file(page, campaign.path)
        kept_for_offline(page)

        def start_bare(bare: Page = bare) -> None:
            bare.goto(f"{host.url}../node_modules/pyodide/")
            bare.evaluate("new Promise((resolve) => (new Worker('bare.js', { type: 'module' }).onmessage = resolve))")

        def come_back(page: Page = page) -> None:
            page.reload()
            page.evaluate("new Promise((resolve) => addEventListener('updated', resolve))")

        pyodide, visit = side_by_side(start_bare, come_back, runs=3)
        report(f"A return visit after {commands:,} commands, against a bare Pyodide start", visit / pyodide, at_most=2)
        served.goto(started(campaign, stack)[1]["link"])
        served.wait_for_selector(".check")
        installed, in_browser = rolls(served, page)
        report(f"A roll after {commands:,} commands, against the local server", in_browser / installed, at_most=5)
        context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        main(Path(sys.argv[1]), Path(scratch), stack)
