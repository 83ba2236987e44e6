"""Reads past nights and their games, as they were decided or corrected.

The fields of these values are the JSON that the pages and the export get.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Annotated, NamedTuple

from companion.common.json_converter import JsonObject, override, to_json
from companion.game.rules import Option
from companion.store.database import rows
from companion.store.game_log import LISTED
from companion.store.players import LABEL

GAMES_BY_NIGHT = "nights CROSS JOIN games ON night = nights.number"
IN_PERIOD = "? IN (0, season) AND coalesce(date, '') >= ?"  # takes the two values of a `Period`
_MONEY = {"stake", "unit", "share", "cause", "paid", "won"}


class Period(NamedTuple):
    season: int  # 0 is every season
    since: str = ""  # its first day, which also leaves out the nights with no date


@dataclass(frozen=True)
class Night:
    number: int
    table: int  # 0 holds the heats that none of this box's tables played
    date: str | None
    closed: bool
    games: int
    # These two tell it from the other nights of its date.
    names_table: bool
    twin: int  # 2 for that table's second night


@dataclass(frozen=True)
class PastSeat:
    seat: int
    entrant: int
    player: str
    name: str  # empty for someone who has none
    paid: int
    won: int | None  # what it took from the pool, which a seat can do without being a winner
    winner: bool

    @property
    def balance(self) -> int:
        return (self.won or 0) - self.paid


@dataclass(frozen=True)
class PastGame:
    id: str
    over: bool
    variant: str
    rules: Mapping[str, Option]
    stake: int
    unit: str
    share: int
    cause: str
    hands: int
    void: bool  # then nobody has paid or won anything
    seats: list[PastSeat]
    season: Annotated[int, override(omit=True)]
    awarded: Annotated[bool, override(omit=True)]  # the host chose its winners
    is_heat: Annotated[bool, override(omit=True)]

    @property
    def winners(self) -> list[PastSeat]:
        return [seat for seat in self.seats if seat.winner]


def without_money(played: PastGame | PastSeat) -> JsonObject:
    """Its JSON, for someone who may not read the books."""
    shown = {name: value for name, value in to_json(played).items() if name not in _MONEY}
    if isinstance(played, PastGame):
        shown["seats"] = list(map(without_money, played.seats))
    return shown


def night(db: Connection, number: int) -> Night | None:
    return _nights(db, [number]).get(number)


def all_nights(db: Connection) -> list[Night]:
    """In the order in which this box came to have them."""
    numbers = [number for (number,) in db.execute("SELECT number FROM nights ORDER BY number")]
    nights = _nights(db, numbers)
    return [nights[number] for number in numbers]


def nights_of(db: Connection, period: Period, skip: int, most: int) -> list[tuple[Night, int]]:
    """The open ones and then the latest, each with how many of its games are in the period."""
    query = (
        f"SELECT nights.number, count(*) FROM {GAMES_BY_NIGHT} WHERE {LISTED} AND {IN_PERIOD}"
        " GROUP BY nights.number ORDER BY closed, date DESC, nights.number DESC LIMIT ? OFFSET ?"
    )
    counts = dict(db.execute(query, (*period, most, skip)))
    nights = _nights(db, list(counts))
    return [(nights[number], count) for number, count in counts.items()]


def games_of(db: Connection, night: int) -> list[PastGame]:
    query = (
        "SELECT id, over, variant, rules, stake, unit, share, cause, void, season, awarded,"
        " qualifiers AS is_heat, (SELECT count(*) FROM hands WHERE game_id = games.id) AS hands"
        f" FROM games WHERE night = ? AND {LISTED} ORDER BY number"
    )
    games = []
    for game in rows(db, query, night):
        game |= {flag: bool(game[flag]) for flag in ("over", "void", "awarded", "is_heat")}
        game |= {"rules": json.loads(game["rules"]), "seats": seats_of(db, game["id"])}
        games.append(PastGame(**game))
    return games


def place_in_its_night(db: Connection, game: str) -> int:
    """From 1, as `games_of` lists them."""
    query = (
        "SELECT count(*) FROM (SELECT night, number FROM games WHERE id = ?) AS this"
        f" JOIN games USING (night) WHERE games.number < this.number AND {LISTED}"
    )
    return int(db.execute(query, (game,)).fetchone()[0]) + 1


def seats_of(db: Connection, game: str) -> list[PastSeat]:
    found = db.execute(
        f"SELECT seat, entrant, player_id, {LABEL}, paid * (NOT void),"
        " iif(void, NULL, coalesce(won, nullif(portion, 0))), won IS NOT NULL AND NOT void"
        " FROM seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id"
        " WHERE game_id = ? AND seat ORDER BY seat",
        (game,),
    )
    return [
        PastSeat(seat, entrant, player, name, paid, won, bool(winner))
        for seat, entrant, player, name, paid, won, winner in found
    ]


def hands_of(db: Connection, game: str) -> list[JsonObject]:
    """Each hand's outcome, in the form in which it is both stored and exported."""
    query = "SELECT outcome FROM hands WHERE game_id = ? ORDER BY hand"
    return [json.loads(outcome) for (outcome,) in db.execute(query, (game,))]


def counters_by_hand(db: Connection, game: str) -> list[dict[int, int]]:
    """After each hand, by entrant."""
    hands = hands_of(db, game)
    return [dict(zip(hand["entrants"], hand["counters"], strict=True)) for hand in hands]


def titles(db: Connection) -> dict[int, str]:
    query = "SELECT number, json_extract(plan, '$.title') FROM tournaments ORDER BY number"
    return dict(db.execute(query))


def player_of(db: Connection, tournament: int, entry: int) -> str:
    query = "SELECT player_id FROM entries WHERE tournament = ? AND number = ?"
    return str(db.execute(query, (tournament, entry)).fetchone()[0])


def _nights(db: Connection, numbers: list[int]) -> dict[int, Night]:
    """Those nights and the others of their dates, by number.

    A night that is cleared as practice keeps its twin, so that the trail can still name it. One
    that is left with no game at all, as when an import is taken back, gives way to the others.
    """
    found = db.execute(
        "SELECT number, table_id, date, closed,"
        f" (SELECT count(*) FROM games WHERE night = nights.number AND {LISTED}),"
        " NOT table_id OR max(table_id) OVER (PARTITION BY coalesce(date, number)) > 1,"
        " row_number() OVER (PARTITION BY coalesce(date, number), table_id"
        " ORDER BY NOT EXISTS (SELECT 1 FROM games WHERE night = nights.number), number)"
        " FROM nights WHERE coalesce(date, number) IN"
        " (SELECT coalesce(date, number) FROM json_each(?) CROSS JOIN nights ON number = value)",
        (json.dumps(numbers),),
    )
    return {
        number: Night(number, table, date, bool(closed), games, bool(names_table), twin)
        for number, table, date, closed, games, names_table, twin in found
    }
