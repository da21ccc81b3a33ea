"""Closed tabs, second tabs, full storage and real files."""

import contextlib
import random
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from malady import Campaign
from tests.site.hosting import POST, open_file, post, saved_copy
from tests.web.hosting import DESKTOP, card, press

HURTING = f"""async () => {{
    for (;;) {{
        await ({POST})(["gm/do/damage", {{ who: 1, amount: 1 }}]);
        console.log("done");
    }}
}}"""


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    tab.wait_for_selector("#screen")
    return tab


def test_closed_at_30_random_moments_it_has_every_command_that_was_reported_done(host, visit, campaign, tmp_path):
    campaign.add("Ox", hp=100_000)
    page, dice, taken = visit(host.url), random.Random(1), 0
    open_file(page, campaign.path)
    context = page.context
    for _ in range(30):
        reported = []
        page.on("console", lambda line, reported=reported: line.text == "done" and reported.append(line))
        # However slow the machine is, commands are under way before the tab closes.
        with page.expect_console_message(lambda line: line.text == "done"):
            page.evaluate(f"() => void ({HURTING})()")
        page.wait_for_timeout(dice.uniform(0, 400))
        page.close()
        page = context.new_page()
        page.goto(host.url)
        before, taken = taken, 100_000 - int(card(page, "Ox").locator(".hp b").inner_text().replace(",", ""))
        assert taken >= before + len(reported)
    copy = saved_copy(page, tmp_path)
    assert taken == copy.status().creatures["Ox"].damage >= 30
    copy.undo(taken)
    assert copy.status().creatures["Ox"].damage == 0


def test_two_tabs_follow_each_other_and_overwrite_nothing(fight, tmp_path):
    tabs = [fight, another_tab(fight)]
    post(fight, "gm/do/damage", who="1", amount="4")
    expect(card(tabs[1], "Mira").locator(".hp")).to_contain_text("40/44")
    racing = f"""async (who) => {{
        let done = 0;
        const hurt = () => ({POST})(["gm/do/damage", {{ who, amount: 1 }}]);
        for (let n = 0; n < 25; n++) await hurt().then(() => done++, (error) => (window.refusal = error.message));
        return done;
    }}"""
    for who, tab in enumerate(tabs, 1):
        tab.evaluate(f"() => void (window.race = ({racing})({who}))")
    done = [tab.evaluate("race") for tab in tabs]
    creatures = saved_copy(fight, tmp_path).status().creatures
    assert [creatures["Mira"].damage - 4, creatures["Tam"].damage] == done
    assert "Another tab has just changed" in "".join(tab.evaluate("window.refusal ?? ''") for tab in tabs)


def test_several_campaigns_are_kept_renamed_and_deleted(fight):
    fight.on("dialog", lambda question: question.accept())
    fight.locator("#campaigns").click()
    press(fight, "Start or open one…")
    expect(fight.locator("#stored")).to_contain_text("Sample fight")
    fight.get_by_role("button", name="Toxins").first.click()
    fight.locator("#campaigns").click()
    fight.get_by_role("dialog").get_by_label("Name").fill('../Fens: "<b>"')
    press(fight, "Rename")
    expect(fight.locator("#masthead h1 span")).to_have_text("Fens b")
    press(fight, "Sample fight")
    expect(card(fight, "Mira")).to_be_visible()
    fight.locator("#campaigns").click()
    press(fight.locator("#deleting"), "Delete")
    expect(fight.locator("#stored .link")).to_have_text(["Fens b"])


def test_full_storage_is_a_clear_error_and_changes_nothing(fight, host, tmp_path):
    before, origin = saved_copy(fight, tmp_path).status(), "/".join(host.url.split("/")[:3])
    session = fight.context.new_cdp_session(fight)
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium looks at the quota again only when it has used what it last saw to be free, or after half a minute.
    fight.wait_for_timeout(31_000)
    press(fight.locator(".check"), "Fail")
    expect(fight.locator("#error")).to_contain_text("storage is full, so nothing has changed")
    assert saved_copy(fight, tmp_path).status() == before
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    press(fight.locator(".check"), "Fail")
    expect(card(fight, "Tam")).to_contain_text("Rattler")


@pytest.mark.parametrize("refused", ["localStorage", "indexedDB"])
def test_refused_storage_is_a_clear_error(host, browser, refused):
    throwing = "{ get() { throw new DOMException('', 'SecurityError'); } }"
    refusing = f"Object.defineProperty(self, '{refused}', {throwing});"
    [script] = host.folder.glob(f"*/static/js/in_browser/{'page' if refused == 'localStorage' else 'storage'}.js")
    script.write_text(refusing + script.read_text(encoding="utf-8"), encoding="utf-8")
    with browser.new_context(**DESKTOP) as context:
        page = context.new_page()
        page.goto(host.url)
        expect(page.get_by_role("alert")).to_contain_text("Allow this site’s data")


def test_a_copy_is_asked_for_once_there_is_much_to_lose(fight):
    for _ in range(24):
        post(fight, "gm/do/damage", who="1", amount="1")
    with fight.expect_download():
        press(fight.locator("#uncopied"), "Save a copy")
    expect(fight.locator("#uncopied")).to_have_count(0)


def test_a_real_file_is_kept_up_to_date_until_something_else_writes_to_it(fight, tmp_path):
    def in_the_file():
        data = fight.evaluate("async () => [...new Uint8Array(await (await handle.getFile()).arrayBuffer())]")
        Path(tmp_path, "real.malady").write_bytes(bytes(data))
        return Campaign(tmp_path / "real.malady")

    # No test can work the browser's own dialog, so the file is one of the site's.
    fight.evaluate("""async () => {
        window.handle = await (await navigator.storage.getDirectory()).getFileHandle("Fens.malady", { create: true });
        window.showSaveFilePicker = async () => handle;
    }""")
    fight.locator("#campaigns").click()
    press(fight, "Keep it in a file…")
    expect(fight.locator("#campaigns")).to_contain_text("Kept in Fens.malady")
    post(fight, "gm/do/damage", who="1", amount="4")
    for _ in range(100):
        with contextlib.suppress(Error):
            if in_the_file().status().creatures["Mira"].hp == 40:
                break
        fight.wait_for_timeout(100)
    assert in_the_file().status().creatures["Mira"].hp == 40

    fight.evaluate("""async () => {
        const [same, stream] = [await (await handle.getFile()).arrayBuffer(), await handle.createWritable()];
        await stream.write(same);
        await stream.close();
    }""")
    post(fight, "gm/do/damage", who="1", amount="4")
    expect(fight.locator("#unkept")).to_contain_text("Fens.malady has been changed elsewhere")
    assert in_the_file().status().creatures["Mira"].hp == 40
