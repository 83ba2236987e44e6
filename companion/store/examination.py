"""Checks whether a copy of the database is sound: its schema, its structure and its checksums."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Protocol

from companion.store import checksums
from companion.store.checksums import Seal
from companion.store.data_folder import DataFolder
from companion.store.database import (
    FIRST_WITH_CHECKSUMS,
    MIGRATIONS,
    SMALL_CACHE,
    format_version,
    newer_database,
    reading,
)
from companion.store.disk_errors import READ_ERRORS, is_disk_trouble
from companion.store.mirror import Mirrored
from companion.store.writer import NotSaved

# URI options for a file that nothing has open. SQLite then leaves no other file beside it.
AT_REST = "immutable=1"

_SMALLEST_BYTES = 512  # SQLite would take less for a new database, and delete its log
_WRITE_VERSION_OFFSET = 18


@dataclass(frozen=True)
class Unloadable:
    """A row that the box could not load, with whatever rows of other tables refer to it."""

    table: str
    column: str
    value: object


class TrialLoad(Protocol):
    """Loads a database as a start would. It is handed in, since it knows the layers above."""

    def __call__(self, db: sqlite3.Connection, *, every_game: bool) -> list[Unloadable]: ...


@dataclass(frozen=True)
class Copy:
    """What an examination found."""

    path: Path
    is_sound: bool = False
    format: int = 0
    seal: Seal | None = None

    @property
    def commits(self) -> int:
        return self.seal.tally.commits if self.seal else -1


def examine(path: Path, options: str = "mode=ro", *, whole: bool) -> Copy:
    """Examines a file that this process does not have open. Only `whole` reads its rows."""
    if not path.exists() or path.stat().st_size < _SMALLEST_BYTES:
        return Copy(path)
    with closing(Mirrored(path, options)) as db:
        copy = _examine(db, path, whole=whole)
    if copy.is_sound and _is_marked_read_only(path):
        return replace(copy, is_sound=False)
    return copy


def is_sound(db: sqlite3.Connection) -> bool:
    """Reads the whole of an open copy."""
    return _examine(db, Path("backup"), whole=True).is_sound


@contextmanager
def checked_reading(folder: DataFolder) -> Iterator[sqlite3.Connection]:
    """Reads the database, or its mirror, once the whole of it has been found sound."""
    for path in folder.copies:
        if path.exists():
            with reading(path) as db:
                if is_sound(db):
                    yield db
                    return
        suspect(folder)
    raise no_sound_copy()


def no_sound_copy() -> NotSaved:
    return NotSaved("disk-failed", text="no sound copy of the database")


def suspect(folder: DataFolder) -> None:
    """Has both copies read whole, and recovered, by the daemon now or at its next start."""
    folder.note("suspect", of=True)


def _examine(db: sqlite3.Connection, path: Path, *, whole: bool) -> Copy:
    version, seal = 0, None
    try:
        version = format_version(db)
        schema = _schema(db)
        if version > len(MIGRATIONS) and not _is_a_flipped_bit(version, schema):
            raise newer_database(str(path), version)
        if not 0 < version <= len(MIGRATIONS) or schema != _schema_of_format(version):
            return Copy(path)
        if version >= FIRST_WITH_CHECKSUMS and not (seal := checksums.read_seal(db)):
            return Copy(path)
        return Copy(path, not whole or _has_sound_rows(db, seal), version, seal)
    except READ_ERRORS as error:
        if is_disk_trouble(error):
            raise
        return Copy(path, False, version, seal)


def _has_sound_rows(db: sqlite3.Connection, seal: Seal | None) -> bool:
    db.execute(f"PRAGMA {SMALL_CACHE}")
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        return False
    if seal is None:
        return db.execute("PRAGMA foreign_key_check").fetchone() is None
    return all(checksums.compute(db, name) == stored for name, stored in seal.tables.items())


def _is_a_flipped_bit(version: int, schema: list[tuple[str, ...]]) -> bool:
    """A newer format would have changed the schema as well as its number."""
    return any(
        (version ^ known).bit_count() == 1 and schema == _schema_of_format(known)
        for known in range(1, len(MIGRATIONS) + 1)
    )


def _is_marked_read_only(path: Path) -> bool:
    """SQLite's own checks pass over this byte, though it then refuses every write."""
    with path.open("rb") as file:
        return file.read(_SMALLEST_BYTES)[_WRITE_VERSION_OFFSET] > 2


def _schema(db: sqlite3.Connection) -> list[tuple[str, ...]]:
    return db.execute(
        "SELECT type, name, tbl_name, sql FROM sqlite_schema"
        " WHERE name NOT GLOB 'sqlite_stat*' ORDER BY name"
    ).fetchall()


@cache
def _schema_of_format(version: int) -> list[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("\n".join(MIGRATIONS[:version]))
        return _schema(db)
