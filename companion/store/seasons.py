"""Seasons. Each game belongs to one, and the last season is the one that is running."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import NamedTuple

from companion.game.setup import CAUSES
from companion.store import trail
from companion.store.trail import Correction, Subject


class Season(NamedTuple):
    number: int
    name: str
    ends: str | None  # its last day
    holders: Mapping[str, str | None]  # the id of whoever holds each cause's share


def all_seasons(db: Connection) -> list[Season]:
    """The oldest first. There is always one."""
    query = "SELECT number, name, ends, club_holder, charity_holder FROM seasons ORDER BY number"
    return [
        Season(number, name, ends, dict(zip(CAUSES, holders, strict=True)))
        for number, name, ends, *holders in db.execute(query)
    ] or [Season(1, "", None, dict.fromkeys(CAUSES))]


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
    running = all_seasons(db)[-1]
    (date,) = db.execute("SELECT date FROM nights WHERE number = ?", (night,)).fetchone()
    if not (date and running.ends and date > running.ends):
        return running.number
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
