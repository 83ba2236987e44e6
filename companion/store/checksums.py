"""What a database should hold: a checksum for each table, and a tally of its games and moves.

SQLite notices no damage inside a row. Triggers made from the schema keep the checksums up in the
same transaction as the change, so a new table is covered as soon as a migration creates it.

The tally is also kept in a file, by which a loss from both copies is counted. That file is written
after every commit and never synced, so it may be behind the database but is never ahead of it.
"""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import Connection

from companion.store.small_files import read_checked, with_checksum, write_whole

_EVENTS = {"INSERT": {"new": "+"}, "DELETE": {"old": "-"}, "UPDATE": {"old": "-", "new": "+"}}


@dataclass(frozen=True)
class Checksum:
    rows: int
    total: int


@dataclass(frozen=True, order=True)
class Tally:
    commits: int
    games: int
    moves: int

    def to_bytes(self) -> bytes:
        """Always of one length, so that the file can be overwritten in place."""
        return with_checksum(b"%15d %15d %15d\n" % (self.commits, self.games, self.moves))


@dataclass(frozen=True)
class Seal:
    """What a database says that it holds."""

    tally: Tally
    tables: Mapping[str, Checksum]


def row_checksum(*values: object) -> int:
    """Part of the stored format. `ascii` is used because `repr` varies with Unicode's version."""
    return zlib.crc32(ascii(values).encode())


def table_names(db: Connection) -> list[str]:
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return sorted(name for (name,) in db.execute(query) if name != "checksums")


def column_names(db: Connection, table: str) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def compute(db: Connection, table: str) -> Checksum:
    """Reads every row of the table."""
    query = f"SELECT count(*), coalesce(sum({_of_row(db, table, table)}), 0) FROM {table}"
    return Checksum(*db.execute(query).fetchone())


def read_seal(db: Connection) -> Seal | None:
    """None if the count of commits is itself damaged."""
    rows = db.execute(
        "SELECT name, row_count, total, last_commit + negated FROM checksums"
        " WHERE typeof(last_commit) = 'integer' AND typeof(row_count) = 'integer'"
    ).fetchall()
    if [row[0] for row in rows] != table_names(db) or any(row[3] != 0 for row in rows):
        return None
    return Seal(tally_of(db), {row[0]: Checksum(row[1], row[2]) for row in rows})


def tally_of(db: Connection) -> Tally:
    commits, games, logged = db.execute(
        "SELECT max(last_commit), sum(row_count * (name = 'games')),"
        " sum(row_count * (name = 'log')) FROM checksums"
    ).fetchone()
    return Tally(commits, games, logged - games)  # each game's start is in the log too


def read_tally(file: Path) -> Tally | None:
    stored = read_checked(file)
    return Tally(*map(int, stored.split())) if stored else None


def write_tally(file: Path, tally: Tally) -> None:
    if tally != read_tally(file):
        write_whole(file, tally.to_bytes())


def update_tally(file: Path, db: Connection) -> None:
    """Overwrites the file that a start has written, without waiting for the disk."""
    with suppress(OSError), file.open("r+b") as opened:
        opened.write(tally_of(db).to_bytes())


def reseal(db: Connection, commits: int) -> None:
    """Takes the rows as they are for right. For after a migration, which no trigger watches."""
    db.execute("DELETE FROM checksums")
    for table in table_names(db):
        checksum = compute(db, table)
        row = (table, checksum.rows, checksum.total, commits)
        db.execute("INSERT INTO checksums VALUES (?1, ?2, ?3, ?4, -?4)", row)


def watch(db: Connection, table: str) -> None:
    """Keeps the table's checksum up for as long as this connection is open."""
    commit = "this_commit((SELECT max(last_commit) FROM checksums))"
    for event, signs in _EVENTS.items():
        rows = " ".join(f"{sign} 1" for sign in signs.values())
        total = " ".join(f"{sign} {_of_row(db, table, row)}" for row, sign in signs.items())
        db.execute(
            f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON main.{table} BEGIN"
            f" UPDATE checksums SET row_count = row_count {rows}, total = total {total},"
            f" last_commit = {commit}, negated = -{commit} WHERE name = '{table}'; END"
        )


def stop_watching(db: Connection, table: str) -> None:
    for event in _EVENTS:
        db.execute(f"DROP TRIGGER temp.{table}_{event}")


def _of_row(db: Connection, table: str, row: str) -> str:
    values = ", ".join(f'{row}."{column}"' for column in column_names(db, table))
    return f"row_checksum({values})"
