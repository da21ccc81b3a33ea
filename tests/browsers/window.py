"""What a scene does with a browser, through the calls that Selenium and Marionette have in common."""

import time

ENTER, ESCAPE = "\ue007", "\ue00c"
_PATIENCE_SECONDS = 60
_FIND = """
    const [selector, text] = arguments;
    const ready = (each) => each.checkVisibility() && !(each.matches("button") && each.closest("[aria-disabled]"));
    const holds = (each) => (each.matches("input, textarea") ? each.value : each.textContent).includes(text);
    return [...document.querySelectorAll(selector)].find((each) => ready(each) && holds(each)) ?? null;
"""


class Window:
    def __init__(self, driver, *, go, run):
        self.driver = driver
        self.go = go
        self.run = run

    def see(self, selector, text=""):
        """Wait for an element that holds this text and is ready to be used."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (found := self.run(_FIND, selector, text)):
            assert time.monotonic() < deadline, (
                f"No {selector} with {text!r} in: {self.run('return document.body.innerText')}"
            )
            time.sleep(0.05)
        return found

    def press(self, text, within="body"):
        self.see(f"{within} button", text).click()

    def type(self, selector, keys):
        self.see(selector).send_keys(keys)

    def fits(self):
        return self.run("return document.documentElement.scrollWidth <= document.documentElement.clientWidth")
