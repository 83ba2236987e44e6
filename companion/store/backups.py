"""Copies of the database, taken while play goes on."""

import logging
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.store.atomic_files import put_in_place
from companion.store.data_folder import DataFolder
from companion.store.database import is_damage, reading
from companion.store.writer import Writer

KEPT = 3
SHORTEST_GAP_SECONDS = 60.0
_GAP_FOR_EACH_SECOND = 200  # a large database is copied less often, to spare the card
_QUICK_BYTES = 2_000_000

_log = logging.getLogger(__name__)


@contextmanager
def fresh_copy(database: Path, scratch: Path) -> Iterator[Path]:
    """It holds no free pages. Making it reads every row, so damage is never copied unnoticed."""
    with tempfile.TemporaryDirectory(dir=scratch, prefix="draft-") as folder:
        copy = Path(folder) / "copy.sqlite"
        with reading(database) as db:
            db.execute("COMMIT")
            db.execute("VACUUM INTO ?", (str(copy),))
        yield copy


def newest_first(folder: DataFolder) -> list[Path]:
    """By number, since a Pi's date can run backwards."""
    return sorted(folder.backups.glob("[0-9]" * 8 + ".sqlite"), reverse=True)


class Backups:
    def __init__(self, folder: DataFolder, writer: Writer, clock: Callable[[], float]) -> None:
        self._folder = folder
        self._writer = writer
        self._clock = clock
        self._one_at_a_time = threading.Lock()
        self._changes_copied: int | None = None
        self._next_at = float("-inf")

    def tend(self) -> float:
        """Takes a backup if one is due. Returns the seconds until it is worth asking again."""
        if self._clock() >= self._next_at:
            self._take_if_changed()
        return SHORTEST_GAP_SECONDS

    def _take_if_changed(self) -> None:
        began = self._clock()
        if self._changes_copied == self._writer.changes:
            return
        try:
            self._take()
        except (OSError, sqlite3.Error) as error:
            _log.warning("No automatic backup could be made: %s", error)
            if isinstance(error, sqlite3.Error) and is_damage(error):
                self._writer.on_damage()
        took = self._clock() - began
        self._next_at = began + max(SHORTEST_GAP_SECONDS, took * _GAP_FOR_EACH_SECOND)

    def close(self) -> None:
        """One more, if it is so small that stopping stays quick."""
        if self._folder.database.stat().st_size <= _QUICK_BYTES:
            self._take_if_changed()

    def start_afresh(self) -> None:
        """The old ones go even if there is no room for a new one."""
        with self._one_at_a_time:
            shutil.rmtree(self._folder.backups, ignore_errors=True)
            self._changes_copied = None
        self._take_if_changed()

    def _take(self) -> None:
        with self._one_at_a_time:
            changes, earlier = self._writer.changes, newest_first(self._folder)
            number = int(earlier[0].stem) + 1 if earlier else 1
            self._folder.backups.mkdir(exist_ok=True)
            with fresh_copy(self._folder.database, self._folder.path) as copy:
                put_in_place(copy, self._folder.backups / f"{number:08}.sqlite")
            for old in earlier[KEPT - 1 :]:
                old.unlink()
            self._changes_copied = changes
