"""A campaign's history. Each command keeps its events and a snapshot, so opening reads one row and undo moves one."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar

import msgspec

from malady.model.errors import IllegalActionError, InvalidInputError
from malady.model.notation import from_text, to_text
from malady.rules.events import Event
from malady.rules.play import Counters
from malady.rules.world import World
from malady.store.compendium import Compendium
from malady.views.secrecy import player_of

T = TypeVar("T")
_PAGE = 100
"""Events are compressed together, this many at most."""

encode = msgspec.json.Encoder(enc_hook=to_text).encode


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    return msgspec.json.decode(data, type=kind, dec_hook=from_text)


class Store:
    """The campaign's tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self.head: int
        self.revision: int
        """Counts every change, undo and redo included, and is never wound back."""
        self.head, self.revision, counters = self._row("SELECT head, revision, counters FROM campaign")
        self.counters = decode(counters, Counters)

    @classmethod
    def start(cls, connection: sqlite3.Connection, counters: Counters) -> "Store":
        connection.execute("INSERT INTO campaign VALUES (0, 0, ?)", (encode(counters),))
        return cls(connection)

    def world(self) -> World:
        [snapshot] = self._row("SELECT world FROM commands WHERE id = ?", self.head)
        return decode(zlib.decompress(snapshot), World)

    def compendium(self) -> Compendium:
        query = "SELECT body FROM compendiums WHERE command <= ? ORDER BY command DESC LIMIT 1"
        row = self._sql(query, (self.head,)).fetchone()
        return decode(zlib.decompress(row[0]), Compendium) if row else Compendium()

    def label(self, command: int) -> str | None:
        row = self._sql("SELECT label FROM commands WHERE id = ?", (command,)).fetchone()
        return row[0] if row else None

    @property
    def undoable(self) -> str | None:
        return self.label(self.head) if self.head > 1 else None

    @property
    def redoable(self) -> str | None:
        return self.label(self.head + 1)

    def commit(self, label: str, world: World, events: Sequence[Event], compendium: Compendium | None) -> None:
        """Add a command after the head, in place of any that were undone."""
        page = self._last_page()
        self._sql("DELETE FROM commands WHERE id > ?", (self.head,))
        self._sql("DELETE FROM compendiums WHERE command > ?", (self.head,))
        self._sql("DELETE FROM pages WHERE id > ?", (page,))
        self._sql("DELETE FROM heard WHERE page > ?", (page,))
        for start in range(0, len(events), _PAGE):
            page, written = page + 1, events[start : start + _PAGE]
            self._sql("INSERT INTO pages VALUES (?, ?)", (page, _packed(encode(written))))
            for player in set(map(player_of, written)) - {None}:
                self._sql("INSERT INTO heard VALUES (?, ?)", (page, player))
        command = self.head + 1
        self._sql("INSERT INTO commands VALUES (?, ?, ?, ?)", (command, label, page, _packed(_readable(world))))
        if compendium is not None:
            self._sql("INSERT INTO compendiums VALUES (?, ?)", (command, _packed(_readable(compendium))))
        self.move_to(command)

    def undo(self) -> str:
        if (label := self.undoable) is None:
            raise IllegalActionError("There is nothing that far back to undo: it would be before the campaign began.")
        self.move_to(self.head - 1)
        return label

    def redo(self) -> str:
        if (label := self.redoable) is None:
            raise IllegalActionError("There is nothing to redo. Redo works straight after an undo.")
        self.move_to(self.head + 1)
        return label

    def move_to(self, command: int) -> None:
        self.head, self.revision = command, self.revision + 1
        values = (self.head, self.revision, encode(self.counters))
        self._sql("UPDATE campaign SET head = ?, revision = ?, counters = ?", values)

    def events(self, last: int | None, *, creature: int | None = None) -> list[Event]:
        """The latest events in force, everyone's or one creature's, oldest first."""
        pages = self._sql("SELECT events FROM pages WHERE id <= ? ORDER BY id DESC", (self._last_page(),))
        return _latest(pages, last, lambda event: creature in (None, event.creature))

    def events_for_player(self, last: int, creature: int) -> list[Event]:
        query = "SELECT events FROM heard JOIN pages ON id = page WHERE creature = ? AND page <= ? ORDER BY page DESC"
        pages = self._sql(query, (creature, self._last_page()))
        return _latest(pages, last, lambda event: player_of(event) == creature)

    def history(self) -> Iterator[tuple[str, bytes, bytes, bytes | None]]:
        """Every command, undone ones too: its label, and its world, events and any compendium as JSON."""
        first = 0
        query = "SELECT label, last_page, world, body FROM commands LEFT JOIN compendiums ON command = id ORDER BY id"
        for label, last, world, compendium in self._sql(query):
            pages = self._sql("SELECT events FROM pages WHERE id > ? AND id <= ? ORDER BY id", (first, last))
            events = b"[%b]" % b",".join(zlib.decompress(page)[1:-1] for [page] in pages)
            yield label, zlib.decompress(world), events, compendium and zlib.decompress(compendium)
            first = last

    def _row(self, query: str, *values: object) -> Any:
        """A row that every sound campaign has."""
        if (row := self._sql(query, values).fetchone()) is None:
            raise sqlite3.DatabaseError(f"no row for: {query}")
        return row

    def _last_page(self) -> int:
        row = self._sql("SELECT last_page FROM commands WHERE id = ?", (self.head,)).fetchone()
        return row[0] if row else 0


def _latest(pages: sqlite3.Cursor, last: int | None, wanted: Callable[[Event], bool]) -> list[Event]:
    """Pages come newest first, and no more of them are read than are needed."""
    with closing(pages):
        events = (event for [page] in pages for event in reversed(decode(zlib.decompress(page), list[Event])))
        return list(islice(filter(wanted, events), last))[::-1]


def _readable(value: World | Compendium) -> bytes:
    """Its JSON, read back first: a value of the wrong type from Python would keep the campaign from opening."""
    data = encode(value)
    try:
        decode(data, type(value))
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"That cannot be saved: {error}. Give a value of the right kind.") from error
    return data


def _packed(data: bytes) -> bytes:
    # Compression folds away the sameness of events, and the copies of one affliction that several cases carry.
    return zlib.compress(data, 3)
