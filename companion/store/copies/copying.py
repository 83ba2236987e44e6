"""Copying a whole database, which happens only when something calls for it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store.copies.examination import checked_reading
from companion.store.data_folder import DataFolder

_PAGES_BETWEEN_SYNCS = 256


def copy_database(
    source: sqlite3.Connection, path: Path, give_up: Callable[[], bool] = lambda: False
) -> None:
    """Copies page by page, and syncs as it goes, so that no move waits behind one great sync."""

    def between_steps(*_: int) -> None:
        os.fsync(file.fileno())
        if give_up():
            raise InterruptedError

    with path.open("wb") as file, closing(sqlite3.connect(path)) as target:
        target.execute("PRAGMA journal_mode = OFF")
        source.backup(target, pages=_PAGES_BETWEEN_SYNCS, progress=between_steps)


@contextmanager
def fresh_backup(folder: DataFolder, give_up: Callable[[], bool] = lambda: False) -> Iterator[Path]:
    """A backup in a scratch file. Its source is checked first, so damage is not copied."""
    with folder.draft() as draft:
        with checked_reading(folder, give_up) as db:
            copy_database(db, draft, give_up)
        with closing(sqlite3.connect(draft)) as backup:
            backup.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file when opened
        yield draft
