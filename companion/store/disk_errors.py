"""Tells the errors of SQLite and the system apart: a damaged file, a full disk, a failing card."""

import errno
import sqlite3

# What a damaged file raises. SQLite quotes a damaged schema, and believes a damaged length.
READ_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)

_UNREADABLE = (
    "SQLITE_CORRUPT",
    "SQLITE_NOTADB",
    "SQLITE_IOERR_READ",
    "SQLITE_IOERR_SHORT_READ",
    "SQLITE_IOERR_CORRUPTFS",
)
_DISK_TROUBLE = (
    "SQLITE_BUSY",
    "SQLITE_CANTOPEN",
    "SQLITE_FULL",
    "SQLITE_INTERRUPT",
    "SQLITE_IOERR",
    "SQLITE_PERM",
    "SQLITE_READONLY",
)


class Damaged(sqlite3.DatabaseError):
    """A copy of the database is missing, or the two gave different answers."""


def is_damage(error: BaseException) -> bool:
    return (
        isinstance(error, Damaged)
        or _name(error).startswith(_UNREADABLE)
        or str(error).startswith("Could not decode to UTF-8")
    )


def is_disk_trouble(error: BaseException) -> bool:
    """Whether SQLite's error, such as a full disk or a lock, says nothing against the file."""
    return _name(error).startswith(_DISK_TROUBLE) and not is_damage(error)


def is_disk_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return _name(error) == "SQLITE_FULL"


def is_failed_sync(error: BaseException) -> bool:
    return _name(error).endswith("FSYNC")


def _name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")
