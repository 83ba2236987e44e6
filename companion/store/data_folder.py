"""The data folder, and the lock that keeps a second daemon out of it."""

import errno
import fcntl
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.common.errors import Refusal
from companion.store.copies import small_files

_ROOM_BYTES = 128 * 1024


def is_disk_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return getattr(error, "sqlite_errorname", "") == "SQLITE_FULL"


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @classmethod
    def at(cls, path: Path | None) -> "DataFolder":
        if path is None:
            path = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "cuccu"
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(path.resolve())

    @property
    def database(self) -> Path:
        return self.path / "games.sqlite"

    @property
    def mirror(self) -> Path:
        return self.path / "mirror.sqlite"

    @property
    def tally(self) -> Path:
        return self.path / "tally"

    @property
    def keys(self) -> Path:
        return self.path / "keys.json"

    @property
    def admitted(self) -> Path:
        return self.path / "admitted.json"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def set_aside(self) -> Path:
        return self.path / "set-aside"

    @property
    def uploads(self) -> Path:
        """Backups on their way in. A start clears them away, as it does every draft."""
        return self.path / "draft-uploads"

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A name for a database that is being made. What a pulled plug leaves goes at the start."""
        with tempfile.TemporaryDirectory(dir=self.path, prefix="draft-") as scratch:
            yield Path(scratch) / "draft.sqlite"

    def has_room(self) -> bool:
        """For the files through which SQLite shares a database between processes."""
        try:
            with tempfile.TemporaryFile(dir=self.path) as file:
                file.write(bytes(_ROOM_BYTES))
        except OSError as error:
            return not is_disk_full(error)
        return True

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The kernel holds the lock, so a pulled plug leaves none behind."""
        with (self.path / "daemon.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Refusal("already-running", path=str(self.path)) from None
            yield

    def is_locked(self) -> bool:
        try:
            with self.locked():
                return False
        except Refusal:
            return True

    def note(self, name: str, /, **facts: Any) -> None:
        """For what must outlive the database, and is not worth failing for on a full disk."""
        if facts != self.noted(name):
            with suppress(OSError):
                small_files.write(self.path / f"{name}.json", json.dumps(facts).encode())

    def noted(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads(small_files.read(self.path / f"{name}.json") or b"{}"))
        except (OSError, ValueError, TypeError):
            return {}

    def forget(self, name: str) -> None:
        with suppress(OSError):
            small_files.delete(self.path / f"{name}.json")
