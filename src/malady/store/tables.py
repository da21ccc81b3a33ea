"""The tables of a campaign file. A change to them, or to the JSON in them, needs a new format and a migration."""

import sqlite3

FORMAT = 6
APPLICATION_ID = int.from_bytes(b"MLDY")

# A `command` column says which command added the row, so that the row can go when that command is undone and replaced.
_TABLES = (
    "CREATE TABLE campaign (head INTEGER NOT NULL, revision INTEGER NOT NULL, version TEXT NOT NULL, counters BLOB)",
    "CREATE TABLE commands (id INTEGER PRIMARY KEY, label TEXT NOT NULL, last_page INTEGER NOT NULL, world BLOB)",
    "CREATE TABLE definitions (digest TEXT PRIMARY KEY, command INTEGER NOT NULL, kind TEXT NOT NULL, body BLOB)",
    "CREATE INDEX definitions_by_command ON definitions (command)",
    # An entry is in the compendium from its `command` up to, but not including, its `until`.
    """CREATE TABLE entries (
        command INTEGER NOT NULL, until INTEGER, shelf TEXT NOT NULL, key TEXT NOT NULL, position INTEGER NOT NULL,
        digest TEXT NOT NULL, receipt BLOB
    )""",
    "CREATE INDEX entries_by_key ON entries (shelf, key)",
    "CREATE INDEX entries_by_command ON entries (command)",
    "CREATE INDEX entries_by_until ON entries (until) WHERE until IS NOT NULL",
    "CREATE TABLE pages (id INTEGER PRIMARY KEY, events BLOB NOT NULL)",
    # How many events on each page of the log each creature's player may hear.
    "CREATE TABLE heard (page INTEGER, creature INTEGER, count INTEGER, PRIMARY KEY (page, creature)) WITHOUT ROWID",
    "CREATE INDEX heard_by_creature ON heard (creature, page, count)",
    "CREATE TABLE links (creature INTEGER PRIMARY KEY, secret TEXT NOT NULL UNIQUE)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


def create(connection: sqlite3.Connection) -> None:
    for statement in _TABLES:
        connection.execute(statement)
