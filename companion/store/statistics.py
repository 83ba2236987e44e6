"""Past nights, games and players, as they were decided or corrected. No name is the name ''."""

import json
from collections.abc import Collection, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from companion.common.json_fields import JsonObject
from companion.game.rules import Option
from companion.game.setup import Terms
from companion.store.game_log import LISTED
from companion.store.players import LABEL, NAMED

_SEATS = "seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id"
# Someone who left a game and came back has two seats in it, each with its stake and its chance.
_PLAYED = "count(DISTINCT games.number) AS games, count(won) AS wins"
_WINS = f"{_PLAYED}, total(chance) AS expected"
_COUNTS = "chance AND NOT void AND NOT hidden"  # the game was won, and stands
_IN_PERIOD = "? IN (0, season) AND coalesce(date, '') >= ?"
_TAKEN_HOME = "coalesce(won, portion) - paid"
_GAMES_BY_NIGHT = "nights CROSS JOIN games ON night = nights.number"


class Period(NamedTuple):
    season: int  # 0 is every season
    since: str = ""  # its first day, which also leaves out the nights with no date


class Night(NamedTuple):
    number: int
    table: int  # 0 holds the heats that none of this box's tables played
    date: str | None
    closed: bool
    games: int
    # These two tell it from the other nights of its date.
    names_table: bool
    twin: int  # 2 for that table's second night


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
    season: int
    void: bool  # then nobody has paid or won anything
    awarded: bool  # the host chose its winners
    is_heat: bool


class Tally(NamedTuple):
    person: Person
    games: int
    wins: int
    expected: float  # wins, by chance alone

    @property
    def lead(self) -> float:
        return round(self.wins - self.expected, 6)


class Career(NamedTuple):
    tally: Tally
    nights: int
    balances: Mapping[str, int]  # by unit
    feats: Mapping[str, int]


class Takings(NamedTuple):
    """What some games came to for one person, in one unit."""

    games: int = 0
    wins: int = 0
    balance: int = 0


class Given(NamedTuple):
    cause: str
    unit: str
    amount: int


class Span(NamedTuple):
    """How much of a period has been played."""

    nights: int
    games: int
    first_date: str | None
    last_date: str | None


def night(db: Connection, number: int) -> Night | None:
    return _nights(db, [number]).get(number)


def all_nights(db: Connection) -> list[Night]:
    """In the order in which this box came to have them."""
    numbers = [number for (number,) in db.execute("SELECT number FROM nights")]
    return sorted(_nights(db, numbers).values())


def nights_of(db: Connection, period: Period, skip: int, most: int) -> list[tuple[Night, int]]:
    """The open ones and then the latest, each with how many of its games are in the period."""
    query = (
        f"SELECT nights.number, count(*) FROM {_GAMES_BY_NIGHT} WHERE {LISTED} AND {_IN_PERIOD}"
        " GROUP BY nights.number ORDER BY closed, date DESC, nights.number DESC LIMIT ? OFFSET ?"
    )
    counts = dict(db.execute(query, (*period, most, skip)))
    nights = _nights(db, list(counts))
    return [(nights[number], count) for number, count in counts.items()]


def games_of(db: Connection, night: int) -> list[PastGame]:
    found = db.execute(
        "SELECT id, over, stake, variant, rules, season, void, awarded, qualifiers,"
        " (SELECT count(*) FROM hands WHERE game_id = games.id) AS hands, unit, share, cause"
        f" FROM games WHERE night = ? AND {LISTED} ORDER BY number",
        (night,),
    ).fetchall()
    return [
        PastGame(
            *(id, bool(over), stake, variant, json.loads(rules), Terms(*terms), hands),
            *(seats_of(db, id), season, bool(void), bool(awarded), bool(heat)),
        )
        for id, over, stake, variant, rules, season, void, awarded, heat, hands, *terms in found
    ]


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
        " coalesce(won, portion) * (NOT void), won IS NOT NULL AND NOT void"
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


def leaderboard(db: Connection, period: Period) -> list[tuple[int, Tally]]:
    """Ranks by wins beyond those expected by chance, so that a win at a big table counts for more.

    Equal scores share a rank.
    """
    found = db.execute(
        # CROSS keeps this order: from each night to its seats, and names only once counted.
        f"WITH counted AS (SELECT player_id, {_WINS} FROM {_GAMES_BY_NIGHT}"
        f" CROSS JOIN seats ON game_id = games.id WHERE {_COUNTS} AND {_IN_PERIOD} AND seat"
        " GROUP BY player_id)"
        " SELECT rank() OVER (ORDER BY round(wins - expected, 6) DESC) AS place,"
        f" id, {LABEL}, games, wins, expected FROM counted JOIN players ON id = player_id"
        f" WHERE {NAMED} ORDER BY place, games, folded, twin",
        period,
    )
    return [
        (rank, Tally(Person(id, name), games, wins, chance))
        for rank, id, name, games, wins, chance in found
    ]


def span_of(db: Connection, period: Period) -> Span:
    query = (
        "SELECT count(DISTINCT night), count(*), min(date), max(date)"
        f" FROM {_GAMES_BY_NIGHT} WHERE {LISTED} AND {_IN_PERIOD}"
    )
    return Span(*db.execute(query, period).fetchone())


def given_in(db: Connection, period: Period) -> list[Given]:
    """The period's shares for the club and for charity."""
    return _given(db, _IN_PERIOD, *period)


def given_by(db: Connection, games: Collection[str]) -> list[Given]:
    return _given(db, "games.id IN (SELECT value FROM json_each(?))", json.dumps(list(games)))


def takings_from(db: Connection, games: Collection[str]) -> dict[tuple[str, str], Takings]:
    """By player and unit."""
    found = db.execute(
        f"SELECT player_id, unit, {_PLAYED}, sum({_TAKEN_HOME}) FROM json_each(?)"
        " CROSS JOIN games ON games.id = value CROSS JOIN seats ON game_id = games.id"
        f" WHERE {_COUNTS} AND seat GROUP BY player_id, unit",
        (json.dumps(list(set(games))),),
    )
    return {(player, unit): Takings(*sums) for player, unit, *sums in found}


def career_of(db: Connection, player: str) -> Career | None:
    """Over every season."""
    query = f"SELECT {LABEL} FROM players WHERE id = ? AND {NAMED}"
    named = db.execute(query, (player,)).fetchone()
    if not named:
        return None
    played = f"FROM {_SEATS} WHERE player_id = ? AND {_COUNTS} AND seat"
    balances = f"SELECT unit, sum({_TAKEN_HOME}) {played} AND paid GROUP BY unit"
    feats = (
        "SELECT feat, count(*) FROM seats JOIN feats USING (game_id, entrant)"
        " JOIN games ON id = game_id"
        " WHERE player_id = ? AND NOT void AND NOT hidden GROUP BY feat"
    )
    counts = db.execute(f"SELECT {_WINS}, count(DISTINCT night) {played}", (player,))
    games, wins, expected, night_count = counts.fetchone()
    return Career(
        Tally(Person(player, named[0]), games, wins, expected),
        night_count,
        dict(db.execute(balances, (player,))),
        dict(db.execute(feats, (player,))),
    )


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


def _given(db: Connection, which: str, *values: int | str) -> list[Given]:
    found = db.execute(
        f"SELECT cause, unit, -sum({_TAKEN_HOME}) AS amount FROM games"
        " CROSS JOIN nights ON nights.number = night CROSS JOIN seats ON game_id = games.id"
        f" WHERE share AND {_COUNTS} AND {which}"
        " GROUP BY cause, unit HAVING amount ORDER BY cause DESC, unit",
        values,
    )
    return [Given(*row) for row in found]
