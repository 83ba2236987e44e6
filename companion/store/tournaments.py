"""The rows of the tournaments that this box runs."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from companion.store.database import transaction
from companion.store.players import LABEL

# Number, player, first round, absent, removed, venue, same as.
EntryRow = tuple[int, str, int, bool, bool, str | None, int | None]


class CorrectionRow(NamedTuple):
    request_id: str | None
    takes_back: int | None
    changes: str
    patch: str


def add(db: Connection, plan: str) -> int:
    return db.execute("INSERT INTO tournaments (plan) VALUES (?)", (plan,)).lastrowid or 0


def plans(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT number, plan FROM tournaments ORDER BY number"))


def entries(db: Connection, tournament: int) -> list[tuple[str, EntryRow]]:
    """Each with its name. A walk-in's is bare, since the venue tells namesakes apart."""
    found = db.execute(
        f"SELECT iif(venue IS NULL, {LABEL}, name),"
        " number, player_id, first_round, absent, removed, venue, same_as FROM entries"
        " JOIN players ON id = player_id WHERE tournament = ? ORDER BY number",
        (tournament,),
    )
    return [(row[0], row[1:]) for row in found]


def corrections(
    db: Connection, tournament: int, most: int
) -> list[tuple[int, str, int | None, bool]]:
    """The latest first: its number, its changes, what it takes back, and whether it was."""
    return db.execute(
        "SELECT number, changes, takes_back,"
        " number IN (SELECT takes_back FROM corrections WHERE takes_back)"
        " FROM corrections WHERE tournament = ? ORDER BY number DESC LIMIT ?",
        (tournament, most),
    ).fetchall()


def patch_to_take_back(db: Connection, tournament: int, number: int) -> str | None:
    row = db.execute(
        "SELECT patch FROM corrections WHERE tournament = ?1 AND number = ?2"
        " AND NOT EXISTS (SELECT 1 FROM corrections WHERE takes_back = ?2)",
        (tournament, number),
    ).fetchone()
    return str(row[0]) if row else None


def has_request(db: Connection, request_id: str) -> bool:
    query = "SELECT 1 FROM corrections WHERE request_id = ?"
    return db.execute(query, (request_id,)).fetchone() is not None


def heats(db: Connection, tournament: int) -> list[str]:
    query = "SELECT heat FROM heats WHERE tournament = ? ORDER BY rowid"
    return [heat for (heat,) in db.execute(query, (tournament,))]


def save(
    db: Connection,
    tournament: int,
    plan: str,
    entries: Iterable[EntryRow],
    heats: Iterable[tuple[str, str]],
    correction: CorrectionRow | None,
) -> None:
    with transaction(db):
        db.execute("UPDATE tournaments SET plan = ? WHERE number = ?", (plan, tournament))
        db.executemany(
            f"INSERT INTO entries VALUES ({tournament:d}, ?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT DO UPDATE"
            " SET (player_id, first_round, absent, removed, same_as) = (?2, ?3, ?4, ?5, ?7)",
            entries,
        )
        db.executemany(
            f"INSERT INTO heats VALUES (?1, {tournament:d}, ?2)"
            " ON CONFLICT DO UPDATE SET heat = ?2",
            heats,
        )
        if correction:
            query = "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?, ?)"
            db.execute(query, (tournament, *correction))
