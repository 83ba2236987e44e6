"""Erases names so that no trace of them is left in the database's files.

Only the small tables that can hold a name are written again, so the time that this takes does not
grow with the games. The erasure is marked as pending in the transaction that blanks the name, and
the mark stays until the backup is replaced too, so that a pulled plug cannot leave it half done.

The erased ids are also noted outside the database, which a backup can replace.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection

from companion.common.json_converter import to_json
from companion.store import checksums, players
from companion.store.data_folder import DataFolder
from companion.store.database import (
    forget_setting,
    load_setting,
    random_id,
    save_setting,
    transaction,
)

TABLES_WITH_NAMES = ("players", "settings", "entries")


@dataclass(frozen=True)
class _Erased:
    players: frozenset[str] = frozenset()


def begin_erasure(db: Connection) -> None:
    save_setting(db, "erasure", {"pending": random_id()})


def pending_erasure(db: Connection) -> str | None:
    """The id of the erasure that is unfinished, if one is."""
    return load_setting(db, "erasure").get("pending")


def end_erasure(db: Connection, erasure: str) -> None:
    if pending_erasure(db) == erasure:
        forget_setting(db, "erasure")


def remember(db: Connection, folder: DataFolder) -> None:
    if erased := remembered(folder).union(players.erased_ids(db)):
        folder.note("erased", **to_json(_Erased(erased)))


def remembered(folder: DataFolder) -> frozenset[str]:
    return (folder.noted_as(_Erased, "erased") or _Erased()).players


def erase_again(db: Connection, people: Collection[str]) -> None:
    """Erases them in a database that has come from a backup, before anything is taken from it."""
    if named := set(people).difference(players.erased_ids(db)):
        with transaction(db):
            blank_names(db, named)
        rewrite_names(db)


def blank_names(db: Connection, people: Collection[str]) -> None:
    """A lobby's guest who was typed as exactly one of them is that person too."""
    for (name,) in db.execute("SELECT name FROM settings WHERE name GLOB 'lobby/*'").fetchall():
        lobby = load_setting(db, name)
        for guest in (*lobby.get("guests", ()), *lobby.get("removed", ())):
            meant = players.exact_matches(db, guest.get("name", ""))
            if len(meant) == 1 and meant[0] in people:
                guest |= {"name": "", "player": meant[0]}
                save_setting(db, name, lobby)
    players.erase(db, people)
    db.execute(
        "UPDATE entries SET group_name = '' WHERE player_id IN (SELECT value FROM json_each(?))",
        (json.dumps(list(players.names_by_id(db, people))),),
    )


def rewrite_names(db: Connection) -> None:
    """Zeroes every page of those tables, and fills them again with the same rows.

    SQLite zeroes a deleted row, but not the stale copies that it leaves when it moves rows between
    pages. It clears whole pages only for a table that has no trigger and no foreign key to mind.
    """
    db.execute("PRAGMA foreign_keys = OFF")
    try:
        with transaction(db):
            for table in TABLES_WITH_NAMES:
                checksums.stop_watching(db, table)
                db.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                db.execute(f"DELETE FROM {table}")
                db.execute(f"INSERT INTO {table} SELECT * FROM kept")
                db.execute("DROP TABLE kept")
                checksums.watch(db, table)
    finally:
        db.execute("PRAGMA foreign_keys = ON")
