"""A phone becomes the host's by asking while someone holds a chord on the box."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.access.authentication import Authenticator
from companion.common.errors import Refusal

ASKING_SECONDS = 4.0  # a page that is asking says so each second
_MOST_ASKERS = 50


@dataclass
class _PairingRequest:
    at: float
    answer: str = "waiting"


class HostPairing:
    def __init__(self, authenticator: Authenticator, clock: Callable[[], float]) -> None:
        self._authenticator = authenticator
        self._clock = clock
        self._lock = threading.Lock()
        self._host_pairing: dict[str, _PairingRequest] = {}

    def ask(self, cookie: str | None) -> tuple[str, str]:
        """The phone's cookie, and "waiting", "granted" or "contested"."""
        with self._lock:
            self._forget_the_silent()
            if cookie is None or not (
                cookie in self._host_pairing or self._authenticator.knows(cookie)
            ):
                cookie = secrets.token_urlsafe(24)
            answer = self._host_pairing.pop(cookie, _PairingRequest(0)).answer
            if answer != "granted" and len(self._host_pairing) < _MOST_ASKERS:
                self._host_pairing[cookie] = _PairingRequest(self._clock())
        if answer == "granted":
            self._authenticator.make_host(cookie)
        return cookie, answer

    def chord(self) -> bool:
        """False if nobody is asking. With two, the box cannot tell whose hand is on it."""
        with self._lock:
            self._forget_the_silent()
            host_pairing = list(self._host_pairing.values())
            for asker in host_pairing:
                asker.answer = "granted" if len(host_pairing) == 1 else "contested"
        if len(host_pairing) > 1:
            raise Refusal("two-asking")
        return bool(host_pairing)

    def _forget_the_silent(self) -> None:
        since = self._clock() - ASKING_SECONDS
        self._host_pairing = {
            cookie: one for cookie, one in self._host_pairing.items() if one.at > since
        }
