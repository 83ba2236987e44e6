"""Copying a whole database, which happens only when something calls for it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store.copies.examination import READ_ERRORS, is_sound, no_sound_copy, suspect
from companion.store.copies.mirror import Mirrored, is_disk_trouble
from companion.store.data_folder import DataFolder
from companion.store.database import format_version, reading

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
    """A backup in a scratch file, from the database or else its mirror, checked in every row."""
    for path in (folder.database, folder.mirror):
        with folder.draft() as draft:
            if path.exists() and _copy_if_sound(path, draft, give_up):
                yield draft
                return
        suspect(folder)
    raise no_sound_copy()


def _copy_if_sound(path: Path, draft: Path, give_up: Callable[[], bool]) -> bool:
    try:
        with reading(path) as source:
            format_version(source)  # the first read fixes the moment that is copied
            copy_database(source, draft, give_up)
        with closing(Mirrored(draft)) as backup:
            backup.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file when opened
            backup.set_progress_handler(give_up, 100_000)
            return is_sound(backup)
    except READ_ERRORS as error:
        if is_disk_trouble(error):
            raise
        return False
