"""Reopening a night, and clearing practice games."""

from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.store import statistics
from companion.store.game_log import NO_TABLE
from companion.store.statistics import Night
from companion.store.trail import Correction, Subject, edit


def reopen(db: Connection, number: int) -> Correction:
    """Opens its table's last closed night again. Games that were begun since become part of it."""
    night = existing_night(db, number)
    if not night.closed:
        raise Illegal("nothing-changes")
    since = db.execute(
        "SELECT id, night, closed FROM games JOIN nights ON nights.number = night"
        " WHERE games.table_id = ?1 AND first_version >"
        " (SELECT max(first_version) FROM games WHERE night = ?2 AND table_id = ?1)",
        (night.table, number),
    ).fetchall()
    query = "SELECT 1 FROM games WHERE night = ? AND table_id != ?"
    was_played_here = db.execute(query, (number, NO_TABLE)).fetchone()
    if not was_played_here or any(closed for _, _, closed in since):
        raise Illegal("night-too-old")
    edits = [edit(db, "nights", {"number": number}, {"closed": 0})]
    edits += [edit(db, "games", {"id": game}, {"night": number}) for game, _, _ in since]
    subject = Subject(game=last_game_of(db, number), night=number, count=len(since))
    return Correction("reopen", subject, edits)


def check_may_close_again(db: Connection, reopening: Subject) -> None:
    """A game that was begun or taken up again since the reopening must not be shut in."""
    (over,) = db.execute(
        "SELECT count(*) FROM games WHERE id = ? AND over", (reopening.game,)
    ).fetchone()
    if last_game_of(db, reopening.night) != reopening.game or not (over or reopening.count):
        raise Illegal("played-since")


def clear_practice(db: Connection, number: int, *, and_earlier: bool) -> Correction:
    """Hides the night's finished games everywhere, and with `and_earlier` all before them too."""
    existing_night(db, number)
    found = db.execute(
        "SELECT id FROM games WHERE over AND NOT hidden"
        " AND (night = ?1 OR ?2 AND night < ?1 AND imported IS NULL)",
        (number, and_earlier),
    ).fetchall()
    if not found:
        raise Illegal("nothing-changes")
    edits = [edit(db, "games", {"id": game}, {"hidden": 1}) for (game,) in found]
    kind = "all-practice" if and_earlier else "practice"
    return Correction(kind, Subject(night=number, count=len(edits)), edits)


def existing_night(db: Connection, number: int) -> Night:
    night = statistics.night(db, number)
    if night is None:
        raise Illegal("no-such-night")
    return night


def last_game_of(db: Connection, night: int) -> str:
    query = "SELECT id, max(number) FROM games WHERE night = ?"
    return str(db.execute(query, (night,)).fetchone()[0])
