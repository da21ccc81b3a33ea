"""The secrets behind the web table's links. They stand outside the history: undo never brings back a revoked one."""

import secrets
import sqlite3

GM = 0
"""The GM's link is kept under an id that no creature has."""


def secret_for(connection: sqlite3.Connection, holder: int) -> str | None:
    row = connection.execute("SELECT secret FROM links WHERE creature = ?", (holder,)).fetchone()
    return row[0] if row else None


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def issue(connection: sqlite3.Connection, holder: int, proposed: str | None = None) -> str:
    """The holder's secret, made now if it has none."""
    connection.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (holder, proposed or new_secret()))
    return secret_for(connection, holder) or ""


def revoke(connection: sqlite3.Connection, holder: int) -> None:
    connection.execute("DELETE FROM links WHERE creature = ?", (holder,))


def holder_of(connection: sqlite3.Connection, secret: str) -> int | None:
    offered = secret.encode(errors="replace")
    rows = connection.execute("SELECT creature, secret FROM links").fetchall()
    return next((holder for holder, known in rows if secrets.compare_digest(known.encode(), offered)), None)


def of_players(connection: sqlite3.Connection) -> list[str]:
    return [secret for [secret] in connection.execute("SELECT secret FROM links WHERE creature != ?", (GM,))]
