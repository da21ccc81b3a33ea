"""A campaign's history. Each command keeps its events and a snapshot, so opening reads one row and undo moves one."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec

from malady.campaign.compendium import Compendium
from malady.campaign.secrecy import player_of
from malady.model.errors import IllegalActionError
from malady.model.notation import from_text, to_text
from malady.rules.events import Event
from malady.rules.play import Counters
from malady.rules.world import World

T = TypeVar("T")

encode = msgspec.json.Encoder(enc_hook=to_text).encode


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=from_text)


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    decoded: T = _decoder(kind).decode(data)
    return decoded


class Store:
    """The campaign's tables, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute
        self._sql_many = connection.executemany
        self.head: int
        self.revision: int
        """Counts every change, undo and redo included, and is never wound back."""
        self.head, self.revision, counters = self._sql("SELECT head, revision, counters FROM campaign").fetchone()
        self.counters = decode(counters, Counters)

    @classmethod
    def start(cls, connection: sqlite3.Connection, counters: Counters) -> "Store":
        connection.execute("INSERT INTO campaign VALUES (0, 0, ?)", (encode(counters),))
        return cls(connection)

    def world(self) -> World:
        [snapshot] = self._sql("SELECT world FROM commands WHERE id = ?", (self.head,)).fetchone()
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
        last = self._last_event()
        self._sql("DELETE FROM commands WHERE id > ?", (self.head,))
        self._sql("DELETE FROM compendiums WHERE command > ?", (self.head,))
        self._sql("DELETE FROM events WHERE id > ?", (last,))
        rows = ((id, event.creature, player_of(event), encode(event)) for id, event in enumerate(events, last + 1))
        self._sql_many("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
        command = self.head + 1
        self._sql("INSERT INTO commands VALUES (?, ?, ?, ?)", (command, label, last + len(events), _packed(world)))
        if compendium is not None:
            self._sql("INSERT INTO compendiums VALUES (?, ?)", (command, _packed(compendium)))
        self.move_to(command)

    def undo(self) -> str:
        if (label := self.undoable) is None:
            raise IllegalActionError("There is nothing to undo: the campaign is as it began.")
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

    def events(self, last: int | None, *, creature: int | None = None, player: int | None = None) -> list[Event]:
        """The latest events in force, oldest first: all, one creature's, or those its player may hear of."""
        whose = " AND player = :player" if player else " AND creature = :creature" if creature else ""
        values = {
            "end": self._last_event(),
            "last": -1 if last is None else last,
            "player": player,
            "creature": creature,
        }
        rows = self._sql(f"SELECT body FROM events WHERE id <= :end{whose} ORDER BY id DESC LIMIT :last", values)
        return [decode(body, Event) for [body] in rows][::-1]

    def history(self) -> Iterator[tuple[str, bytes, list[bytes], bytes | None]]:
        """Every command, undone ones too: its label, and its world, events and any compendium as JSON."""
        first = 0
        query = "SELECT label, last_event, world, body FROM commands LEFT JOIN compendiums ON command = id ORDER BY id"
        for label, last, world, compendium in self._sql(query):
            events = self._sql("SELECT body FROM events WHERE id > ? AND id <= ? ORDER BY id", (first, last))
            yield label, zlib.decompress(world), [body for [body] in events], compendium and zlib.decompress(compendium)
            first = last

    def _last_event(self) -> int:
        row = self._sql("SELECT last_event FROM commands WHERE id = ?", (self.head,)).fetchone()
        return row[0] if row else 0


def _packed(value: World | Compendium) -> bytes:
    # Compression also folds away the copies of one affliction that several cases carry.
    return zlib.compress(encode(value), 3)
