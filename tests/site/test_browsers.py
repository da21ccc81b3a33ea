"""The first quarter of an hour, in each browser."""

from tests.browsers.conftest import window  # noqa: F401
from tests.browsers.window import ENTER
from tests.site.hosting import DROP, PDF, encoded
from tests.web.test_first_bite import MONSTER, character


def test_a_game_is_started_filled_played_and_found_again(window, host):  # noqa: F811
    window.driver.set_window_rect(width=1440, height=1000)
    window.go(host.url)
    window.press("Pathfinder 2e")
    window.see("#first-steps")
    files = {"Brunna.json": character("Brunna", "Barbarian").encode(), "lurker.html": MONSTER.encode(), "book.pdf": PDF}
    window.run(f"({DROP})(arguments[0])", encoded(files))
    window.see("#understood", "Marsh Blight")
    window.press("Save all", "dialog")
    window.press("Add to the board", "dialog")
    window.see(".card", "Peat Lurker")
    window.run("document.querySelector('dialog').close()")

    window.press("Bites…")
    window.press("Brunna", ".card :popover-open")
    window.type(".check input[type=number]", f"3{ENTER}")
    window.see("#news", "3 + 12 = 15 vs DC 22")

    window.press("Workshop")
    window.see("dialog [name=name]").clear()
    window.type("dialog [name=name]", "Nightcap")
    window.see("#results .figures")
    window.see("dialog slow-part:not([aria-busy]) [data-filled] > :not(.note)")
    window.press("Save to the compendium")
    window.see("dialog", "Saved to the compendium.")

    window.driver.refresh()
    window.see(".card .case", "Lurker Venom")
    window.see("#log", "3 + 12 = 15 vs DC 22")
    for name in ("Nightcap", "Marsh Blight", "Peat Lurker"):
        window.see("#found button", name)
    assert window.fits()
    assert [asked for asked in host.asked if asked[1] >= 400 and "favicon" not in asked[0]] == []
