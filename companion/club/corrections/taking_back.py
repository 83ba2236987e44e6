"""Taking a correction back, as long as nothing later rests on it."""

from dataclasses import replace
from sqlite3 import Connection

from companion.club.corrections import names, nights, seasons
from companion.common.errors import Illegal
from companion.store import imported_games, players, trail
from companion.store import seasons as stored_seasons
from companion.store.trail import Correction, Edit


def take_back(db: Connection, number: int) -> Correction:
    """For any but a patch to a tournament."""
    correction = trail.standing(db, number)
    subject, games = correction.subject, imported_games.brought_by(db, number)
    match correction.kind:
        case "rename":
            names.restore_name(db, subject)
        case "reopen":
            nights.check_may_close_again(db, subject)
        case "season" | "season-ended":
            seasons.drop(db, subject.season, correction.kind == "season-ended")
        case "import":
            imported_games.remove(db, number)
    trail.revert(db, correction.edits)
    for one in correction.edits:
        _check_still_fits(db, one)
        if correction.kind == "player":
            _check_has_one_seat(db, one)
    if correction.kind == "merge":
        names.restore_person(db, subject)
    return replace(correction, facts=(), games=games)


def _check_still_fits(db: Connection, reverted: Edit) -> None:
    """What was put back must still exist."""
    if "season" in reverted.before:
        numbers: list[object] = [one.number for one in stored_seasons.all_seasons(db)]
        if reverted.before["season"] not in numbers:
            raise Illegal("changed-since")
    for column, value in reverted.before.items():
        is_a_person = value and column.endswith(("player_id", "_holder"))
        if is_a_person and players.name_of(db, str(value)) is None:
            raise Illegal("changed-since")


def _check_has_one_seat(db: Connection, reseated: Edit) -> None:
    """Of those that began the game. Someone who left and came back has a later one too."""
    query = (
        "SELECT count(*) FROM seats JOIN games ON id = game_id"
        " WHERE game_id = ? AND player_id = ? AND seat AND entrant <= starters"
    )
    if db.execute(query, (reseated.key["game_id"], reseated.before["player_id"])).fetchone()[0] > 1:
        raise Illegal("changed-since")
