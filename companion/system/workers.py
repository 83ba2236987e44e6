"""The daemon's own threads. Each repeats one step, so that a hung or dead one can be noticed."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from companion.common.errors import Refusal

LONGEST_REST_SECONDS = 5.0
SLOW_STEP_SECONDS = 900  # for joining a network, or copying a large database to a slow card
_STOP_SECONDS = 0.5

_log = logging.getLogger(__name__)


@dataclass
class _Worker:
    thread: threading.Thread
    wake: threading.Event
    patience: float
    stepped_at: float


class Workers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._workers: list[_Worker] = []
        self._stopping = False

    def start(
        self,
        name: str,
        step: Callable[[], float],
        wake: threading.Event | None = None,
        patience: float = 20,
        after: float = 0,
    ) -> None:
        """`step` returns the seconds until it is next due, unless `wake` is set before."""

        def repeat() -> None:
            worker.wake.wait(after)
            while True:
                worker.wake.clear()
                if self._stopping:
                    return
                try:
                    rest = step()
                except Refusal as refusal:  # such as a full disk, which a restart would not mend
                    _log.warning("%s could not do its work: %s", name, refusal.code)
                    rest = LONGEST_REST_SECONDS
                worker.stepped_at = self._clock()
                worker.wake.wait(min(rest, LONGEST_REST_SECONDS))

        thread = threading.Thread(target=repeat, name=name, daemon=True)
        worker = _Worker(thread, wake or threading.Event(), patience, self._clock())
        self._workers.append(worker)
        thread.start()

    def failing(self) -> list[str]:
        return [
            worker.thread.name
            for worker in self._workers
            if not worker.thread.is_alive() or self._clock() - worker.stepped_at > worker.patience
        ]

    def close(self) -> None:
        self._stopping = True
        for worker in self._workers:
            worker.wake.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for worker in self._workers:
            worker.thread.join(max(0, deadline - time.monotonic()))
