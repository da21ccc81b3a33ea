"""A campaign's history. Each command keeps its events and a snapshot, so opening reads one row and undo moves one."""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, Self

from malady.model.errors import IllegalActionError
from malady.rules.state.events import Event, player_of
from malady.rules.state.world import World
from malady.rules.time.play import Counters
from malady.store.codec import decode, digest, encode, require_readable
from malady.store.definitions import Definitions, world_in
from malady.store.entries import Entries, EntryChange

_PAGE = 100
"""Events are compressed together, this many at most."""
_COMPRESSION = 3


class Store:
    """The campaign's tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self.definitions = Definitions(connection)
        self.entries = Entries(connection, self.definitions)
        self.head: int
        """The latest command in force. Any after it have been undone."""
        self.revision: int
        """Counts every change, undo and redo included, and is never wound back."""
        self.version: str
        """A digest of every change so far, which tells apart two copies that went their own ways."""
        self.head, self.revision, self.version, counters = self._row("SELECT * FROM campaign")
        self.counters = decode(counters, Counters)

    @classmethod
    def start(cls, connection: sqlite3.Connection, counters: Counters) -> Self:
        connection.execute("INSERT INTO campaign VALUES (0, 0, '', ?)", (encode(counters),))
        return cls(connection)

    def world(self, command: int | None = None) -> World:
        """The world as it stands, or as an earlier command left it."""
        return world_in(self.snapshot(command or self.head), self.definitions.get)

    def snapshot(self, command: int) -> bytes:
        return zlib.decompress(self._row("SELECT world FROM commands WHERE id = ?", command)[0])

    def label(self, command: int) -> str | None:
        row = self._sql("SELECT label FROM commands WHERE id = ?", (command,)).fetchone()
        return row[0] if row else None

    def labels(self) -> list[tuple[int, str]]:
        """The number and label of every command, undone ones too."""
        return self._sql("SELECT id, label FROM commands ORDER BY id").fetchall()

    @property
    def undoable(self) -> str | None:
        return self.label(self.head) if self.head > 1 else None

    @property
    def redoable(self) -> str | None:
        return self.label(self.head + 1)

    def commit(self, label: str, world: World, events: Iterable[Event], entries: Iterable[EntryChange] = ()) -> None:
        """Add a command after the head, in place of any that were undone."""
        command, page, entries = self.head + 1, self._last_page(self.head), list(entries)
        if self.redoable is not None:
            self._sql("DELETE FROM commands WHERE id > ?", (self.head,))
            self._sql("DELETE FROM pages WHERE id > ?", (page,))
            self._sql("DELETE FROM heard WHERE page > ?", (page,))
            self.entries.drop_after(self.head)
            self.definitions.drop_after(self.head)
        unwritten = iter(events)
        while written := list(islice(unwritten, _PAGE)):
            page += 1
            self._sql("INSERT INTO pages VALUES (?, ?)", (page, zlib.compress(encode(written), _COMPRESSION)))
            for player, heard in Counter(filter(None, map(player_of, written))).items():
                self._sql("INSERT INTO heard VALUES (?, ?, ?)", (page, player, heard))
        self.entries.apply(command, entries)
        snapshot = self.definitions.snapshot(world, command)
        require_readable(lambda: world_in(snapshot, self.definitions.get))
        row = (command, label, page, zlib.compress(snapshot, _COMPRESSION))
        self._sql("INSERT INTO commands VALUES (?, ?, ?, ?)", row)
        self.version = digest(self.version.encode(), label.encode(), snapshot, encode(entries))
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
        self.version = digest(self.version.encode(), b"%d" % command)
        values = (self.head, self.revision, self.version, encode(self.counters))
        self._sql("UPDATE campaign SET head = ?, revision = ?, version = ?, counters = ?", values)

    def latest_events(self, heard_by: int | None = None) -> Generator[Event, None, None]:
        """The events in force, newest first, read only as far as they are wanted.

        With `heard_by`, pages that hold nothing for that creature's player are passed over.
        """
        query = "SELECT events FROM pages WHERE id <= :last ORDER BY id DESC"
        if heard_by is not None:
            query = """
                SELECT events FROM heard JOIN pages ON id = page
                WHERE creature = :who AND page <= :last ORDER BY page DESC
            """
        with closing(self._sql(query, {"last": self._last_page(self.head), "who": heard_by})) as pages:
            for [page] in pages:
                yield from reversed(decode(zlib.decompress(page), list[Event]))

    def heard_by(self, creature: int) -> int:
        """How many of the events in force have reached a creature's player."""
        query = "SELECT total(count) FROM heard WHERE creature = ? AND page <= ?"
        return int(self._row(query, creature, self._last_page(self.head))[0])

    def events_of(self, command: int) -> Iterator[bytes]:
        """One command's events as a JSON list, in pieces."""
        query = "SELECT events FROM pages WHERE id > ? AND id <= ? ORDER BY id"
        pages = self._sql(query, (self._last_page(command - 1), self._last_page(command)))
        yield b"["
        for number, [page] in enumerate(pages):
            yield b"," * bool(number) + zlib.decompress(page)[1:-1]
        yield b"]"

    def _row(self, query: str, *values: object) -> Any:
        """Fetch a row that every sound campaign has."""
        if (row := self._sql(query, values).fetchone()) is None:
            raise sqlite3.DatabaseError(f"no row for: {query}")
        return row

    def _last_page(self, command: int) -> int:
        row = self._sql("SELECT last_page FROM commands WHERE id = ?", (command,)).fetchone()
        return row[0] if row else 0
