"""The leaderboard, by the rules that its season has chosen. Nights of one date count as one."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.club.history import DAY, GAMES_BY_NIGHT, IN_PERIOD, PLACE, Period
from companion.club.statistics import COUNTS
from companion.store import seasons
from companion.store.database import rows
from companion.store.players import LABEL, NAMED
from companion.store.seasons import League, Season
from companion.words.wording import Wording

Day = str | int  # a date, or the number of a night that has none
# Someone who left a game and came back is placed by the later seat. Few games need looking into.
_IS_LAST_SEAT = (
    "iif(has_latecomers, NOT EXISTS (SELECT 1 FROM seats AS later WHERE later.game_id = id"
    " AND later.seat AND later.entrant > seats.entrant AND later.player_id = seats.player_id), 1)"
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


def league_of(db: Connection, period: Period) -> League:
    """All seasons together are ranked as the running one is."""
    return (seasons.find(db, period.season) or seasons.running(db)).league


def leaderboard(db: Connection, period: Period, after_night: int | None = None) -> list[Ranked]:
    """As it stands, or as it stood after that night. Equal scores share a rank."""
    league, day_of = league_of(db, period), _days(db)
    days = list(dict.fromkeys(day_of.values()))
    if after_night is None:
        query = f"SELECT DISTINCT {DAY} FROM {GAMES_BY_NIGHT} WHERE {COUNTS} AND {IN_PERIOD}"
        played = {day for (day,) in db.execute(query, period)}
        last = next((day for day in reversed(days) if day in played), 0)
    else:
        last = day_of[after_night]
        days = days[: days.index(last) + 1]
    found = db.execute(
        f"{_nightly(league)}, summed AS (SELECT player_id, count(*), sum(games), sum(wins),"
        " total(expected), json_group_array(score), total(games) FILTER (WHERE day != ?4),"
        " json_group_array(score) FILTER (WHERE day != ?4) FROM nightly GROUP BY player_id)"
        f" SELECT {LABEL}, summed.* FROM summed JOIN players ON id = player_id WHERE {NAMED}"
        " ORDER BY folded, twin",
        (*period, json.dumps(days), last),
    )
    lines, now, before = [], {}, {}
    for name, player, nights, games, wins, expected, scores, games_before, scores_before in found:
        score, enough = _total(json.loads(scores), league), max(league.least_games, 1)
        lines.append(Ranked(None, player, name, score, nights, games, wins, expected, 0))
        if games >= enough:
            now[player] = score
        if games_before >= enough:
            before[player] = _total(json.loads(scores_before), league)
    ranks, ranks_before = _ranks(now), _ranks(before)

    def ranked(line: Ranked) -> Ranked:
        rank, was = ranks.get(line.player), ranks_before.get(line.player)
        if not (rank and ranks_before):
            return replace(line, rank=rank)
        return replace(line, rank=rank, moved=was - rank if was else None)

    return sorted(map(ranked, lines), key=lambda one: (one.rank is None, -one.score, one.games))


def night_by_night(db: Connection, player: str) -> list[SeasonScores]:
    """For each season that they played in, the latest first."""
    nights = {day: number for number, day in _days(db).items()}
    found = []
    for season in reversed(seasons.all_seasons(db)):
        query = f"{_nightly(season.league)} SELECT * FROM nightly WHERE player_id = ?4"
        played = rows(db, query, *Period(season.number), json.dumps(list(nights)), player)
        by_day = {one["day"]: one for one in played}
        own = [by_day[day] for day in nights if day in by_day]
        best = sorted(own, key=lambda one: -one["score"])[: season.league.best_nights or None]
        scores = [
            NightScore(
                nights[one["day"]],
                one["day"] if isinstance(one["day"], str) else None,
                *(one["games"], one["wins"], round(one["score"], 6), one in best),
            )
            for one in reversed(own)
        ]
        if scores:
            total = _total((one["score"] for one in own), season.league)
            found.append(SeasonScores(season, total, scores))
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


def _nightly(league: League) -> str:
    """Begins a query with `nightly`, a row for each player and day. It takes a period, and days."""
    worth = "".join(f" WHEN {n} THEN {points:d}" for n, points in enumerate(league.for_places, 1))
    score = {
        "points": f"{league.for_turning_up:d} + sum(points * is_last)",
        "wins": "count(won)",
        "chance": "count(won) - total(chance)",
    }[league.ranked_by]
    return (
        f"WITH counted AS MATERIALIZED (SELECT id, {DAY} AS day, chance, awarded, EXISTS"
        " (SELECT 1 FROM seats WHERE game_id = id AND entrant > starters) AS has_latecomers"
        f" FROM {GAMES_BY_NIGHT} WHERE {COUNTS} AND {IN_PERIOD}"
        " AND day IN (SELECT value FROM json_each(?))),"
        f" placed AS (SELECT player_id, day, chance, won, {_IS_LAST_SEAT} AS is_last,"
        f" CASE {PLACE} WHEN 0 THEN 0{worth} ELSE 0 END AS points"
        # The limit keeps SQLite from working a seat out again after sorting.
        " FROM counted CROSS JOIN seats ON game_id = id WHERE seat LIMIT -1),"
        " nightly AS (SELECT player_id, day, sum(is_last) AS games, count(won) AS wins,"
        f" total(chance) AS expected, {score} AS score FROM placed GROUP BY player_id, day)"
    )


def _days(db: Connection) -> dict[int, Day]:
    """Each night's, in the order in which they were played.

    A night with no date follows the latest that the box had when it began.
    """
    found = db.execute(
        f"SELECT number, {DAY} FROM nights"
        " ORDER BY coalesce(date, max(date) OVER (ORDER BY number)), number"
    )
    return dict(found)


def _total(nightly: Iterable[float], league: League) -> float:
    return round(sum(sorted(nightly, reverse=True)[: league.best_nights or None]), 6)


def _ranks(scores: Mapping[str, float]) -> dict[str, int]:
    first: dict[float, int] = {}
    for rank, score in enumerate(sorted(scores.values(), reverse=True), 1):
        first.setdefault(score, rank)
    return {player: first[score] for player, score in scores.items()}
