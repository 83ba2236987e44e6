"""One spoken word, reported by both a button and a phone, counts once."""

import threading
from collections import deque
from dataclasses import dataclass

ECHO_SECONDS = 0.7


@dataclass(frozen=True)
class _Report:
    word: str
    by_button: bool
    at: float


class DuplicateMoves:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[_Report] = deque(maxlen=32)

    def note(self, word: str, *, by_button: bool, at: float) -> None:
        with self._lock:
            self._recent.append(_Report(word, by_button, at))

    def claim(self, word: str, *, by_button: bool, at: float) -> bool:
        """Whether this repeats the other side's report. Each report has one echo at most."""
        with self._lock:
            for report in self._recent:
                near = abs(at - report.at) <= ECHO_SECONDS
                if near and report.word == word and report.by_button != by_button:
                    self._recent.remove(report)
                    return True
        return False
