"""Taking an amendment back, as long as nothing later rests on it."""

from sqlite3 import Connection

from companion.club.amending import names, nights, seasons
from companion.common.errors import Illegal
from companion.store import amendments, joined_games, players
from companion.store import seasons as stored_seasons
from companion.store.amendments import Amendment, Edit, TrailEntry


def standing_entry(db: Connection, number: int) -> TrailEntry:
    found = amendments.trail(db, number + 1, 1)
    if not found or found[0].number != number or found[0].taken_back:
        raise Illegal("nothing-changes")
    if found[0].amendment.kind == amendments.RESULT_TAKEN_BACK:
        raise Illegal("nothing-changes")
    return found[0]


def take_back(db: Connection, number: int) -> Amendment:
    amendment = standing_entry(db, number).amendment
    match amendment.kind:
        case "rename":
            names.restore_name(db, amendment.subject)
        case "reopen":
            nights.check_may_close_again(db, amendment.subject)
        case "season":
            seasons.drop(db, amendment.subject.season)
        case "join":
            joined_games.remove(db, number)
    amendments.revert(db, amendment.edits)
    for one in amendment.edits:
        _check_still_fits(db, one)
    if amendment.kind == "merge":
        names.restore_person(db, amendment.subject)
    amendments.mark_taken_back(db, number)
    return amendment


def _check_still_fits(db: Connection, reverted: Edit) -> None:
    """What was put back must still exist, and a person must not have two seats in a game."""
    if "season" in reverted.before:
        numbers: list[object] = [one.number for one in stored_seasons.all_seasons(db)]
        if reverted.before["season"] not in numbers:
            raise Illegal("changed-since")
    for column, value in reverted.before.items():
        is_a_person = value and column.endswith(("player_id", "_holder"))
        if is_a_person and players.name_of(db, str(value)) is None:
            raise Illegal("changed-since")
    if "player_id" in reverted.before and reverted.table == "seats":
        query = "SELECT count(*) FROM seats WHERE game_id = ? AND player_id = ? AND seat"
        row = (reverted.key["game_id"], reverted.before["player_id"])
        if db.execute(query, row).fetchone()[0] > 1:
            raise Illegal("changed-since")
