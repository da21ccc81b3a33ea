"""The SQLite file: opening it, one transaction at a time, and saying plainly what is wrong with it.

It uses the rollback journal, not WAL, so that a campaign at rest is one file that can simply be copied.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from malady.model.errors import CampaignFileError
from malady.store import tables

_PATIENCE_SECONDS = 120
_FOREIGN = "is not a Malady campaign. Check the file's name, or start a campaign under another."
_DAMAGED = "is damaged or cut short, and has been left as it is. Go back to a copy or a backup."
_UNKNOWN = (
    "holds something that this Malady does not know ({}), and has been left as it is. "
    "Upgrade Malady, or go back to a copy or a backup."
)
_READ_ONLY = "cannot be opened for writing. Check its permissions and its folder's, or copy it somewhere writable."
_FULL = "could not be written, so nothing has changed. The disk may be full: free some space and try again."
_TROUBLES = {
    "NOTADB": _FOREIGN,
    "READONLY": _READ_ONLY,
    "CANTOPEN": _READ_ONLY,
    "PERM": _READ_ONLY,
    "FULL": _FULL,
    "IOERR": _FULL,
    "BUSY": "is being held by another program. Close that program and try again.",
}


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """The campaign, for one command, which is kept whole or not at all."""
    with _explained(path):
        if not path.exists():
            raise CampaignFileError(
                f'There is no campaign at {path}. Start one with "malady new", or name one with -c.'
            )
        if not path.is_file():
            raise CampaignFileError(f"{path} {_FOREIGN}")
        with _connected(path, write=write) as connection:
            if _format(connection, path) == tables.FORMAT:
                yield connection
                return
        with _upgraded(path, write=write) as connection:
            yield connection


@contextmanager
def _upgraded(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """Open a campaign of an older format. One that cannot be written is read through an upgraded copy in memory."""
    from malady.store import upgrading

    if write or (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        with _connected(path, write=True) as connection, _unsound(path):
            # Another process may have upgraded it while this one waited for the lock.
            if (format := _format(connection, path)) < tables.FORMAT:
                upgrading.upgrade(path, format, connection)
        with _connected(path, write=write) as connection:
            yield connection
    else:
        with _connected(path, write=False) as old, closing(sqlite3.connect(":memory:")) as connection:
            with _unsound(path):
                upgrading.convert(old, _format(old, path), connection)
            yield connection


@contextmanager
def creation(path: Path) -> Iterator[sqlite3.Connection]:
    """A new campaign's first transaction. An empty file is what an interrupted one leaves, so it may be reused."""
    taken = CampaignFileError(f"{path} already exists and has been left as it is. Use another name.", to_type="-c FILE")
    with _explained(path):
        existed = path.exists()
        if existed and (not path.is_file() or path.stat().st_size):
            raise taken
        # The file holds the secrets of the web table's links.
        path.touch(mode=0o600)
        try:
            with _connected(path, write=True) as connection:
                if connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                    raise taken
                tables.create(connection)
                yield connection
        finally:
            if not existed and not path.stat().st_size:
                path.unlink()


@contextmanager
def _connected(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path.absolute(), timeout=_PATIENCE_SECONDS, isolation_level=None)) as connection:
        # Taking the write lock first makes writers queue; taking it later would make one of them fail.
        connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with connection:
            yield connection


def _format(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a file that is a whole campaign which this release can open."""
    application, version, pages, page_size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "page_count", "page_size")
    )
    if application != tables.APPLICATION_ID or version < 1:
        raise CampaignFileError(f"{path} {_FOREIGN}")
    if version > tables.FORMAT:
        raise CampaignFileError(
            f"{path} was saved by a newer Malady (format {version}; this one reads up to {tables.FORMAT}). "
            "Upgrade Malady."
        )
    # SQLite reads a missing part of the last page as zeroes.
    if path.stat().st_size < pages * page_size:
        raise CampaignFileError(f"{path} {_DAMAGED}")
    return int(version)


@contextmanager
def _unsound(path: Path) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise CampaignFileError(f"{path} {_UNKNOWN.format(error)}") from error


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").split("_")[1]
        raise CampaignFileError(f"{path} {_TROUBLES.get(code, _DAMAGED)}") from error
    except msgspec.ValidationError as error:
        raise CampaignFileError(f"{path} {_UNKNOWN.format(error)}") from error
    except (zlib.error, msgspec.DecodeError, json.JSONDecodeError) as error:
        raise CampaignFileError(f"{path} {_DAMAGED}") from error
    except OSError as error:
        raise CampaignFileError(f"Cannot use {path}: {error.strerror}. Check the path and its permissions.") from error
