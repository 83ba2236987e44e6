"""The automatic backup, which is the last resort if both the database and its mirror are lost."""

import logging
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.store.atomic_files import put_in_place, sync
from companion.store.copies import erasure
from companion.store.copies.checksums import count_commits
from companion.store.copies.copying import fresh_backup
from companion.store.copies.examination import AT_REST, TrialLoad
from companion.store.copies.mirror import Mirrored
from companion.store.data_folder import DataFolder, is_disk_full
from companion.store.writer import NotSaved, Writer, disk_errors_explained

# A backup is due once it costs no more than this for each commit since the last one. A commit
# writes some 50 kB, so backups add a few percent to the card's wear, however long the history is.
BYTES_FOR_EACH_COMMIT = 2_000

_PATIENCE_WITH_READERS_SECONDS = 60

_log = logging.getLogger(__name__)


def newest_first(folder: DataFolder) -> list[Path]:
    """By number, since a Pi's date can run backwards."""
    return sorted(folder.backups.glob("[0-9]" * 8 + ".sqlite"), reverse=True)


def damaged_backup(folder: DataFolder) -> Path | None:
    """The latest backup, if it is no longer as it was written."""
    if not (noted := folder.noted("backup")):
        return None
    path = folder.backups / str(noted.get("name"))
    return None if _file_checksum(path) == noted.get("checksum") else path


class Backups:
    def __init__(
        self,
        folder: DataFolder,
        writer: Writer,
        trial_load: TrialLoad,
        give_up: Callable[[], bool],
    ) -> None:
        self._folder = folder
        self._writer = writer
        self._trial_load = trial_load
        self._give_up = give_up
        self._one_at_a_time = threading.Lock()

    def take_if_due(self, commits: int) -> None:
        last = self._folder.noted("backup").get("commits")
        size = self._folder.database.stat().st_size
        if last is None or abs(commits - last) * BYTES_FOR_EACH_COMMIT >= size:
            with disk_errors_explained(), self._one_at_a_time:
                self._take()

    def finish_erasure(self) -> None:
        """Takes an erased name out of both copies, their logs and the backup, if one is pending."""
        if not self._writer.run(erasure.pending_erasure, patient=True):
            return
        with disk_errors_explained(), self._one_at_a_time:
            if pending := self._writer.run(erasure.pending_erasure, patient=True):
                self._writer.run(erasure.rewrite_names, patient=True)
                self._empty_the_logs()
                self._replace_at_any_cost()
                self._writer.run(lambda db: erasure.end_erasure(db, pending), patient=True)

    def wait_until_idle(self) -> None:
        with self._one_at_a_time:
            pass

    def _take(self) -> None:
        """The earlier backups go only when the new one has been shown to load."""
        folder, earlier = self._folder, newest_first(self._folder)
        path = folder.backups / f"{int(earlier[0].stem) + 1 if earlier else 1:08}.sqlite"
        with fresh_backup(folder, self._give_up) as draft:
            with closing(Mirrored(draft, AT_REST)) as db:
                if self._trial_load(db, every_game=False):
                    raise NotSaved("disk-failed", text="the new backup does not load")
                commits = count_commits(db)
            checksum = _file_checksum(draft)
            folder.backups.mkdir(exist_ok=True)
            put_in_place(draft, path)
        folder.note("backup", name=path.name, checksum=checksum, commits=commits)
        self._delete(earlier)

    def _replace_at_any_cost(self) -> None:
        """Where the disk has no room for a new backup, the old one goes all the same."""
        try:
            self._take()
        except (OSError, sqlite3.OperationalError) as error:
            if not is_disk_full(error):
                raise
            _log.warning("The backup is deleted with no new one in its place: %s", error)
            self._folder.forget("backup")
            self._delete(newest_first(self._folder))

    def _delete(self, backups: list[Path]) -> None:
        for backup in backups:
            backup.unlink(missing_ok=True)
            sync(backup.parent)

    def _empty_the_logs(self) -> None:
        """Between tries the tables have their turn, so a long read holds up no move."""
        deadline = time.monotonic() + _PATIENCE_WITH_READERS_SECONDS
        while not self._writer.run(_empty_the_logs, patient=True):
            if self._give_up() or time.monotonic() > deadline:
                raise NotSaved("disk-busy")
            time.sleep(0.05)


def _empty_the_logs(db: sqlite3.Connection) -> bool:
    assert isinstance(db, Mirrored)
    return db.empty_the_logs()


def _file_checksum(path: Path) -> int | None:
    checksum = 0
    try:
        with path.open("rb") as file:
            while piece := file.read(1 << 18):
                checksum = zlib.crc32(piece, checksum)
    except OSError:
        return None
    return checksum
