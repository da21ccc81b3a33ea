"""How far the GM's requests have got, whether in a thread of the server or in the second process."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from malady.model import progress
from malady.model.progress import Listener, Progress

_SECONDS_BETWEEN_NOTES = 0.2


class UnderWay:
    def __init__(self) -> None:
        self._requests: list[Callable[[], Progress | None]] = []

    def latest(self) -> Progress | None:
        """That of the newest request which has any to report."""
        return next(filter(None, (ask() for ask in self._requests[::-1])), None)

    @contextmanager
    def here(self) -> Iterator[None]:
        """Follow a request, and any thread that it hands its work to."""
        latest: Progress | None = None

        def note(now: Progress | None) -> None:
            nonlocal latest
            latest = now

        with self._asking(lambda: latest), progress.watched(note):
            yield

    @contextmanager
    def elsewhere(self) -> Iterator[Path]:
        """Follow another process, which is to be `noting_in` this file."""
        with TemporaryDirectory(prefix="malady-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, "progress")
            with self._asking(lambda: _noted_in(file)):
                yield file

    @contextmanager
    def _asking(self, ask: Callable[[], Progress | None]) -> Iterator[None]:
        self._requests.append(ask)
        try:
            yield
        finally:
            self._requests.remove(ask)


def noting_in(file: Path) -> Listener:
    due, draft = time.monotonic() + _SECONDS_BETWEEN_NOTES, file.with_suffix(".next")

    def note(now: Progress | None) -> None:
        nonlocal due
        with suppress(OSError):  # The work matters more than the news of it.
            if now is None:
                file.unlink()
            elif time.monotonic() >= due:
                due = time.monotonic() + _SECONDS_BETWEEN_NOTES
                draft.write_bytes(msgspec.json.encode(now))
                draft.replace(file)

    return note


def _noted_in(file: Path) -> Progress | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Progress)
    except OSError:
        return None
