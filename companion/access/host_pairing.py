"""Making a phone the host's: its page shows a code, and somebody enters that on the real buttons.

A code is a series of chords, since the smallest box has three buttons and nothing to read. No two
phones have the same one, so only the phone whose page was read is let in. A phone that is the host
already can let an asking phone in instead.
"""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

from companion.access.authentication import Authenticator, fingerprint, new_cookie
from companion.common.errors import Illegal

Code = tuple[str, ...]  # for each chord, the button that is held together with Sto

OPENING, OTHER = "passo", "undo"  # Sto with Undo says the address, so no code begins with it
# Any two differ in at least two chords, so that one slip lets nobody in.
CODES: tuple[Code, ...] = tuple(
    (OPENING, *rest) for rest in product((OPENING, OTHER), repeat=4) if rest.count(OTHER) % 2
)
SHOWN_SECONDS = 120.0
RESERVED_SECONDS = 180.0  # longer, so that a code just read never belongs to another phone
PAUSE_SECONDS = 10.0  # between two chords, after which the code must be begun again
_REQUESTS_PER_ADDRESS = 3


@dataclass(frozen=True)
class Progress:
    code: Code
    entered: int


@dataclass(frozen=True)
class _Request:
    code: Code
    address: str
    at: float
    granted: bool = False


class HostPairing:
    def __init__(self, authenticator: Authenticator, clock: Callable[[], float]) -> None:
        self._authenticator = authenticator
        self._clock = clock
        self._lock = threading.RLock()
        self._requests: dict[str, _Request] = {}  # by device
        self._chords: Code = ()
        self._last_chord_at = 0.0

    def ask(self, cookies: list[str], address: str) -> str:
        """Gives a phone a code. Returns its cookie, which is new if this box knows none of them."""
        with self._lock:
            now = self._clock()
            self._requests = {
                device: one
                for device, one in self._requests.items()
                if now - one.at < RESERVED_SECONDS
            }
            cookie = self.own_cookie(cookies) or new_cookie()
            before = self._requests.get(fingerprint(cookie))
            code = before.code if before else self._free_code(address)
            self._requests[fingerprint(cookie)] = _Request(code, address, now)
            return cookie

    def own_cookie(self, cookies: list[str]) -> str | None:
        """Finds the cookie that this box gave a phone, even one that has only asked."""
        asking = (cookie for cookie in cookies if fingerprint(cookie) in self._requests)
        return self._authenticator.own_cookie(cookies) or next(asking, None)

    def asking(self) -> dict[str, Progress]:
        """The devices whose page is showing a code, and how much of each has been entered."""
        with self._lock:
            entered = self._entered()
            return {
                device: Progress(one.code, len(entered) if _begins(one.code, entered) else 0)
                for device, one in self._requests.items()
                if not one.granted and self._clock() - one.at < SHOWN_SECONDS
            }

    @property
    def is_being_entered(self) -> bool:
        return bool(self._entered())

    def enter(self, button: str) -> None:
        """Takes one chord from the real buttons, and lets in the phone whose code it completes."""
        with self._lock:
            chords, self._chords = (*self._entered(), button), ()
            codes = {one.code: device for device, one in self.asking().items()}
            if not any(_begins(code, chords) for code in codes):
                raise Illegal("wrong-host-code" if codes else "nobody-asking")
            if chords not in codes:
                self._chords, self._last_chord_at = chords, self._clock()
                return
        self.grant(codes[chords])

    def grant(self, device: str) -> None:
        """Makes a host of a phone that is asking, or that has joined already."""
        if device not in self.asking() and device not in self._authenticator.phones():
            raise Illegal("no-such-phone")
        self._authenticator.make_host(device)
        with self._lock:
            if one := self._requests.get(device):
                self._requests[device] = replace(one, granted=True)

    def _entered(self) -> Code:
        return self._chords if self._clock() - self._last_chord_at < PAUSE_SECONDS else ()

    def _free_code(self, address: str) -> Code:
        requests = self._requests.values()
        free = [code for code in CODES if all(one.code != code for one in requests)]
        if not free or sum(one.address == address for one in requests) >= _REQUESTS_PER_ADDRESS:
            raise Illegal("too-many-asking")
        return secrets.choice(free)


def _begins(code: Code, chords: Code) -> bool:
    return code[: len(chords)] == chords
