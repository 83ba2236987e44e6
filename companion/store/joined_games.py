"""Games that were played at another box: copying them in, and taking them out again."""

import json
from collections.abc import Mapping
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.store import players, seasons
from companion.store.database import rows
from companion.store.game_log import JOINED_TABLE

# Picks out the log of the game ?1 by its versions, since the log has no index on games.
_LOG_OF = (
    "table_id = (SELECT table_id FROM games WHERE id = ?1)"
    " AND version >= (SELECT first_version FROM games WHERE id = ?1)"
    " AND version < (SELECT coalesce((SELECT min(first_version) FROM games AS later"
    " WHERE later.table_id = this.table_id AND later.first_version > this.first_version), 1e18)"
    " FROM games AS this WHERE id = ?1)"
)


def finished_games(other: Connection) -> list[str]:
    query = "SELECT id FROM games WHERE over AND NOT hidden ORDER BY number"
    return [game for (game,) in other.execute(query)]


def has_game(db: Connection, game: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone() is not None


def sitters(db: Connection, game: str) -> list[tuple[str, int | None]]:
    """Each entrant's id, and seat if they played."""
    return db.execute("SELECT player_id, seat FROM seats WHERE game_id = ?", (game,)).fetchall()


def copy_person(
    db: Connection, other: Connection, player: str, match: str | None, join: int
) -> None:
    """Keeps their id, even for one who is matched, so that a later join need not ask again."""
    name = players.stored_name(other, player)
    db.execute(
        "INSERT INTO players (id, name, folded, twin, merged_into, joined)"
        " VALUES (?, '', '', 1, ?, ?)",
        (player, match, join),
    )
    players.set_name(db, player, name)


def copy_game(
    db: Connection, other: Connection, game_id: str, ids: Mapping[str, str], join: int
) -> None:
    """`ids` says who each of its players is here. Its versions follow the last joined game's."""
    (game,) = rows(other, "SELECT * FROM games WHERE id = ?", game_id)
    (night,) = rows(other, "SELECT * FROM nights WHERE number = ?", game["night"])
    query = "SELECT coalesce(max(version), 0) + 1 FROM log WHERE table_id = ?"
    (first,) = db.execute(query, (JOINED_TABLE,)).fetchone()
    here = {
        "number": None,
        "night": _night_here(db, other, game["night"])
        or _insert(db, "nights", night | {"number": None, "closed": 1}),
        "table_id": JOINED_TABLE,
        "first_version": first,
        "season": seasons.for_date(db, night["date"]),
        "joined": join,
    }
    _insert(db, "games", game | here)
    for seat in rows(other, "SELECT * FROM seats WHERE game_id = ?", game_id):
        _insert(db, "seats", seat | {"player_id": ids[seat["player_id"]]})
    for table in ("hands", "feats"):
        for row in rows(other, f"SELECT * FROM {table} WHERE game_id = ?", game_id):
            _insert(db, table, row)
    log = rows(other, f"SELECT * FROM log WHERE {_LOG_OF} ORDER BY version", game_id)
    for version, row in enumerate(log, first):
        _insert(db, "log", row | {"table_id": JOINED_TABLE, "version": version, "request_id": None})
    db.execute(
        "UPDATE players SET last_game = 1 WHERE NOT last_game AND NOT ?"
        " AND id IN (SELECT player_id FROM seats WHERE game_id = ?)",
        (game["qualifiers"], game_id),
    )


def brought_by(db: Connection, join: int) -> list[str]:
    return [game for (game,) in db.execute("SELECT id FROM games WHERE joined = ?", (join,))]


def remove(db: Connection, join: int) -> None:
    """Refuses while a later amendment or join rests on it. Whoever has played here since stays."""
    games = brought_by(db, join)
    people = [one for (one,) in db.execute("SELECT id FROM players WHERE joined = ?", (join,))]
    if db.execute(
        "SELECT 1 FROM amendments WHERE number > ? AND NOT taken_back AND (kind = 'join' OR EXISTS"
        " (SELECT 1 FROM json_each(?) WHERE instr(subject, value) OR instr(edits, value)))",
        (join, json.dumps(games + people)),
    ).fetchone():
        raise Illegal("changed-since")
    for game in games:
        db.execute(f"DELETE FROM log WHERE {_LOG_OF}", (game,))
        for table in ("feats", "hands", "seats"):
            db.execute(f"DELETE FROM {table} WHERE game_id = ?", (game,))
    db.execute("DELETE FROM games WHERE joined = ?", (join,))
    db.execute(
        "DELETE FROM players WHERE joined = ? AND NOT EXISTS"
        " (SELECT 1 FROM seats WHERE player_id = players.id) AND id NOT IN"
        " (SELECT player_id FROM entries UNION SELECT player_id FROM seated)",
        (join,),
    )
    db.execute("DELETE FROM players WHERE merged_into NOT IN (SELECT id FROM players)")


def _night_here(db: Connection, other: Connection, night: int) -> int | None:
    """The night that has an earlier part of that one."""
    games = [game for (game,) in other.execute("SELECT id FROM games WHERE night = ?", (night,))]
    query = "SELECT night FROM json_each(?) CROSS JOIN games ON games.id = value LIMIT 1"
    found = db.execute(query, (json.dumps(games),)).fetchone()
    return int(found[0]) if found else None


def _insert(db: Connection, table: str, row: Mapping[str, object]) -> int:
    """The columns are ours: the other database's schema has been checked against this one's."""
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(query, tuple(row.values())).lastrowid or 0
