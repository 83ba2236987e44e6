"""Beginning a season, setting its end and who holds its shares, and moving a night to another."""

from sqlite3 import Connection

from companion.club.corrections.nights import existing_night
from companion.common.errors import Illegal
from companion.game.setup import CAUSES
from companion.store import players, seasons
from companion.store.seasons import Season
from companion.store.trail import Correction, Subject, edit


def begin(db: Connection, name: str, today: str | None) -> Correction:
    """Ends the running season. A game that is under way counts for the new one."""
    running = seasons.all_seasons(db)[-1]
    number = seasons.begin(db, name, today)
    ends_now = today and (running.ends is None or today < running.ends)
    edits = [edit(db, "seasons", {"number": running.number}, {"ends": today})] if ends_now else []
    db.execute("UPDATE games SET season = ? WHERE NOT over", (number,))
    return Correction("season", Subject(season=number), edits)


def drop(db: Connection, number: int, by_a_last_day: bool) -> None:
    """Takes back the beginning of the running season. Its games go to the one before."""
    if seasons.all_seasons(db)[-1].number != number:
        raise Illegal("changed-since")
    db.execute("UPDATE games SET season = ?1 - 1 WHERE season = ?1", (number,))
    db.execute("DELETE FROM seasons WHERE number = ?", (number,))
    if by_a_last_day:  # which would begin it again with the next game
        db.execute("UPDATE seasons SET ends = NULL WHERE number = ?", (number - 1,))


def describe(db: Connection, season: Season) -> Correction:
    _check_exists(db, season.number)
    if any(one and players.name_of(db, one) is None for one in season.holders.values()):
        raise Illegal("no-such-player")
    seasons.store_the_first(db)
    cells = {"name": season.name, "ends": season.ends}
    cells |= {f"{cause}_holder": season.holders[cause] for cause in CAUSES}
    edits = [edit(db, "seasons", {"number": season.number}, cells)]
    return Correction("season-details", Subject(season=season.number), edits)


def move_night(db: Connection, night: int, season: int) -> Correction:
    existing_night(db, night)
    _check_exists(db, season)
    games = db.execute("SELECT id FROM games WHERE night = ?", (night,)).fetchall()
    if not games:
        raise Illegal("nothing-changes")
    edits = [edit(db, "games", {"id": game}, {"season": season}) for (game,) in games]
    return Correction("move", Subject(night=night, season=season), edits)


def _check_exists(db: Connection, number: int) -> None:
    if not any(season.number == number for season in seasons.all_seasons(db)):
        raise Illegal("no-such-season")
