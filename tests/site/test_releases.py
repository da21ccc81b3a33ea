"""Working offline, being installed, and taking a new release."""

import re
import shutil

from playwright.sync_api import expect

from scripts.site import build
from tests.site.hosting import PDF, drop, kept_for_offline
from tests.web.hosting import card, press


def uses_its_heavy_parts(page):
    press(card(page, "Oda"), "Forecast")
    expect(page.locator("dialog th").first).to_be_visible()
    press(page, "Close")
    drop(page, {"book.pdf": PDF})
    expect(page.locator("#understood")).to_contain_text("Marsh Blight")
    press(page, "Close")


def test_after_one_visit_all_of_it_works_offline(fight, host):
    kept_for_offline(fight)
    host.stop()
    fight.context.new_cdp_session(fight).send("Network.clearBrowserCache")
    uses_its_heavy_parts(fight)
    later = fight.context.new_page()
    later.goto(host.url)
    uses_its_heavy_parts(later)


def test_it_has_what_a_browser_needs_to_install_it(fight, host):
    found = fight.context.new_cdp_session(fight).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], host.url)
    assert fight.request.get(found["manifest"]["icons"][0]["url"]).ok


def test_a_new_release_is_taken_whole_and_an_open_page_keeps_its_own(fight, host, tmp_path):
    def release_of(page):
        expect(card(page, "Mira")).to_be_visible()
        return page.evaluate("document.baseURI").split("/")[-2]

    def another_tab():
        (tab := fight.context.new_page()).goto(host.url)
        return tab

    kept_for_offline(fight)
    old = release_of(fight)
    built = shutil.copytree(host.folder / old, tmp_path / "next", ignore=shutil.ignore_patterns("page.htm"))
    (built / "licences.txt").write_text("Changed.")
    build.publish(built, host.folder)
    [new] = [each.name for each in host.folder.glob("release-*")]
    looking = "async () => (await navigator.serviceWorker.ready).update().catch(() => {})"

    # One that has not all arrived is not used.
    (host.folder / new / "parts").rename(tmp_path / "late")
    fight.evaluate(looking)
    assert release_of(another_tab()) == old
    (tmp_path / "late").rename(host.folder / new / "parts")

    fight.evaluate("() => void navigator.serviceWorker.addEventListener('controllerchange', () => (window.isNew = 1))")
    fight.evaluate(looking)
    fight.wait_for_function("() => window.isNew")
    host.stop()
    assert release_of(another_tab()) == new != old
    uses_its_heavy_parts(fight)


def test_a_part_that_cannot_be_fetched_is_named_as_the_trouble(host, visit):
    page = visit(host.url, service_workers="block")
    press(page, "Try a sample fight")
    page.wait_for_selector(".check")
    next(host.folder.glob("*/parts/pypdfium2.zip")).unlink()
    drop(page, {"book.pdf": PDF})
    expect(page.locator("#understood")).to_contain_text("could not be fetched")
    next(host.folder.glob("*/pyodide/*.wasm")).unlink()
    expect(visit(host.url).get_by_role("alert")).to_contain_text("Check your connection")


def test_every_part_has_its_licence(host):
    [release] = host.folder.glob("release-*")
    titles = re.findall("(?m)^={80}\n(.+)", (release / "licences.txt").read_text("utf-8-sig").lower())
    for name in {part.stem for part in (release / "parts").iterdir()} - {"malady"} | {"pyodide", "python", "notice"}:
        assert any(title.startswith(name) for title in titles), name
