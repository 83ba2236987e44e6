"""The leaderboard, by the rules that its season has chosen. Nights of one date count as one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple

from companion.club.history import GAMES_BY_NIGHT, IN_PERIOD, PLACE, Period
from companion.club.statistics import COUNTS, WINS
from companion.store import seasons
from companion.store.players import LABEL, NAMED
from companion.store.seasons import League, Season
from companion.words.wording import Wording

Day = str | int  # a date, or the number of a night that has none
_DAY = "coalesce(date, nights.number)"
# Someone who left a game and came back is placed by the later seat.
_CAME_BACK = (
    "EXISTS (SELECT 1 FROM seats AS later WHERE later.game_id = seats.game_id AND later.seat"
    " AND later.entrant > max(starters, seats.entrant) AND later.player_id = seats.player_id)"
)


@dataclass(frozen=True)
class Ranked:
    rank: int | None  # None with too few games
    player: str
    name: str
    score: float  # points, wins, or wins beyond chance
    nights: int
    games: int
    wins: int
    expected: float  # wins, by chance alone
    moved: int | None  # places risen on the last night. None if it brought their first rank.


@dataclass(frozen=True)
class NightScore:
    night: int
    date: str | None
    games: int
    wins: int
    score: float
    counts: bool  # it is among their best


@dataclass(frozen=True)
class SeasonScores:
    season: Season
    score: float
    nights: list[NightScore]  # the latest first


class _Played(NamedTuple):
    """One player's games of one day, as the query has them."""

    player: str
    day: Day
    games: int
    wins: int
    expected: float
    score: float


_GAMES, _WINS, _EXPECTED, _SCORE = map(itemgetter, range(2, 6))


def league_of(db: Connection, period: Period) -> League:
    """All seasons together are ranked as the running one is."""
    return (seasons.find(db, period.season) or seasons.running(db)).league


def leaderboard(db: Connection, period: Period, after_night: int | None = None) -> list[Ranked]:
    """As it stands, or as it stood after that night. Equal scores share a rank."""
    league, days = league_of(db, period), _days(db)
    order = {day: place for place, day in enumerate(dict.fromkeys(days.values()))}
    played = _played(db, period, league)
    if after_night is None:
        last = max({one.day for one in played}, key=order.__getitem__, default=0)
    else:
        last = days[after_night]
        played = [one for one in played if order[one.day] <= order[last]]
    names = dict(db.execute(f"SELECT id, {LABEL} FROM players WHERE {NAMED} ORDER BY folded, twin"))
    by_player = defaultdict(list)
    for one in played:
        by_player[one.player].append(one)
    now = {player: by_player[player] for player in names if player in by_player}
    earlier = {player: [one for one in own if one.day != last] for player, own in now.items()}
    ranks, ranks_before = _ranks(now, league), _ranks(earlier, league)

    def line(player: str, own: list[_Played]) -> Ranked:
        rank, before = ranks.get(player), ranks_before.get(player)
        moved = before - rank if rank and before else None if rank and ranks_before else 0
        games, wins, expected = (sum(map(part, own)) for part in (_GAMES, _WINS, _EXPECTED))
        score = _total(own, league)
        return Ranked(rank, player, names[player], score, len(own), games, wins, expected, moved)

    lines = (line(player, own) for player, own in now.items())
    return sorted(lines, key=lambda one: (one.rank is None, -one.score, one.games))


def night_by_night(db: Connection, player: str) -> list[SeasonScores]:
    """For each season that they played in, the latest first."""
    nights = {day: number for number, day in _days(db).items()}
    found = []
    for season in reversed(seasons.all_seasons(db)):
        own = {one.day: one for one in _played(db, Period(season.number), season.league, player)}
        in_order = [own[day] for day in nights if day in own]
        best = sorted(in_order, key=_SCORE, reverse=True)[: season.league.best_nights or None]
        scores = [
            NightScore(
                nights[one.day],
                one.day if isinstance(one.day, str) else None,
                *(one.games, one.wins, round(one.score, 6), one in best),
            )
            for one in reversed(in_order)
        ]
        if scores:
            found.append(SeasonScores(season, _total(in_order, season.league), scores))
    return found


def method(league: League, words: Wording) -> str:
    """How the leaderboard is worked out, in a few sentences."""
    by_points, place = league.ranked_by == "points", "league.method.place"
    places = [words.say(place, number=n, count=one) for n, one in enumerate(league.for_places, 1)]
    said = []
    if not by_points:
        said.append(words.say(f"league.method.{league.ranked_by}"))
    elif places:
        said.append(words.say("league.method.places", text=", ".join(places)))
    counts = {
        "turning-up": league.for_turning_up * by_points,
        "best": league.best_nights,
        "least": league.least_games,
    }
    said += [words.say(f"league.method.{key}", count=n) for key, n in counts.items() if n]
    return " ".join(said)


def _played(db: Connection, period: Period, league: League, player: str = "") -> list[_Played]:
    worth = "".join(f" WHEN {n} THEN {points:d}" for n, points in enumerate(league.for_places, 1))
    score = {
        "points": f"{league.for_turning_up:d} + total(iif({_CAME_BACK}, 0,"
        f" CASE {PLACE} WHEN 0 THEN 0{worth} END))",
        "wins": "count(won)",
        "chance": "count(won) - total(chance)",
    }[league.ranked_by]
    found = db.execute(
        # CROSS keeps this order: from each night to its seats.
        f"SELECT player_id, {_DAY} AS day, {WINS}, {score} FROM {GAMES_BY_NIGHT}"
        f" CROSS JOIN seats ON game_id = games.id WHERE {COUNTS} AND {IN_PERIOD} AND seat"
        " AND ? IN ('', player_id) GROUP BY day, player_id",
        (*period, player),
    )
    return list(map(_Played._make, found.fetchall()))


def _days(db: Connection) -> dict[int, Day]:
    """Each night's, in the order in which they were played.

    A night with no date follows the latest that the box had when it began.
    """
    found = db.execute(
        f"SELECT number, {_DAY} FROM nights"
        " ORDER BY coalesce(date, max(date) OVER (ORDER BY number)), number"
    )
    return dict(found)


def _total(own: Sequence[_Played], league: League) -> float:
    best = sorted(map(_SCORE, own), reverse=True)[: league.best_nights or None]
    return float(round(sum(best), 6))


def _ranks(played: Mapping[str, Sequence[_Played]], league: League) -> dict[str, int]:
    """Of those who have played enough."""
    enough = max(league.least_games, 1)
    scores = {
        player: _total(own, league)
        for player, own in played.items()
        if sum(map(_GAMES, own)) >= enough
    }
    first: dict[float, int] = {}
    for rank, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first.setdefault(score, rank)
    return {player: first[score] for player, score in scores.items()}
