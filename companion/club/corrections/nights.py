"""Corrections of a whole night: reopening it, its date, its season, and practice."""

from sqlite3 import Connection

from companion.club import history
from companion.club.corrections.games import Day, Number
from companion.club.corrections.season_changes import check_season_exists
from companion.club.history import Night
from companion.common.errors import Illegal
from companion.store import seasons
from companion.store.database import rows
from companion.store.trail import Correction, Edit, Subject, edit


def reopen(db: Connection, *, night: Number) -> Correction:
    """Opens its tables' last closed night again. Games that were begun since become part of it."""
    if not _existing_night(db, night).closed:
        raise Illegal("nothing-changes")
    since = db.execute(
        "SELECT id, night, closed FROM games JOIN nights ON nights.number = night WHERE night IN"
        " (SELECT night FROM (SELECT table_id, max(first_version) AS last FROM games"
        " WHERE night = ? AND table_id GROUP BY table_id) JOIN games USING (table_id)"
        " WHERE first_version > last) ORDER BY games.number",
        (night,),
    ).fetchall()
    if not history.tables_of(db, night) or any(closed for _, _, closed in since):
        raise Illegal("night-too-old")
    edits = [edit(db, "nights", {"number": night}, {"closed": 0})]
    edits += [edit(db, "games", {"id": game}, {"night": night}) for game, _, _ in since]
    edits += [
        edit(db, "debts", debt, {"carried_to": night})
        for later in sorted({later for _, later, _ in since})
        for debt in rows(db, "SELECT number FROM debts WHERE carried_to = ?", later)
    ]
    subject = Subject(game=_last_game_of(db, night), night=night, count=len(since))
    return Correction("reopen", subject, edits)


def check_may_close_again(db: Connection, reopening: Correction) -> None:
    """A game that was begun or taken up again since the reopening must not be shut in."""
    night, taken_in = reopening.subject.night, [one.key for one in reopening.edits]
    under_way = rows(db, "SELECT id FROM games WHERE night = ? AND NOT over", night)
    is_shut_in = any(game not in taken_in for game in under_way)
    if is_shut_in or _last_game_of(db, night) != reopening.subject.game:
        raise Illegal("played-since")


def redate(db: Connection, *, night: Number, date: Day) -> Correction:
    """Its games go with it, if the new date lies in another season than the old one did."""
    was = _existing_night(db, night)
    season_before = was.date and seasons.of_date(db, was.date)
    edits = [edit(db, "nights", {"number": night}, {"date": date})]
    if (season := seasons.of_date(db, date)) != season_before:
        edits += _move_games(db, night, season)
    return Correction("date", Subject(night=night, season=season), edits)


def clear_practice(db: Connection, *, night: Number, and_earlier: bool = False) -> Correction:
    """Hides the night's finished games everywhere, and with `and_earlier` all before them too."""
    _existing_night(db, night)
    found = db.execute(
        "SELECT id FROM games WHERE over AND NOT hidden"
        " AND (night = ?1 OR ?2 AND night < ?1 AND imported IS NULL)",
        (night, and_earlier),
    ).fetchall()
    if not found:
        raise Illegal("nothing-changes")
    edits = [edit(db, "games", {"id": game}, {"hidden": 1}) for (game,) in found]
    kind = "all-practice" if and_earlier else "practice"
    return Correction(kind, Subject(night=night, count=len(edits)), edits)


def move_night(db: Connection, *, night: Number, season: Number) -> Correction:
    _existing_night(db, night)
    check_season_exists(db, season)
    if not (edits := _move_games(db, night, season)):
        raise Illegal("nothing-changes")
    return Correction("move", Subject(night=night, season=season), edits)


def _move_games(db: Connection, night: int, season: int) -> list[Edit]:
    games = db.execute("SELECT id FROM games WHERE night = ?", (night,)).fetchall()
    return [edit(db, "games", {"id": game}, {"season": season}) for (game,) in games]


def _existing_night(db: Connection, number: int) -> Night:
    night = history.night(db, number)
    if night is None:
        raise Illegal("no-such-night")
    return night


def _last_game_of(db: Connection, night: int) -> str:
    query = "SELECT id, max(number) FROM games WHERE night = ?"
    return str(db.execute(query, (night,)).fetchone()[0])
