"""The rows of the heats that this box's tables have been given to play."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from companion.store.players import LABEL, fitted

_WALK_IN_FOR = "json_extract(seating, '$.walk_in_for')"


@dataclass(frozen=True)
class Row:
    heat: str
    seating: str
    game_id: str | None = None
    closed: bool = False
    result: str | None = None
    revision: int = 0
    stored: int = 0


def of_heat(db: Connection, heat: str) -> Row | None:
    return next(iter(_where(db, "heat = ?", heat)), None)


def at_tables(db: Connection) -> list[Row]:
    return _where(db, "NOT closed AND game_id IS NOT NULL")


def queue(db: Connection, most: int) -> list[Row]:
    return _where(db, "NOT closed AND game_id IS NULL ORDER BY rowid LIMIT ?", most)


def open_for_others(db: Connection, own_box: str) -> list[Row]:
    query = "NOT closed AND json_extract(seating, '$.box') != ? ORDER BY rowid"
    return _where(db, query, own_box)


def unsent(db: Connection) -> list[Row]:
    return _where(db, f"revision > stored AND {_WALK_IN_FOR} IS NULL")


def walk_ins(db: Connection, tournament: str) -> list[Row]:
    return _where(db, f"{_WALK_IN_FOR} = ? ORDER BY rowid", tournament)


def unsent_walk_ins(db: Connection) -> list[Row]:
    return _where(db, f"revision > stored AND closed AND {_WALK_IN_FOR} IS NOT NULL ORDER BY rowid")


def latest_for(db: Connection, box: str) -> Row | None:
    query = "json_extract(seating, '$.box') = ? ORDER BY rowid DESC LIMIT 1"
    return next(iter(_where(db, query, box)), None)


def forget(db: Connection, heat: str) -> None:
    db.execute("DELETE FROM seated WHERE heat = ?", (heat,))
    db.execute("DELETE FROM seatings WHERE heat = ?", (heat,))


def save(db: Connection, row: Row) -> None:
    db.execute(
        "INSERT INTO seatings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (heat) DO UPDATE"
        " SET (seating, game_id, closed, result, revision, stored) = (?2, ?3, ?4, ?5, ?6, ?7)",
        (row.heat, row.seating, row.game_id, row.closed, row.result, row.revision, row.stored),
    )


def seat(db: Connection, heat: str, players: Sequence[str]) -> None:
    db.execute("DELETE FROM seated WHERE heat = ?", (heat,))
    rows = [(heat, seat, player) for seat, player in enumerate(players, 1)]
    db.executemany("INSERT INTO seated VALUES (?, ?, ?)", rows)


def seated(db: Connection, heat: str) -> list[tuple[str, str]]:
    """Each player's id and label, in seat order."""
    query = f"SELECT id, {LABEL} FROM seated JOIN players ON id = player_id WHERE heat = ?"
    found = db.execute(f"{query} ORDER BY seat", (heat,))
    return [(player, fitted(label)) for player, label in found]


def seated_under(db: Connection, title: str) -> list[str]:
    """Everyone who has had a seat in a tournament of that title."""
    query = "SELECT player_id FROM seatings JOIN seated USING (heat)"
    found = db.execute(f"{query} WHERE json_extract(seating, '$.title') = ?", (title,))
    return [player for (player,) in found]


def _where(db: Connection, condition: str, *values: object) -> list[Row]:
    return [Row(*row) for row in db.execute(f"SELECT * FROM seatings WHERE {condition}", values)]
