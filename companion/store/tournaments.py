"""The rows of the tournaments that this box runs."""

from collections.abc import Iterable
from sqlite3 import Connection

from companion.store.players import LABEL

# Number, player, first round, absent, removed, venue, settled.
EntryRow = tuple[int, str, int, bool, bool, str | None, bool]


def add(db: Connection, plan: str) -> int:
    return db.execute("INSERT INTO tournaments (plan) VALUES (?)", (plan,)).lastrowid or 0


def plans(db: Connection) -> dict[int, str]:
    return dict(db.execute("SELECT number, plan FROM tournaments ORDER BY number"))


def titles(db: Connection) -> dict[int, str]:
    query = "SELECT number, json_extract(plan, '$.title') FROM tournaments ORDER BY number"
    return dict(db.execute(query))


def entries(db: Connection, tournament: int) -> list[tuple[str, EntryRow]]:
    """Each with its player's label."""
    found = db.execute(
        f"SELECT {LABEL}, number, player_id, first_round, absent, removed, entries.venue, settled"
        " FROM entries JOIN players ON id = player_id WHERE tournament = ? ORDER BY number",
        (tournament,),
    )
    return [(row[0], row[1:]) for row in found]


def player_of(db: Connection, tournament: int, entry: int) -> str:
    query = "SELECT player_id FROM entries WHERE tournament = ? AND number = ?"
    return str(db.execute(query, (tournament, entry)).fetchone()[0])


def heats(db: Connection, tournament: int) -> list[str]:
    query = "SELECT heat FROM heats WHERE tournament = ? ORDER BY rowid"
    return [heat for (heat,) in db.execute(query, (tournament,))]


def players_in(db: Connection, heat: str) -> list[str]:
    """Of a heat of any tournament. There are none if this box does not know it."""
    query = (
        "SELECT player_id FROM heats, json_each(heat, '$.seats') JOIN entries"
        " ON entries.tournament = heats.tournament AND number = value WHERE heats.id = ?"
    )
    return [player for (player,) in db.execute(query, (heat,))]


def save(
    db: Connection,
    tournament: int,
    plan: str,
    entries: Iterable[EntryRow],
    heats: Iterable[tuple[str, str]],
) -> None:
    db.execute("UPDATE tournaments SET plan = ? WHERE number = ?", (plan, tournament))
    db.executemany(
        f"INSERT INTO entries VALUES ({tournament:d}, ?1, ?2, ?3, ?4, ?5, ?6, ?7)"
        " ON CONFLICT DO UPDATE"
        " SET (player_id, first_round, absent, removed, settled) = (?2, ?3, ?4, ?5, ?7)",
        entries,
    )
    db.executemany(
        f"INSERT INTO heats VALUES (?1, {tournament:d}, ?2) ON CONFLICT DO UPDATE SET heat = ?2",
        heats,
    )
