"""Opening the database, and bringing its schema up to date."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from companion.common.errors import Refusal

# One script per format version. A released script never changes.
MIGRATIONS = tuple(
    script.read_text() for script in sorted(Path(__file__).with_name("migrations").glob("*.sql"))
)


def open_database(path: Path | str, *, alone: bool = False) -> sqlite3.Connection:
    """The one write connection. It is opened here and then handed to the writer's thread.

    `alone` shuts out other processes, and so needs no room on the disk.
    """
    name = f"{Path(path).resolve().as_uri()}?vfs=unix-excl" if alone else path
    db = sqlite3.connect(name, uri=alone, isolation_level=None, check_same_thread=False, timeout=1)
    try:
        version = format_version(db, str(path))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA foreign_keys = ON")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT")
    except BaseException:
        db.close()
        raise
    return db


def format_version(db: sqlite3.Connection, name: str) -> int:
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    if version > len(MIGRATIONS):
        raise Refusal("newer-database", path=name, number=version, high=len(MIGRATIONS))
    return version


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A short-lived connection that sees one moment of the database, and never delays a move."""
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)
    with closing(db):
        db.execute("BEGIN")
        yield db


def scrub(db: sqlite3.Connection, scratch: Path) -> None:
    """Leaves nothing that was ever deleted in the database's pages, or in its log."""
    folder = str(scratch).replace("'", "''")
    db.execute(f"PRAGMA temp_store_directory = '{folder}'")  # a box's /tmp is small
    try:
        db.execute("VACUUM")
    finally:
        db.execute("PRAGMA temp_store_directory = ''")
    for _ in range(60):  # a reader can hold the log for a while
        if not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            return
    raise sqlite3.OperationalError("the database's log is still being read")


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """On disk when the outermost block ends, or not at all."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def rows(db: sqlite3.Connection, query: str, *values: object) -> list[dict[str, Any]]:
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def random_id() -> str:
    return secrets.token_hex(8)
