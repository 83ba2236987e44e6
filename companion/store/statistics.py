"""Past nights, games and players, as they were decided at the time. No name is the name ''."""

import json
from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from companion.common.json_fields import JsonObject
from companion.game.rules import Option
from companion.game.setup import Terms
from companion.store.players import LABEL

_SEATS = "seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id"
_WINS = "count(*) AS games, count(won) AS wins, total(chance) AS expected"


class Night(NamedTuple):
    number: int
    table: int
    date: str | None
    closed: bool
    games: int


class Person(NamedTuple):
    id: str
    name: str


class PastSeat(NamedTuple):
    seat: int
    entrant: int
    person: Person
    paid: int
    won: int  # what it took from the pool, which a seat can do without being a winner
    winner: bool


class PastGame(NamedTuple):
    id: str
    over: bool
    stake: int
    variant: str
    options: Mapping[str, Option]
    terms: Terms
    hands: int
    seats: list[PastSeat]


class Tally(NamedTuple):
    person: Person
    games: int
    wins: int
    expected: float  # wins, by chance alone


class Career(NamedTuple):
    tally: Tally
    nights: int
    balances: Mapping[str, int]  # by unit
    feats: Mapping[str, int]


def nights(db: Connection, before: int, most: int) -> list[Night]:
    """The latest first."""
    found = db.execute(
        "SELECT number, table_id, date, closed,"
        " (SELECT count(*) FROM games WHERE night = nights.number)"
        " FROM nights WHERE number < ? ORDER BY number DESC LIMIT ?",
        (before, most),
    )
    return [Night(n, table, date, bool(closed), games) for n, table, date, closed, games in found]


def games_of(db: Connection, night: int) -> list[PastGame]:
    """Without the heats that were seated and then withdrawn."""
    found = db.execute(
        "SELECT id, over, stake, variant, rules,"
        " (SELECT count(*) FROM hands WHERE game_id = games.id) AS hands, unit, share, cause"
        " FROM games WHERE night = ? AND NOT (qualifiers AND over AND NOT chance AND NOT hands)"
        " ORDER BY number",
        (night,),
    ).fetchall()
    return [
        PastGame(
            id,
            bool(over),
            stake,
            variant,
            json.loads(rules),
            Terms(*terms),
            hands,
            seats_of(db, id),
        )
        for id, over, stake, variant, rules, hands, *terms in found
    ]


def seats_of(db: Connection, game: str) -> list[PastSeat]:
    found = db.execute(
        f"SELECT seat, entrant, player_id, {LABEL}, paid, coalesce(won, portion), won IS NOT NULL"
        f" FROM {_SEATS} WHERE game_id = ? AND seat ORDER BY seat",
        (game,),
    )
    return [
        PastSeat(seat, entrant, Person(player, name), paid, won, bool(winner))
        for seat, entrant, player, name, paid, won, winner in found
    ]


def hand_documents(db: Connection, game: str) -> list[JsonObject]:
    """Each hand's outcome, in the form in which it is both stored and exported."""
    query = "SELECT outcome FROM hands WHERE game_id = ? ORDER BY hand"
    return [json.loads(outcome) for (outcome,) in db.execute(query, (game,))]


def counters_by_hand(db: Connection, game: str) -> list[dict[int, int]]:
    """After each hand, by entrant."""
    hands = hand_documents(db, game)
    return [dict(zip(hand["entrants"], hand["counters"], strict=True)) for hand in hands]


def leaderboard(db: Connection, since: str, most: int) -> list[Tally]:
    """By wins beyond those expected by chance, so that a win at a big table counts for more."""
    found = db.execute(
        # CROSS keeps this order: from each night to its seats, and names only once counted.
        f"WITH counted AS (SELECT player_id, {_WINS} FROM nights"
        " CROSS JOIN games ON night = nights.number CROSS JOIN seats ON game_id = games.id"
        " WHERE chance AND seat AND coalesce(date, '') >= ? GROUP BY player_id)"
        f" SELECT id, {LABEL}, games, wins, expected"
        " FROM counted JOIN players ON id = player_id WHERE players.name != ''"
        " ORDER BY round(wins - expected, 6) DESC, games, folded LIMIT ?",
        (since, most),
    )
    return [Tally(Person(id, name), games, wins, chance) for id, name, games, wins, chance in found]


def career_of(db: Connection, player: str) -> Career | None:
    query = f"SELECT {LABEL} FROM players WHERE id = ? AND name != ''"
    named = db.execute(query, (player,)).fetchone()
    if not named:
        return None
    played = f"FROM {_SEATS} WHERE player_id = ? AND chance AND seat"
    balances = f"SELECT unit, sum(coalesce(won, portion) - paid) {played} AND paid GROUP BY unit"
    feats = "SELECT feat, count(*) FROM seats JOIN feats USING (game_id, entrant)"
    counts = db.execute(f"SELECT {_WINS}, count(DISTINCT night) {played}", (player,))
    games, wins, expected, night_count = counts.fetchone()
    return Career(
        Tally(Person(player, named[0]), games, wins, expected),
        night_count,
        dict(db.execute(balances, (player,))),
        dict(db.execute(f"{feats} WHERE player_id = ? GROUP BY feat", (player,))),
    )


def people(db: Connection, folded: str, most: int) -> list[Person]:
    found = db.execute(
        f"SELECT id, {LABEL} FROM players"
        " WHERE name != '' AND instr(folded, ?) ORDER BY folded, twin LIMIT ?",
        (folded, most),
    )
    return [Person(id, name) for id, name in found]
