"""Seasons. Each game belongs to one, and the last season is the one that is running."""

from dataclasses import dataclass
from sqlite3 import Connection

from companion.game.setup import CAUSES
from companion.store import trail
from companion.store.trail import Correction, Subject


@dataclass(frozen=True)
class Season:
    number: int
    name: str
    ends: str | None  # its last day


def all_seasons(db: Connection) -> list[Season]:
    """The oldest first. There is always one."""
    found = db.execute("SELECT number, name, ends FROM seasons ORDER BY number")
    return [Season(*row) for row in found] or [Season(1, "", None)]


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
    db.execute("INSERT OR IGNORE INTO seasons (number) VALUES (1)")


def begin(db: Connection, name: str, day: str | None = None) -> int:
    """Adds a season after the last. The same people hold the shares."""
    store_the_first(db)
    query = (
        "INSERT INTO seasons (number, name, begins, club_holder, charity_holder)"
        " SELECT max(number) + 1, ?, ?, club_holder, charity_holder FROM seasons"
    )
    return db.execute(query, (name, day)).lastrowid or 0


def for_new_game(db: Connection, night: int) -> int:
    """The running season, or a new one if that night is past its last day."""
    season = running(db)
    (date,) = db.execute("SELECT date FROM nights WHERE number = ?", (night,)).fetchone()
    if not (date and season.ends and date > season.ends):
        return season.number
    number = begin(db, "")
    trail.save(db, Correction("season-ended", Subject(season=number)), date, by_host=False)
    return number


def for_past_game(db: Connection, night: int) -> int:
    """By that night's date. The day on which the host began a season is the new one's."""
    (ended,) = db.execute(
        "SELECT min(this.number) FROM nights, seasons AS this"
        " JOIN seasons AS next ON next.number = this.number + 1"
        " WHERE nights.number = ? AND date <= this.ends AND date IS NOT next.begins",
        (night,),
    ).fetchone()
    return ended or for_new_game(db, night)
