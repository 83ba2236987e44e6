"""Reads past nights and their games, as they were decided or corrected.

The fields of these values are the JSON that the pages and the export get.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection
from typing import Annotated, NamedTuple

from companion.common.errors import Unreadable
from companion.common.json_converter import JsonObject, override, to_json
from companion.common.money import EURO
from companion.common.text import excerpt
from companion.game.rules import Option
from companion.store.database import rows
from companion.store.game_log import LISTED
from companion.store.players import LABEL

GAMES_BY_NIGHT = "nights CROSS JOIN games ON night = nights.number"
DAY = "coalesce(date, nights.number)"  # by which a player's nights are counted
IN_PERIOD = "? IN (0, season) AND coalesce(date, '') >= ?"  # takes the two values of a `Period`
# In a query on games and their seats. A winner is first. Then comes the `place` that a tournament
# or the paper gave, or else the `finish` that the moves gave, below anyone whom the host has since
# made the winner. It is NULL where nobody wrote the order down.
PLACE = (
    "CASE WHEN won NOT NULL THEN 1 WHEN place THEN place WHEN awarded AND finish THEN finish +"
    " (SELECT count(won) FROM seats AS other WHERE other.game_id = seats.game_id"
    " AND other.finish >= seats.finish) ELSE finish END"
)
_TABLE = "coalesce(played_at, nights.table_id)"  # at which a game was played
_MONEY = {"stake", "unit", "share", "cause", "paid", "won"}


class Period(NamedTuple):
    season: int  # 0 is every season
    since: str = ""  # its first day, which also leaves out the nights with no date


@dataclass(frozen=True)
class Night:
    number: int
    table: int  # that began it. 0 holds the games that none of this box's tables played.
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
    place: int | None  # in a game that was won, if it is known

    @property
    def balance(self) -> int:
        return (self.won or 0) - self.paid


@dataclass(frozen=True)
class PastGame:
    id: str
    table: int
    on_paper: bool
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


def read_day(typed: str) -> str:
    """As a date field sends it."""
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise Unreadable("bad-date", text=excerpt(typed)) from None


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
        "SELECT id, on_paper, over, variant, rules, stake, unit, share, cause, void, season,"
        f' awarded, {_TABLE} AS "table",'
        " qualifiers AS is_heat, (SELECT count(*) FROM hands WHERE game_id = games.id) AS hands"
        f" FROM {GAMES_BY_NIGHT} WHERE nights.number = ? AND {LISTED} ORDER BY games.number"
    )
    games = []
    for game in rows(db, query, night):
        flags = ("on_paper", "over", "void", "awarded", "is_heat")
        game |= {flag: bool(game[flag]) for flag in flags}
        game |= {"rules": json.loads(game["rules"]), "seats": seats_of(db, game["id"])}
        games.append(PastGame(**game))
    return games


def tables_of(db: Connection, night: int) -> list[int]:
    """Those of this box that have played in it."""
    query = "SELECT DISTINCT table_id FROM games WHERE night = ? AND table_id ORDER BY 1"
    return [table for (table,) in db.execute(query, (night,))]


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
        " iif(void, NULL, coalesce(won, nullif(portion, 0))), won IS NOT NULL AND NOT void,"
        f" iif(chance AND NOT void, {PLACE}, NULL)"
        " FROM seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id"
        " WHERE game_id = ? AND seat ORDER BY seat",
        (game,),
    )
    return [
        PastSeat(seat, entrant, player, name, paid, won, bool(winner), place)
        for seat, entrant, player, name, paid, won, winner, place in found
    ]


def hands_of(db: Connection, game: str) -> list[JsonObject]:
    """Each hand's outcome, in the form in which it is both stored and exported."""
    query = "SELECT outcome FROM hands WHERE game_id = ? ORDER BY hand"
    return [json.loads(outcome) for (outcome,) in db.execute(query, (game,))]


def counters_by_hand(db: Connection, game: str) -> list[dict[int, int]]:
    """After each hand, by entrant."""
    hands = hands_of(db, game)
    return [dict(zip(hand["entrants"], hand["counters"], strict=True)) for hand in hands]


def usual_unit(db: Connection) -> str:
    """That of the last game for money."""
    query = "SELECT unit FROM games WHERE stake AND NOT hidden ORDER BY number DESC LIMIT 1"
    return str(next(iter(db.execute(query)), (EURO,))[0])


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
    games = "FROM games WHERE night = nights.number"
    found = db.execute(
        f"WITH named AS (SELECT *, (SELECT count(*) {games} AND {LISTED}) AS listed,"
        f" iif(table_id, max(table_id) OVER (PARTITION BY coalesce(date, number)) > 1"
        f" AND NOT EXISTS (SELECT 1 {games} AND {_TABLE} NOT IN (0, nights.table_id)),"
        f" NOT EXISTS (SELECT 1 {games} AND on_paper) AND EXISTS (SELECT 1 {games})) AS names_table"
        " FROM nights WHERE coalesce(date, number) IN"
        " (SELECT coalesce(date, number) FROM json_each(?) CROSS JOIN nights ON number = value))"
        " SELECT number, table_id, date, closed, listed, names_table, row_number() OVER"
        " (PARTITION BY coalesce(date, number), iif(names_table, table_id, NULL)"
        f" ORDER BY NOT EXISTS (SELECT 1 {games}), number) FROM named AS nights",
        (json.dumps(numbers),),
    )
    return {
        number: Night(number, table, day, bool(closed), games, bool(names_table), twin)
        for number, table, day, closed, games, names_table, twin in found
    }
