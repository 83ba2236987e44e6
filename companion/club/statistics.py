"""Adds games up: a person's career, a period's length, and the money that went to good causes."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import NamedTuple

from companion.club.history import DAY, GAMES_BY_NIGHT, IN_PERIOD, Period
from companion.store.game_log import LISTED
from companion.store.players import LABEL, NAMED

# Someone who left a game and came back has two seats in it, each with its stake and its chance.
_PLAYED = "count(DISTINCT games.number) AS games, count(won) AS wins"
COUNTS = "chance AND NOT void AND NOT hidden"  # the game was won, and stands
_BALANCE = "coalesce(won, portion) - paid"


@dataclass(frozen=True)
class Career:
    player: str
    name: str
    games: int
    wins: int
    expected: float
    nights: int
    balances: Mapping[str, int]  # by unit
    feats: Mapping[str, int]


@dataclass(frozen=True)
class Given:
    cause: str
    unit: str
    amount: int


class Takings(NamedTuple):
    """What some games came to for one person, in one unit."""

    games: int = 0
    wins: int = 0
    balance: int = 0


class Span(NamedTuple):
    """How much of a period has been played."""

    nights: int
    games: int
    first_date: str | None
    last_date: str | None


def career_of(db: Connection, player: str) -> Career | None:
    """Over every season. None for someone who has no name, or was merged into another."""
    query = f"SELECT {LABEL} FROM players WHERE id = ? AND {NAMED}"
    named = db.execute(query, (player,)).fetchone()
    if not named:
        return None
    played = (
        "FROM seats JOIN games ON id = game_id JOIN nights ON nights.number = night"
        f" WHERE player_id = ? AND {COUNTS} AND seat"
    )
    counts = db.execute(
        f"SELECT {_PLAYED}, total(chance), count(DISTINCT {DAY}) {played}", (player,)
    )
    games, wins, expected, nights = counts.fetchone()
    by_unit = f"SELECT unit, sum({_BALANCE}) {played} AND paid GROUP BY unit"
    by_feat = (
        "SELECT feat, count(*) FROM seats JOIN feats USING (game_id, entrant)"
        " JOIN games ON id = game_id"
        " WHERE player_id = ? AND NOT void AND NOT hidden GROUP BY feat"
    )
    balances, feats = (dict(db.execute(query, (player,))) for query in (by_unit, by_feat))
    return Career(player, named[0], games, wins, expected, nights, balances, feats)


def span_of(db: Connection, period: Period) -> Span:
    query = (
        "SELECT count(DISTINCT night), count(*), min(date), max(date)"
        f" FROM {GAMES_BY_NIGHT} WHERE {LISTED} AND {IN_PERIOD}"
    )
    return Span(*db.execute(query, period).fetchone())


def given_in(db: Connection, period: Period) -> list[Given]:
    """The period's shares for the club and for charity."""
    return _given(db, IN_PERIOD, *period)


def given_by(db: Connection, games: Collection[str]) -> list[Given]:
    return _given(db, "games.id IN (SELECT value FROM json_each(?))", json.dumps(list(games)))


def takings_from(db: Connection, games: Collection[str]) -> dict[tuple[str, str], Takings]:
    """By player and unit."""
    found = db.execute(
        f"SELECT player_id, unit, {_PLAYED}, sum({_BALANCE}) FROM json_each(?)"
        " CROSS JOIN games ON games.id = value CROSS JOIN seats ON game_id = games.id"
        f" WHERE {COUNTS} AND seat GROUP BY player_id, unit",
        (json.dumps(list(set(games))),),
    )
    return {(player, unit): Takings(*sums) for player, unit, *sums in found}


def _given(db: Connection, which: str, *values: int | str) -> list[Given]:
    found = db.execute(
        f"SELECT cause, unit, -sum({_BALANCE}) AS amount FROM games"
        " CROSS JOIN nights ON nights.number = night CROSS JOIN seats ON game_id = games.id"
        f" WHERE share AND {COUNTS} AND {which}"
        " GROUP BY cause, unit HAVING amount ORDER BY cause DESC, unit",
        values,
    )
    return [Given(*row) for row in found]
