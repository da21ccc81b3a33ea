"""Migrations, which campaign files and backups share. Each turns one format's commands into the next one's.

They take plain data and give plain data, and use none of the live classes, so that those stay free to change.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator

from malady.store.migrations import format_1, format_2, format_3, format_4, format_5
from malady.store.migrations.format_1 import Plain

__all__ = ["READERS", "Plain", "upgraded"]

READERS: dict[int, Callable[[sqlite3.Connection], Iterator[Plain]]] = {
    1: format_1.commands_in,
    2: format_2.commands_in,
    3: format_2.commands_in,
    4: format_2.commands_in,
    5: format_2.commands_in,
}
"""How to read a file of each older format, giving its commands as a backup of that format would."""
_STEPS: dict[int, Callable[[Iterable[Plain]], Iterator[Plain]]] = {
    1: format_1.to_format_2,
    2: format_2.to_format_3,
    3: format_3.to_format_4,
    4: format_4.to_format_5,
    5: format_5.to_format_6,
}


def upgraded(format: int, commands: Iterable[Plain]) -> Iterable[Plain]:
    """The commands of a history in the present format. Only one is held at a time."""
    while format in _STEPS:
        commands = _STEPS[format](commands)
        format += 1
    return commands
