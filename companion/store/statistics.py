"""Reading history, as it was decided at the time. A nameless player has the name ''."""

import json
from sqlite3 import Connection
from typing import Any

from companion.store.database import rows
from companion.store.players import LABEL

Row = dict[str, Any]

_SEATS = "seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id"
_WINS = "count(*) AS games, count(won) AS wins, total(chance) AS expected"


def nights(db: Connection, before: int, most: int) -> list[Row]:
    return rows(
        db,
        "SELECT number, table_id AS 'table', date, closed,"
        " (SELECT count(*) FROM games WHERE night = nights.number) AS games"
        " FROM nights WHERE number < ? ORDER BY number DESC LIMIT ?",
        before,
        most,
    )


def games_of(db: Connection, night: int) -> list[Row]:
    """Without the heats that were seated and then withdrawn."""
    games = rows(
        db,
        "SELECT id, over, stake, variant, rules, unit, share, cause,"
        " (SELECT count(*) FROM hands WHERE game_id = games.id) AS hands"
        " FROM games WHERE night = ? AND NOT (qualifiers AND over AND NOT chance AND NOT hands)"
        " ORDER BY number",
        night,
    )
    return [
        game
        | {
            "over": bool(game["over"]),
            "rules": json.loads(game["rules"]),
            "seats": seats_of(db, game["id"]),
        }
        for game in games
    ]


def seats_of(db: Connection, game: str) -> list[Row]:
    """`won` is what a seat took from the pool: None if it took nothing, and is no winner."""
    seats = rows(
        db,
        f"SELECT seat, entrant, player_id AS player, {LABEL} AS name, paid,"
        " coalesce(won, nullif(portion, 0)) AS won, won IS NOT NULL AS winner"
        f" FROM {_SEATS} WHERE game_id = ? AND seat ORDER BY seat",
        game,
    )
    return [seat | {"winner": bool(seat["winner"])} for seat in seats]


def hands_of(db: Connection, game: str) -> list[Row]:
    query = "SELECT outcome FROM hands WHERE game_id = ? ORDER BY hand"
    return [json.loads(outcome) for (outcome,) in db.execute(query, (game,))]


def leaderboard(db: Connection, since: str, most: int) -> list[Row]:
    """By wins beyond those expected by chance, so that a win at a big table counts for more."""
    return rows(
        db,
        # CROSS keeps this order: from each night to its seats, and names only once counted.
        f"WITH counted AS (SELECT player_id, {_WINS} FROM nights"
        " CROSS JOIN games ON night = nights.number CROSS JOIN seats ON game_id = games.id"
        " WHERE chance AND seat AND coalesce(date, '') >= ? GROUP BY player_id)"
        f" SELECT id AS player, {LABEL} AS name, games, wins, expected"
        " FROM counted JOIN players ON id = player_id WHERE players.name != ''"
        " ORDER BY round(wins - expected, 6) DESC, games, folded LIMIT ?",
        since,
        most,
    )


def record_of(db: Connection, player: str) -> Row | None:
    query = f"SELECT id AS player, {LABEL} AS name FROM players WHERE id = ? AND name != ''"
    named = rows(db, query, player)
    if not named:
        return None
    played = f"FROM {_SEATS} WHERE player_id = ? AND chance AND seat"
    balances = f"SELECT unit, sum(coalesce(won, portion) - paid) {played} AND paid GROUP BY unit"
    feats = (
        "SELECT feat, count(*) FROM seats JOIN feats USING (game_id, entrant) WHERE player_id = ?"
    )
    return {
        **named[0],
        **rows(db, f"SELECT {_WINS}, count(DISTINCT night) AS nights {played}", player)[0],
        "balances": dict(db.execute(balances, (player,))),
        "feats": dict(db.execute(f"{feats} GROUP BY feat", (player,))),
    }


def people(db: Connection, folded: str, most: int) -> list[Row]:
    return rows(
        db,
        f"SELECT id AS player, {LABEL} AS name FROM players"
        " WHERE name != '' AND instr(folded, ?) ORDER BY folded, twin LIMIT ?",
        folded,
        most,
    )
