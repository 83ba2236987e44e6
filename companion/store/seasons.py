"""Seasons. Each game belongs to one, and the last season is the one that is running."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Annotated, Literal

from companion.common.json_converter import between, read_json, to_json
from companion.game.setup import CAUSES
from companion.store import trail
from companion.store.trail import Correction, Subject

Count = Annotated[int, between(0, 10_000)]


@dataclass(frozen=True)
class League:
    """How a season is ranked. Its field names are stored."""

    ranked_by: Literal["points", "wins", "chance"] = "points"
    for_places: Sequence[Count] = (5, 3, 2, 1)  # the points, from first place down
    for_turning_up: Count = 2  # each night
    best_nights: Count = 0  # 0 counts them all
    least_games: Count = 0  # for a rank

    @property
    def has_points(self) -> bool:
        return any(self.for_places) or bool(self.for_turning_up)

    @property
    def stored(self) -> str:
        return json.dumps(to_json(self))


@dataclass(frozen=True)
class Season:
    number: int
    name: str
    ends: str | None  # its last day
    league: League = League()


def all_seasons(db: Connection) -> list[Season]:
    """The oldest first. There is always one."""
    found = db.execute("SELECT number, name, ends, league FROM seasons ORDER BY number")
    stored = [Season(n, name, ends, read_json(League, league)) for n, name, ends, league in found]
    return stored or [Season(1, "", None)]


def running(db: Connection) -> Season:
    return all_seasons(db)[-1]


def find(db: Connection, number: int) -> Season | None:
    return next((season for season in all_seasons(db) if season.number == number), None)


def holders(db: Connection, number: int) -> dict[str, str]:
    """The id of whoever holds each cause's share, where somebody does."""
    found = db.execute(
        "SELECT club_holder, charity_holder FROM seasons WHERE number = ?", (number,)
    )
    held = zip(CAUSES, found.fetchone() or (), strict=False)
    return {cause: player for cause, player in held if player}


def store_the_first(db: Connection) -> None:
    """Gives the first season a row, so that it can be changed."""
    db.execute("INSERT OR IGNORE INTO seasons (number, league) VALUES (1, ?)", (League().stored,))


def begin(db: Connection, name: str, day: str | None = None) -> int:
    """Adds a season after the last, ranked by points. It keeps the rest of the league's rules."""
    store_the_first(db)
    query = (
        "INSERT INTO seasons (number, name, begins, league, club_holder, charity_holder)"
        " SELECT max(number) + 1, ?, ?, ?, club_holder, charity_holder FROM seasons"
    )
    league = replace(running(db).league, ranked_by="points")
    if not league.has_points:
        league = League(best_nights=league.best_nights, least_games=league.least_games)
    return db.execute(query, (name, day, league.stored)).lastrowid or 0


def for_new_game(db: Connection, night: int) -> int:
    """The running season, or a new one if that night is past its last day."""
    season = running(db)
    (date,) = db.execute("SELECT date FROM nights WHERE number = ?", (night,)).fetchone()
    if not (date and season.ends and date > season.ends):
        return season.number
    number = begin(db, "")
    trail.save(db, Correction("season-ended", Subject(season=number)), date, by_host=False)
    return number


def of_date(db: Connection, date: str | None) -> int:
    """The day on which the host began a season is the new one's. By default, the running one."""
    (ended,) = db.execute(
        "SELECT min(this.number) FROM seasons AS this JOIN seasons AS next"
        " ON next.number = this.number + 1 WHERE ?1 <= this.ends AND ?1 IS NOT next.begins",
        (date,),
    ).fetchone()
    return ended or running(db).number


def for_past_game(db: Connection, night: int) -> int:
    """By that night's date."""
    (date,) = db.execute("SELECT date FROM nights WHERE number = ?", (night,)).fetchone()
    season = of_date(db, date)
    return for_new_game(db, night) if season == running(db).number else season
