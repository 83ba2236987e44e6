"""Games that were played at another box: copying them in, and taking them out again."""

import json
from collections.abc import Mapping
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.store import game_log, players, seasons
from companion.store.database import insert, random_id, rows
from companion.store.game_log import NO_TABLE, next_version
from companion.store.trail import Edit, edit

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


def first_id(db: Connection, game: str) -> str:
    """The id by which every box knows it."""
    query = "SELECT coalesce(copy_of, id) FROM games WHERE id = ?"
    return str(db.execute(query, (game,)).fetchone()[0])


def copy_here(db: Connection, other: Connection, game: str) -> str | None:
    """This box's latest copy of a game of the other's."""
    there = other.execute("SELECT coalesce(copy_of, id), heat FROM games WHERE id = ?", (game,))
    found = db.execute(
        "SELECT id FROM games WHERE id = ?1 OR copy_of = ?1 OR heat = ?2 ORDER BY number DESC",
        there.fetchone(),
    ).fetchone()
    return str(found[0]) if found else None


def table_that_shows(db: Connection, game: str | None) -> int:
    """The table whose latest game it is, even in a night that is closed. Otherwise `NO_TABLE`."""
    query = (
        "SELECT table_id FROM games AS this WHERE id = ? AND first_version ="
        " (SELECT max(first_version) FROM games WHERE table_id = this.table_id)"
    )
    return int(next(iter(db.execute(query, (game,))), (NO_TABLE,))[0])


def is_a_heat_held_here(db: Connection, other: Connection, game: str) -> bool:
    """Of a tournament that this box runs, or still at one of its tables."""
    (heat,) = other.execute("SELECT heat FROM games WHERE id = ?", (game,)).fetchone()
    query = "SELECT id FROM heats WHERE id = ?1 UNION SELECT heat FROM seatings WHERE heat = ?1"
    return db.execute(f"{query} AND NOT closed", (heat,)).fetchone() is not None


def sitters(db: Connection, game: str) -> list[tuple[str, int | None]]:
    """Each entrant's id, and seat if they played."""
    return db.execute("SELECT player_id, seat FROM seats WHERE game_id = ?", (game,)).fetchall()


def other_ids(other: Connection) -> dict[str, list[str]]:
    """The ids that a host has said to be each person's. One matched by name alone has no name."""
    found: dict[str, list[str]] = {}
    for (alias,) in other.execute(
        "SELECT id FROM players WHERE merged_into NOTNULL AND (name != '' OR erased)"
    ):
        found.setdefault(players.present_id(other, alias) or "", []).append(alias)
    return found


def copy_person(
    db: Connection, other: Connection, player: str, match: str | None, number: int
) -> None:
    """Keeps their id, even for one who is matched, so that a later import need not ask again."""
    players.adopt(db, player, players.stored_name(other, player), match)
    db.execute("UPDATE players SET imported = ? WHERE id = ?", (number, player))


def copy_game(
    db: Connection,
    other: Connection,
    game_id: str,
    ids: Mapping[str, str],
    number: int,
    at: tuple[int, int],
) -> list[Edit]:
    """Hides any copy that is here, and returns those edits.

    `ids` says who each player is here, and `at` gives the table and the version for its log.
    The columns are ours: the other database's schema has been checked against this one's.
    """
    (game,) = rows(other, "SELECT * FROM games WHERE id = ?", game_id)
    table, first = at
    game |= {"number": None, "table_id": table, "first_version": first, "imported": number}
    edits = []
    if old := copy_here(db, other, game_id):
        game |= rows(db, "SELECT night, season FROM games WHERE id = ?", old)[0]
        game |= {"id": random_id(), "copy_of": first_id(db, old)}
        edits.append(edit(db, "games", {"id": old}, {"hidden": 1, "heat": None}))
    else:
        (night,) = rows(other, "SELECT * FROM nights WHERE number = ?", game["night"])
        game["night"] = _night_here(db, other, game["night"]) or insert(
            db, "nights", night | {"number": None, "closed": 1}
        )
        game["season"] = seasons.for_past_game(db, game["night"])
    insert(db, "games", game)
    ours = {"game_id": game["id"]}
    for seat in rows(other, "SELECT * FROM seats WHERE game_id = ?", game_id):
        insert(db, "seats", seat | ours | {"player_id": ids[seat["player_id"]]})
    for part in ("hands", "feats"):
        for row in rows(other, f"SELECT * FROM {part} WHERE game_id = ?", game_id):
            insert(db, part, row | ours)
    log = rows(other, f"SELECT * FROM log WHERE {_LOG_OF} ORDER BY version", game_id)
    for version, row in enumerate(log, first):
        insert(db, "log", row | ours | {"table_id": table, "version": version, "request_id": None})
    players.offer_as_regulars(db, game["id"])
    return edits


def brought_by(db: Connection, number: int) -> list[str]:
    """But for the heats that this box's own tournament has taken up since."""
    query = "SELECT id FROM games WHERE imported = ? AND coalesce(heat, '') NOT IN"
    return [game for (game,) in db.execute(f"{query} (SELECT id FROM heats)", (number,))]


def remove(db: Connection, number: int) -> None:
    """Refuses while a later correction rests on it. Whoever has played here since stays."""
    games = brought_by(db, number)
    people = [one for (one,) in db.execute("SELECT id FROM players WHERE imported = ?", (number,))]
    if db.execute(
        "SELECT 1 FROM trail WHERE number > ? AND NOT taken_back AND (kind IN ('import', 'results')"
        " OR EXISTS (SELECT 1 FROM json_each(?)"
        " WHERE instr(subject, value) OR instr(edits, value)))",
        (number, json.dumps(games + people)),
    ).fetchone():
        raise Illegal("changed-since")
    for game in games:
        (table,) = db.execute("SELECT table_id FROM games WHERE id = ?", (game,)).fetchone()
        if table != table_that_shows(db, game):  # the copy that it replaced would be on no table
            raise Illegal("changed-since")
        if table != NO_TABLE:
            game_log.raise_floor(db, table, next_version(db, table))
        db.execute(f"DELETE FROM log WHERE {_LOG_OF}", (game,))
        for part in ("feats", "hands", "seats"):
            db.execute(f"DELETE FROM {part} WHERE game_id = ?", (game,))
        db.execute("DELETE FROM games WHERE id = ?", (game,))
    db.execute(
        "DELETE FROM players WHERE imported = ? AND NOT EXISTS"
        " (SELECT 1 FROM seats WHERE player_id = players.id) AND id NOT IN"
        " (SELECT player_id FROM entries UNION SELECT player_id FROM seated)",
        (number,),
    )
    db.execute("DELETE FROM players WHERE merged_into NOT IN (SELECT id FROM players)")


def _night_here(db: Connection, other: Connection, night: int) -> int | None:
    """The night that has an earlier part of that one."""
    ids = "SELECT coalesce(copy_of, id) FROM games WHERE night = ?"
    games = [game for (game,) in other.execute(ids, (night,))]
    query = "SELECT night FROM json_each(?) CROSS JOIN games ON games.id = value LIMIT 1"
    found = db.execute(query, (json.dumps(games),)).fetchone()
    return int(found[0]) if found else None
