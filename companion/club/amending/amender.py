"""Previews an amendment, or makes it and tells the tables. Both run the same step."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

from companion.club.amending import taking_back
from companion.club.amending.consequences import Difference, differences, totals
from companion.club.amending.telling import Told, tell
from companion.common.errors import Illegal
from companion.store import amendments, joined_games
from companion.store.amendments import Amendment
from companion.store.database import transaction
from companion.store.writer import Writer
from companion.table.loading import save_preferences
from companion.table.table import Table
from companion.table.tables import Tables

Step = Callable[[Connection], Amendment]


@dataclass(frozen=True)
class Preview:
    told: Told
    differences: list[Difference]


class Amender:
    def __init__(self, writer: Writer, tables: Tables, names_changed: Callable[[], None]) -> None:
        self._writer = writer
        self._tables = tables
        self._names_changed = names_changed

    def preview(self, step: Step) -> Preview:
        """Makes the change, looks at it, and rolls it back."""

        def job(db: Connection) -> Preview:
            with _rolled_back(db):
                amendment = _checked(step(db))
                games = _games_in(amendment)
                told, after = tell(db, amendment), totals(db, games)
            return Preview(told, differences(totals(db, games), after))

        return self._writer.run(job)

    def make(self, step: Step, *, by_host: bool) -> None:
        today = self._tables.today()

        def job(db: Connection) -> None:
            with self._committing(db):
                amendments.save(db, _checked(step(db)), today, by_host=by_host)

        self._writer.run(job)
        self._names_changed()

    def preview_taking_back(self, number: int) -> Preview:
        def job(db: Connection) -> Preview:
            amendment = taking_back.standing_entry(db, number).amendment
            games = {*_games_in(amendment), *joined_games.brought_by(db, number)}
            told, before = tell(db, amendment), totals(db, games)
            with _unchecked_references(db), _rolled_back(db):
                taking_back.take_back(db, number)
                return Preview(told, differences(before, totals(db, games)))

        return self._writer.run(job)

    def take_back(self, number: int) -> None:
        def job(db: Connection) -> None:
            with _unchecked_references(db), self._committing(db):
                taking_back.take_back(db, number)

        self._writer.run(job)
        self._names_changed()

    @contextmanager
    def _committing(self, db: Connection) -> Iterator[None]:
        with transaction(db):
            yield
            for table in self._tables:
                _keep_phones_seated(db, table)
        for table in self._tables:
            table.refresh(db)


@contextmanager
def _rolled_back(db: Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
    finally:
        db.rollback()


@contextmanager
def _unchecked_references(db: Connection) -> Iterator[None]:
    """Taking back a join deletes games, and SQLite would read the whole log again for each."""
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        yield
    finally:
        db.execute("PRAGMA foreign_keys = ON")


def _checked(amendment: Amendment) -> Amendment:
    changes_rows = any(one.before != one.after for one in amendment.edits)
    if not changes_rows and amendment.kind not in ("rename", "season"):
        raise Illegal("nothing-changes")
    return amendment


def _games_in(amendment: Amendment) -> Collection[str]:
    key_of = {"games": "id", "seats": "game_id"}
    return {str(one.key[key_of[one.table]]) for one in amendment.edits if one.table in key_of}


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
