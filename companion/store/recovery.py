"""Starting from a backup, when asked to or when the database is damaged. Nothing is overwritten."""

import errno
import logging
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from companion.common.errors import Refusal, Unreadable
from companion.store.atomic_files import put_in_place, sync
from companion.store.backups import newest_first
from companion.store.data_folder import DataFolder
from companion.store.database import format_version, is_damage, open_database, reading, transaction
from companion.store.settings import load_setting, save_setting

# Past any version that a phone or a program can have seen of the database that is replaced.
VERSION_JUMP = 1_000_000
# A larger database is read whole only once it is suspect, so that history never slows the start.
_ALWAYS_CHECKED_BYTES = 1_000_000
_ROOM_BYTES = 128 * 1024

_log = logging.getLogger(__name__)


def open_or_recover(folder: DataFolder) -> sqlite3.Connection:
    for leftover in folder.path.glob("draft-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    finish_restoring(folder)
    if not has_room(folder) and folder.database.exists():
        # A box that starts can at least show the game, and say what is wrong.
        return open_database(folder.database, alone=True)
    if _is_damaged(folder):
        _recover(folder)
    folder.forget("suspect")
    return open_database(folder.database)


def has_room(folder: DataFolder) -> bool:
    """For the file through which SQLite shares a database between processes."""
    try:
        with tempfile.TemporaryFile(dir=folder.path) as file:
            file.write(bytes(_ROOM_BYTES))
    except OSError as error:
        return error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return True


def stage_restore(folder: DataFolder, copy: Path) -> None:
    """Checks `copy`, a scratch file in the folder, and leaves it to become the database."""
    try:
        with reading(copy) as db:
            ours = format_version(db, "backup") and _has_our_tables(db) and _is_sound(db)
    except sqlite3.DatabaseError:
        ours = False
    if not ours:
        raise Unreadable("not-a-backup")
    with closing(open_database(copy)) as db, transaction(db):
        highest = max(_highest_version(db), folder.noted("versions").get("floor", 0))
        with suppress(sqlite3.Error), reading(folder.database) as present:
            highest = max(highest, _highest_version(present))
            # The phones in the room stay joined, the host's among them.
            devices = present.execute("SELECT * FROM devices").fetchall()
            db.execute("DELETE FROM devices")
            db.executemany("INSERT INTO devices VALUES (?, ?, ?)", devices)
        save_setting(db, "versions", {"floor": highest + VERSION_JUMP})
    folder.note("versions", floor=highest + VERSION_JUMP)
    put_in_place(copy, _staged(folder))


def finish_restoring(folder: DataFolder) -> Path | None:
    """Returns where the old database went. A pulled plug leaves the rest to the next start."""
    if not _staged(folder).exists():
        return None
    aside = _set_aside(folder)
    put_in_place(_staged(folder), folder.database)
    return aside


def _is_damaged(folder: DataFolder) -> bool:
    if not folder.database.exists():
        return False
    size = folder.database.stat().st_size
    if size < 512:  # SQLite would take it for a new database
        return size > 0 or bool(newest_first(folder))
    try:
        with reading(folder.database) as db:
            format_version(db, str(folder.database))
            db.execute("SELECT count(*) FROM sqlite_schema")
            thorough = size <= _ALWAYS_CHECKED_BYTES or bool(folder.noted("suspect"))
            return thorough and not _is_sound(db)
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return True
        raise


def _recover(folder: DataFolder) -> None:
    copy = folder.path / "recovering.sqlite"
    for backup in newest_first(folder):
        shutil.copyfile(backup, copy)
        with suppress(Refusal):
            stage_restore(folder, copy)
            break
    copy.unlink(missing_ok=True)
    restored = _staged(folder).exists()
    aside = finish_restoring(folder) or _set_aside(folder)
    folder.note("recovery", path=str(aside), restored=restored)
    outcome = "the latest backup" if restored else "nothing, since no backup could be used"
    _log.error("The database was damaged. It is kept in %s. Starting from %s.", aside, outcome)


def _set_aside(folder: DataFolder) -> Path:
    name, number = folder.database.name, 1
    while (folder.set_aside / str(number) / name).exists():
        number += 1
    aside = folder.set_aside / str(number)
    aside.mkdir(parents=True, exist_ok=True)
    # The database goes last, so that its log can never meet the new one.
    for part in (f"{name}-shm", f"{name}-wal", name):
        with suppress(FileNotFoundError):
            (folder.path / part).rename(aside / part)
        sync(folder.path)
    return aside


def _staged(folder: DataFolder) -> Path:
    return folder.path / "restoring.sqlite"


def _has_our_tables(db: sqlite3.Connection) -> bool:
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_schema")}
    return {"games", "log", "settings", "devices"} <= tables


def _is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def _highest_version(db: sqlite3.Connection) -> int:
    logged = db.execute("SELECT max(version) FROM log").fetchone()[0] or 0
    return int(max(logged, load_setting(db, "versions").get("floor", 0)))
