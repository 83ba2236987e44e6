"""The one thread that writes to the database, and the refusals that its failures become."""

import logging
import queue
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from companion.common.errors import Refusal
from companion.store.database import reading
from companion.store.disk_errors import is_damage, is_disk_full, is_failed_sync
from companion.store.mirror import Mirrored

MAX_WAITING = 256
PATIENCE_SECONDS = 5.0  # the kernel allows an SD card 3 s for one write

T = TypeVar("T")
Job = Callable[[Mirrored], T]
_log = logging.getLogger(__name__)


class NotSaved(Refusal):
    """The disk is full, too slow or failing. After `disk-failed`, the change may yet appear."""


@contextmanager
def disk_errors_explained() -> Iterator[None]:
    """Turns the failures of work on files, outside the writer's jobs, into `NotSaved`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise NotSaved("disk-failed", text=reason) from error


class Writer:
    def __init__(
        self,
        db: Mirrored,
        patience: float = PATIENCE_SECONDS,
        on_damage: Callable[[], None] = lambda: None,
        after_change: Job[None] = lambda _: None,
        on_failed_sync: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_failed_sync = on_failed_sync
        self._on_damage = on_damage
        self._after_change = after_change
        self._db = db
        self.patience = patience
        self._jobs: queue.SimpleQueue[tuple[Job[Any], Future[Any]] | None] = queue.SimpleQueue()
        self._closed = False
        self._closing = threading.Lock()
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def run(self, job: Job[T], *, patient: bool = False) -> T:
        """Run `job` in its turn. Unless `patient`, give up if that is too long in coming."""
        future: Future[T] = Future()
        self.submit(job, future)
        if not patient and not wait([future], self.patience).done and future.cancel():
            raise NotSaved("disk-busy")
        return future.result()

    def submit(self, job: Job[T], future: Future[T]) -> None:
        """For a caller that must not block. Cancelling works until the job has begun."""
        with self._closing:
            if self._closed or self._jobs.qsize() >= MAX_WAITING:
                raise NotSaved("disk-busy")
            self._jobs.put_nowait((job, future))

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Reads one moment of the database, on the caller's own thread."""
        path, mirror = self._db.path, self._db.mirror
        assert path
        try:
            with reading(path, mirror.path if mirror else None) as db:
                yield db
        except sqlite3.Error as error:
            raise self._not_saved(error) from error

    def close(self) -> None:
        with self._closing:
            self._closed = True
        self._jobs.put(None)
        self._thread.join()
        self._db.close()

    def _work(self) -> None:
        while (waiting := self._jobs.get()) is not None:
            job, future = waiting
            if not future.set_running_or_notify_cancel():
                continue
            try:
                result = self._do(job)
            except sqlite3.Error as error:
                future.set_exception(self._not_saved(error))
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(result)

    def _do(self, job: Job[T]) -> T:
        changes, mirror = self._db.total_changes, self._db.mirror
        result = job(self._db)
        if self._db.mirror is not mirror:
            if (dropped_for := self._db.mirror_error) and is_failed_sync(dropped_for):
                self._on_failed_sync()
            self._on_damage()
        if self._db.total_changes != changes:
            try:
                self._after_change(self._db)
            except sqlite3.Error as error:  # the job is saved all the same
                self._not_saved(error)
        return result

    def _not_saved(self, error: sqlite3.Error) -> NotSaved:
        _log.error("The database failed: %s", error)
        if is_failed_sync(error):
            self._on_failed_sync()
        if is_damage(error):
            self._on_damage()
        if is_disk_full(error):
            return NotSaved("disk-full")
        return NotSaved("disk-failed", text=str(error))
