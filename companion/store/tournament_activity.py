"""What tells whether a tournament is being played at this box."""

from sqlite3 import Connection


def has_any(db: Connection) -> bool:
    """Whether the box has a tournament of its own, or has been given a heat."""
    query = "SELECT EXISTS (SELECT 1 FROM tournaments) OR EXISTS (SELECT 1 FROM seatings)"
    return bool(db.execute(query).fetchone()[0])


def latest_night(db: Connection) -> int:
    return db.execute("SELECT max(number) FROM nights").fetchone()[0] or 0


def has_closed_night_after(db: Connection, night: int) -> bool:
    query = "SELECT 1 FROM nights WHERE number > ? AND closed"
    return db.execute(query, (night,)).fetchone() is not None
