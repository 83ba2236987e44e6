"""The daemon's own threads, each of which repeats one step.

A step that fails is started again. The watchdog restarts the daemon only for a worker that hangs,
or goes on failing.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from companion.common.errors import Refusal

LONGEST_REST_SECONDS = 5.0
SLOW_STEP_SECONDS = 900  # for joining a network, or copying a large database to a slow card
_RETRY_SECONDS = 1.0
_STOP_SECONDS = 0.5

_log = logging.getLogger(__name__)


@dataclass
class _Worker:
    name: str
    step: Callable[[], float]
    wake: threading.Event
    patience: float
    stepped_at: float
    is_failing: bool = False


class Workers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._workers: list[_Worker] = []
        self._threads: list[threading.Thread] = []
        self._stopping = False

    def start(
        self,
        name: str,
        step: Callable[[], float],
        wake: threading.Event | None = None,
        patience: float = 20,
        after: float = 0,
    ) -> None:
        """Repeats `step` on a new thread, beginning `after` that many seconds.

        `step` returns the seconds until it is next due, and setting `wake` brings that forward.
        """
        worker = _Worker(name, step, wake or threading.Event(), patience, self._clock())
        thread = threading.Thread(target=self._repeat, args=(worker, after), name=name, daemon=True)
        self._workers.append(worker)
        thread.start()
        self._threads.append(thread)

    def failing(self) -> list[str]:
        """Names the workers that have hung, or only failed, for longer than their patience."""
        now = self._clock()
        return [one.name for one in self._workers if now - one.stepped_at > one.patience]

    def close(self) -> None:
        self._stopping = True
        for worker in self._workers:
            worker.wake.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, worker: _Worker, rest: float) -> None:
        while True:
            worker.wake.wait(rest)
            worker.wake.clear()
            if self._stopping:
                return
            rest = min(self._step(worker), LONGEST_REST_SECONDS)

    def _step(self, worker: _Worker) -> float:
        try:
            rest = worker.step()
        except Refusal as refusal:  # such as a full disk, which a restart would not mend
            _log.warning("%s could not do its work: %s", worker.name, refusal.code)
            rest = LONGEST_REST_SECONDS
        except Exception:
            if not worker.is_failing:  # the same failure each second would fill the log
                _log.exception("%s failed, and is started again", worker.name)
            worker.is_failing = True
            return _RETRY_SECONDS
        worker.stepped_at, worker.is_failing = self._clock(), False
        return rest
