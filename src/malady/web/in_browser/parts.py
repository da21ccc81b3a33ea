"""Libraries that are fetched only when something first imports them, so that the first screen need not wait."""

import importlib
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder


class NotFetched(BaseException):
    """No `Exception`, or a reader might blame the file that it was reading."""


class _Finder:
    def __init__(self, fetch: Callable[[str], bool | None]) -> None:
        self._fetch = fetch

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if (is_fetched := self._fetch(name)) is None:
            return None
        if not is_fetched:
            raise NotFetched
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


def on_demand(fetch: Callable[[str], bool | None]) -> None:
    """`fetch` unpacks the library that has a module, and says if it could. It gives None if the site has none."""
    sys.meta_path.append(_Finder(fetch))
