"""Makes one database from what can still be read of several, when no copy is sound and current."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import Any

from companion.store import checksums
from companion.store.checksums import Seal
from companion.store.database import migrate
from companion.store.disk_errors import READ_ERRORS
from companion.store.examination import AT_REST, TrialLoad, Unloadable
from companion.store.mirror import Mirrored

Row = tuple[Any, ...]


@dataclass(frozen=True)
class _Reference:
    """A foreign key."""

    table: str
    column: str
    parent: str
    key: str


def salvage(
    draft: Path,
    copies: Sequence[Path],
    backups: Sequence[Path],
    seal: Seal | None,
    trial_load: TrialLoad,
) -> Seal:
    """Writes to `draft` a database that loads, as near to `seal` as it can. Returns its own."""
    with ExitStack() as stack:
        sources = [_open(stack, path, "mode=ro") for path in copies]
        older = [_open(stack, path, AT_REST) for path in backups]
        db = stack.enter_context(closing(Mirrored(draft)))
        migrate(db)
        db.execute("BEGIN")
        for table in checksums.table_names(db):
            _fill(db, table, sources, older, seal)
        _make_loadable(db, [*sources, *older], trial_load)
        checksums.reseal(db, 0)
        db.execute("COMMIT")
        salvaged = checksums.read_seal(db)
    assert salvaged
    return salvaged


def _open(stack: ExitStack, path: Path, options: str) -> sqlite3.Connection:
    source = stack.enter_context(closing(Mirrored(path, options)))
    source.text_factory = lambda text: text.decode(errors="replace")
    with suppress(*READ_ERRORS):
        source.execute("PRAGMA writable_schema = ON")  # reads on though the file is cut short
    return source


def _fill(
    db: sqlite3.Connection,
    table: str,
    sources: Sequence[sqlite3.Connection],
    older: Sequence[sqlite3.Connection],
    seal: Seal | None,
) -> None:
    """Takes the first mix of sources that matches the checksum, or else all that they hold."""
    if seal:
        every = [*sources, *older[:1]]
        for mix in (mix for size in (1, 2) for mix in permutations(every, size)):
            for source in mix:
                _insert(db, table, source)
            if checksums.compute(db, table) == seal.tables.get(table):
                return
            db.execute(f"DELETE FROM {table}")
    for source in (*sources, *older):
        _insert(db, table, source)


def _make_loadable(
    db: sqlite3.Connection, sources: Sequence[sqlite3.Connection], trial_load: TrialLoad
) -> None:
    """Tries each source's version of whatever does not load, and leaves out what none has."""
    _settle_orphans(db)
    faults = trial_load(db, every_game=True)
    # First over the rows that are there, which keeps later moves; then in place of them.
    for source, afresh in [(one, afresh) for afresh in (False, True) for one in sources]:
        if not faults:
            return
        for table, column, values in _rows_of(db, faults):
            if afresh:
                _delete(db, table, column, values)
            if afresh or table == "log":
                _insert(db, table, source, (column, values))
        _settle_orphans(db)
        faults = _still_faulty(db, faults, trial_load)
    while faults:
        for table, column, values in _rows_of(db, faults):
            _delete(db, table, column, values)
        _settle_orphans(db)
        faults = trial_load(db, every_game=False)


def _still_faulty(
    db: sqlite3.Connection, faults: list[Unloadable], trial_load: TrialLoad
) -> list[Unloadable]:
    """A row that the last source did not have is still wanted from the next."""
    query = "SELECT 1 FROM {0.table} WHERE {0.column} = ?"
    gone = [one for one in faults if not db.execute(query.format(one), (one.value,)).fetchone()]
    return gone + trial_load(db, every_game=True)


def _rows_of(
    db: sqlite3.Connection, faults: Sequence[Unloadable]
) -> Iterator[tuple[str, str, set[object]]]:
    """The table, column and values that pick out those rows, and the rows that refer to them."""
    for table, column in {(fault.table, fault.column) for fault in faults}:
        values = {one.value for one in faults if (one.table, one.column) == (table, column)}
        yield table, column, values
        for reference in _references(db):
            if reference.parent == table:
                yield reference.table, reference.column, values


def _settle_orphans(db: sqlite3.Connection) -> None:
    """A game outlives its players' names and its night's date. Other orphans are left out."""
    db.execute(
        "INSERT OR IGNORE INTO players (id, name, folded, twin) SELECT player_id, '', '', 1 FROM"
        " (SELECT player_id FROM seats UNION SELECT player_id FROM entries"
        " UNION SELECT player_id FROM seated)"
    )
    db.execute(
        "INSERT OR IGNORE INTO nights (number, table_id)"
        " SELECT night, table_id FROM games WHERE typeof(night) = 'integer'"
    )
    changes = None
    while changes != db.total_changes:
        changes = db.total_changes
        for one in _references(db):
            parents = f"SELECT {one.key} FROM {one.parent}"
            db.execute(f"DELETE FROM {one.table} WHERE {one.column} NOT IN ({parents})")


def _references(db: sqlite3.Connection) -> list[_Reference]:
    rows = db.execute(
        'SELECT name, "from", "table",'
        ' coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk))'
        " FROM sqlite_schema, pragma_foreign_key_list(name)"
    )
    return [_Reference(*row) for row in rows]


def _delete(db: sqlite3.Connection, table: str, column: str, values: set[object]) -> None:
    db.create_function("is_picked", 1, values.__contains__)
    db.execute(f"DELETE FROM {table} WHERE is_picked({column})")


def _insert(
    db: sqlite3.Connection,
    table: str,
    source: sqlite3.Connection,
    only: tuple[str, set[object]] | None = None,
) -> None:
    """Adds the rows that the table lacks. Those picked by `only` replace the ones that it has."""
    try:
        theirs = checksums.column_names(source, table)
    except READ_ERRORS:
        return
    columns = [name for name in checksums.column_names(db, table) if name in theirs]
    without_rowid = db.execute("SELECT wr FROM pragma_table_list(?)", (table,)).fetchone()[0]
    keys = db.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,))
    order = [name for (name,) in keys] if without_rowid else ["rowid"]
    columns += [] if without_rowid else ["rowid"]
    if only and only[0] not in columns:
        return
    names, places = ", ".join(f'"{name}"' for name in columns), ", ".join("?" * len(columns))
    insert = f"INSERT OR {'REPLACE' if only else 'IGNORE'} INTO {table} ({names}) VALUES ({places})"
    for row in _readable_rows(source, f"SELECT {names} FROM {table}", order):
        if not only or row[columns.index(only[0])] in only[1]:
            with suppress(sqlite3.IntegrityError):
                db.execute(insert, row)


def _readable_rows(source: sqlite3.Connection, query: str, order: list[str]) -> Iterator[Row]:
    """From the first row until the damage, and then from the last row back to it."""
    for direction in ("ASC", "DESC"):
        with suppress(*READ_ERRORS):
            yield from source.execute(
                f"{query} ORDER BY {', '.join(f'{key} {direction}' for key in order)}"
            )
            return
