"""A whole campaign as JSON, undo history included. The links' secrets stay behind, so a backup is safe to hand on."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from malady.model.errors import InvalidInputError
from malady.rules.events import Event
from malady.rules.play import Counters
from malady.rules.world import World
from malady.store import file
from malady.store.compendium import Compendium
from malady.store.history import Store, decode, encode

_MARK = "malady campaign"


class _Header(msgspec.Struct):
    kind: str
    format: int


class _Command(msgspec.Struct):
    label: str
    world: World
    events: list[Event]
    compendium: Compendium | None


class _Backup(_Header):
    head: int
    counters: Counters
    commands: list[msgspec.Raw]


def dump(store: Store) -> Iterator[bytes]:
    """The JSON in pieces, a command to a line."""
    opening = encode({"kind": _MARK, "format": file.FORMAT, "head": store.head, "counters": store.counters})
    yield opening[:-1] + b',"commands":['
    for number, (label, world, events, compendium) in enumerate(store.history()):
        command = {
            "label": label,
            "world": msgspec.Raw(world),
            "events": msgspec.Raw(events),
            "compendium": compendium and msgspec.Raw(compendium),
        }
        yield (b",\n" if number else b"\n") + encode(command)
    yield b"\n]}\n"


def restore(data: bytes, path: Path) -> None:
    """Make a new campaign file from a backup."""
    with file.creation(path) as connection:
        try:
            backup = _read(data.decode("utf-8-sig").encode())
            store = Store.start(connection, backup.counters)
            for raw in backup.commands:
                command = decode(raw, _Command)
                store.commit(command.label, command.world, command.events, command.compendium)
            store.move_to(backup.head)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise _unreadable(str(error)) from error


def _read(data: bytes) -> _Backup:
    header = decode(data, _Header)
    if header.kind != _MARK:
        raise _unreadable("it is some other kind of JSON")
    if header.format > file.FORMAT:
        raise InvalidInputError(f"This backup is from a newer Malady (format {header.format}). Upgrade Malady.")
    backup = decode(data, _Backup)
    if not 1 <= backup.head <= len(backup.commands):
        raise _unreadable("some of its commands are missing")
    return backup


def _unreadable(why: str) -> InvalidInputError:
    return InvalidInputError(f"This is not a whole campaign backup: {why}. Use a backup that Malady made.")
