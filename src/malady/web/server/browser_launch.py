"""Opening the GM's link in a browser without showing it to the computer's other users.

Anyone can read a process's arguments. So the browser is given a file that only its owner can read, which leads on to
the link. The file lies beside the campaign, because a sandboxed browser cannot see the folder for temporary files.
"""

import os
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from malady.web.render import render

_STARTING_SECONDS = 120
"""How long a browser may take to read the file, which is then tidied away."""


@contextmanager
def in_a_browser(link: str, folder: Path) -> Iterator[None]:
    descriptor, name = tempfile.mkstemp(dir=folder, prefix="open-malady-", suffix=".html")
    page = Path(name).absolute()
    tidying = threading.Timer(_STARTING_SECONDS, page.unlink, kwargs={"missing_ok": True})
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(render("opening", link=link).encode())
        tidying.start()
        threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield
    finally:
        tidying.cancel()
        page.unlink(missing_ok=True)
