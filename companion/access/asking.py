"""A phone becomes the host's by asking while someone holds a chord on the box."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.access.door import Door
from companion.common.errors import Refusal

ASKING_SECONDS = 4.0  # a page that is asking says so each second
_MOST_ASKERS = 50


@dataclass
class _Asker:
    at: float
    answer: str = "waiting"


class Askers:
    def __init__(self, door: Door, clock: Callable[[], float]) -> None:
        self._door = door
        self._clock = clock
        self._lock = threading.Lock()
        self._askers: dict[str, _Asker] = {}

    def ask(self, cookie: str | None) -> tuple[str, str]:
        """The phone's cookie, and "waiting", "granted" or "contested"."""
        with self._lock:
            self._forget_the_silent()
            if cookie is None or not (cookie in self._askers or self._door.knows(cookie)):
                cookie = secrets.token_urlsafe(24)
            answer = self._askers.pop(cookie, _Asker(0)).answer
            if answer != "granted" and len(self._askers) < _MOST_ASKERS:
                self._askers[cookie] = _Asker(self._clock())
        if answer == "granted":
            self._door.make_host(cookie)
        return cookie, answer

    def chord(self) -> bool:
        """False if nobody is asking. With two, the box cannot tell whose hand is on it."""
        with self._lock:
            self._forget_the_silent()
            askers = list(self._askers.values())
            for asker in askers:
                asker.answer = "granted" if len(askers) == 1 else "contested"
        if len(askers) > 1:
            raise Refusal("two-asking")
        return bool(askers)

    def _forget_the_silent(self) -> None:
        since = self._clock() - ASKING_SECONDS
        self._askers = {cookie: one for cookie, one in self._askers.items() if one.at > since}
