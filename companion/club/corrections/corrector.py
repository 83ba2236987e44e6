"""Makes a correction, or takes one back, once the host has agreed to what it would change."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from sqlite3 import Connection
from typing import Protocol

from companion.club import debts, imported_games
from companion.club.corrections import names, nights, season_changes
from companion.club.corrections.preview import Preview, preview_of
from companion.common.errors import Illegal
from companion.store import players, seasons, trail
from companion.store.database import transaction
from companion.store.trail import Correction, Edit
from companion.store.writer import Writer
from companion.table.stored_table import save_preferences
from companion.table.table import Table
from companion.table.tables import Tables

Step = Callable[[Connection], Correction]  # changes the rows, or refuses
Agreed = str | bool | None  # the digest of the preview that was agreed to, or True to ask nothing


class Tournaments(Protocol):
    """What a correction needs of the tournaments, whose entrants are the club's people."""

    def changing(self, *, preview: bool = False) -> AbstractContextManager[None]: ...

    def follow(self, db: Connection, correction: Correction) -> Correction: ...


class Corrector:
    """Each method answers with a preview and changes nothing, unless that preview was agreed to."""

    def __init__(self, writer: Writer, tables: Tables, tournaments: Tournaments) -> None:
        self._writer = writer
        self._tables = tables
        self._tournaments = tournaments

    def make(self, step: Step, agreed: Agreed, *, by_host: bool = True) -> Preview | None:
        today = self._tables.today()

        def checked(db: Connection) -> Correction:
            correction = step(db)
            if correction.edits and all(one.before == one.after for one in correction.edits):
                raise Illegal("nothing-changes")
            return correction

        return self._run(checked, agreed, lambda db, it: trail.save(db, it, today, by_host=by_host))

    def take_back(self, number: int, undo: Step, agreed: Agreed) -> Preview | None:
        return self._run(undo, agreed, lambda db, _: trail.mark_taken_back(db, number), back=True)

    def _run(
        self,
        step: Step,
        agreed: Agreed,
        record: Callable[[Connection, Correction], object],
        *,
        back: bool = False,
    ) -> Preview | None:
        def whole_step(db: Connection) -> Correction:
            were_unfounded = debts.unfounded(db)
            correction = self._tournaments.follow(db, step(db))
            if debts.unfounded(db) - were_unfounded:
                raise Illegal("debt-rests-on-it")
            return correction

        def job(db: Connection) -> Preview | None:
            with _unchecked_references(db, back):
                if agreed is not True:
                    preview = preview_of(db, whole_step, back=back)
                    if preview.digest != agreed:
                        return preview
                with transaction(db):
                    record(db, whole_step(db))
                    for table in self._tables:
                        _keep_phones_seated(db, table)
            self._tables.refresh(db)
            return None

        with self._tournaments.changing(preview=agreed is None):
            return self._writer.run(job)


def undo(db: Connection, number: int) -> Correction:
    """The step that takes back any correction but a tournament's. Nothing later may rest on it."""
    correction = trail.standing(db, number)
    subject, imported = correction.subject, imported_games.brought_by(db, number)
    match correction.kind:
        case "rename":
            names.restore_name(db, subject)
        case "reopen":
            nights.check_may_close_again(db, correction)
        case "season" | "season-ended":
            season_changes.drop_season(db, subject.season, correction.kind == "season-ended")
        case "import" | "results":
            imported_games.remove(db, number)
    trail.revert(db, correction.edits)
    for one in correction.edits:
        _check_still_fits(db, one)
        if correction.kind == "player":
            _check_has_one_seat(db, one)
    if correction.kind == "merge":
        names.restore_person(db, subject)
    return replace(correction, facts=(), games=imported)


def _check_still_fits(db: Connection, reverted: Edit) -> None:
    """What was put back must still exist."""
    for column, value in reverted.before.items():
        if column == "season" and seasons.find(db, int(value or 0)) is None:
            raise Illegal("changed-since")
        is_a_person = value and column.endswith(("player_id", "_holder", "payer", "payee"))
        if is_a_person and players.name_of(db, str(value)) is None:
            raise Illegal("changed-since")


def _check_has_one_seat(db: Connection, reseated: Edit) -> None:
    """Nobody may begin a game in two seats. One who left and came back has a later seat too."""
    query = (
        "SELECT count(*) FROM seats JOIN games ON id = game_id"
        " WHERE game_id = ? AND player_id = ? AND seat AND entrant <= starters"
    )
    if db.execute(query, (reseated.key["game_id"], reseated.before["player_id"])).fetchone()[0] > 1:
        raise Illegal("changed-since")


@contextmanager
def _unchecked_references(db: Connection, unchecked: bool) -> Iterator[None]:
    """Taking back an import deletes games, and SQLite would read the whole log again for each."""
    db.execute(f"PRAGMA foreign_keys = {not unchecked}")
    try:
        yield
    finally:
        db.execute("PRAGMA foreign_keys = ON")


def _keep_phones_seated(db: Connection, table: Table) -> None:
    """A phone stays with its seat when the seat turns out to be somebody else's."""
    now = table.snapshot
    preferences = now.preferences
    query = "SELECT player_id FROM seats WHERE game_id = ? ORDER BY entrant"
    for old, (new,) in zip(
        now.player_ids, db.execute(query, (now.game_id,)).fetchall(), strict=False
    ):
        if old != new and (phone := now.preferences.phones.get(old)):
            preferences = preferences.seating(phone, new)
    if preferences != now.preferences:
        save_preferences(db, table.number, preferences)
