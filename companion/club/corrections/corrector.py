"""Makes a correction, or takes one back, once the host has agreed to what it would change."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from sqlite3 import Connection
from typing import Protocol

from companion.club.corrections.preview import Preview, differences, games_in, tell, totals
from companion.common.errors import Illegal
from companion.store import trail
from companion.store.database import transaction
from companion.store.trail import Correction
from companion.store.writer import Writer
from companion.table.loading import save_preferences
from companion.table.table import Table
from companion.table.tables import Tables

Step = Callable[[Connection], Correction]  # changes the rows, or refuses
Agreed = str | bool | None  # the digest of the preview that was agreed to, or True to ask nothing


class Tournaments(Protocol):
    """They have the club's people for entrants."""

    def changing(self) -> AbstractContextManager[None]: ...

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
            return self._tournaments.follow(db, step(db))

        def job(db: Connection) -> Preview | None:
            with _unchecked_references(db, back):
                if (
                    agreed is not True
                    and (shown := _preview(db, whole_step, back)).digest != agreed
                ):
                    return shown
                with transaction(db):
                    record(db, whole_step(db))
                    for table in self._tables:
                        _keep_phones_seated(db, table)
            for table in self._tables:
                table.refresh(db)
            return None

        with self._tournaments.changing():
            return self._writer.run(job)


def _preview(db: Connection, step: Step, back: bool) -> Preview:
    """Makes the change, looks at it, and rolls it back."""
    db.execute("BEGIN IMMEDIATE")
    try:
        correction = step(db)
        told, after = tell(db, correction), totals(db, games := games_in(correction))
    finally:
        db.rollback()
    if back:  # what it was about may be gone afterwards, as a season is
        told = replace(told, subject=tell(db, replace(correction, facts=())).subject)
    return Preview(told, differences(totals(db, games), after))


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
