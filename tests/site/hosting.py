"""A plain file server on loopback, and what the site's tests do in its pages."""

import base64
import threading
from contextlib import AbstractContextManager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from malady import Campaign
from tests.reading.printing import LEFT, column, pdf
from tests.web.hosting import press

PDF = pdf(column(LEFT, 72, ["Marsh Blight (disease) Saving Throw DC 15 Fortitude;", "Stage 1 sickened 1 (1 day)"]))
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    const drop = new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer });
    document.querySelector("#page main").dispatchEvent(drop);
}"""
POST = """async ([path, fields]) => {
    const { post } = await import(new URL("static/js/link.js", document.baseURI));
    return post(path, new URLSearchParams(fields)).then((response) => response.text());
}"""


class Host(AbstractContextManager):
    def __init__(self, root, subpath):
        self.folder, self.asked = root / subpath, []
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def log_request(self, code, size=None):
                asked.append((self.path, int(code)))

            def log_error(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
        self._server.handle_error = lambda *_: None  # A page that closes leaves its downloads unfinished.
        self.url = f"http://127.0.0.1:{self._server.server_port}/{subpath}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,)).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __exit__(self, *_):
        self.stop()


def encoded(files):
    return [[name, base64.b64encode(data).decode()] for name, data in files.items()]


def drop(page, files):
    page.evaluate(DROP, encoded(files))


def post(page, path, **fields):
    return page.evaluate(POST, [path, fields])


def open_file(page, path):
    page.get_by_label("Or open a .malady file").set_input_files(path)
    page.wait_for_selector("#screen")


def saved_copy(page, folder):
    page.locator("#campaigns").click()
    with page.expect_download() as download:
        press(page.get_by_role("dialog"), "Save a copy")
    download.value.save_as(path := folder / "copies" / download.value.suggested_filename)
    press(page, "Close")
    return Campaign(path)


def kept_for_offline(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")
