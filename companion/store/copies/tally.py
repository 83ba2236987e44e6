"""A few bytes that say how much the database held, so that a loss from both copies is counted.

It is written after every commit, and left to the kernel to sync. It may therefore be behind the
database after a pulled plug, but is never ahead of it.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection

from companion.store.atomic_files import write_whole
from companion.store.copies.checksums import Seal
from companion.store.copies.small_files import read_checked, with_checksum
from companion.store.data_folder import DataFolder


@dataclass(frozen=True, order=True)
class Tally:
    commits: int
    games: int
    moves: int

    @classmethod
    def of_seal(cls, seal: Seal) -> "Tally":
        games = seal.tables["games"].rows
        return cls(seal.commits, games, seal.tables["log"].rows - games)

    @classmethod
    def of_database(cls, db: Connection) -> "Tally":
        commits, games, logged = db.execute(
            "SELECT max(last_commit), sum(row_count * (name = 'games')),"
            " sum(row_count * (name = 'log')) FROM checksums"
        ).fetchone()
        return cls(commits, games, logged - games)  # each game's start is in the log too

    def to_bytes(self) -> bytes:
        """Always of one length, so that it can be overwritten in place."""
        return with_checksum(b"%15d %15d %15d\n" % (self.commits, self.games, self.moves))


def read_tally(folder: DataFolder) -> Tally | None:
    stored = read_checked(folder.tally)
    return Tally(*map(int, stored.split())) if stored else None


def begin_tally(folder: DataFolder, db: Connection) -> None:
    if (tally := Tally.of_database(db)) != read_tally(folder):
        with suppress(OSError):
            write_whole(folder.tally, tally.to_bytes())


def update_tally(folder: DataFolder, db: Connection) -> None:
    with suppress(OSError), os.fdopen(os.open(folder.tally, os.O_WRONLY), "wb") as file:
        file.write(Tally.of_database(db).to_bytes())
