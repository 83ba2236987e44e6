"""Limits on each sender, so that one noisy phone cannot slow the others. For the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.server.error_responses import BadRequest

_MOST_SENDERS = 4000
_TURN_SECONDS = 15.0
_PAUSE_SECONDS = 0.2  # before a refusal, or a sender that ignores it would keep the loop busy


@dataclass(frozen=True)
class Allowance:
    per_second: int
    burst: int
    at_once: int  # moves, and as many pages; its other requests wait their turn
    streams: int


PHONE = Allowance(per_second=100, burst=2000, at_once=3, streams=20)
PROGRAM = Allowance(per_second=2000, burst=10_000, at_once=10, streams=1400)


class Turns:
    """Lets a few requests in at once. The others wait, and are refused if that takes too long."""

    def __init__(self, at_once: int) -> None:
        self._free = asyncio.Semaphore(at_once)

    async def __aenter__(self) -> None:
        try:
            async with asyncio.timeout(_TURN_SECONDS):
                await self._free.acquire()
        except TimeoutError:
            raise BadRequest(429, "too-fast") from None

    async def __aexit__(self, *_: object) -> None:
        self._free.release()


class Sender:
    """What one phone, program or stranger has used of its allowance."""

    def __init__(self, allowance: Allowance, now: float) -> None:
        self.allowance = allowance
        self.tokens, self.counted_at = float(allowance.burst), now
        self.move_turns, self.page_turns = Turns(allowance.at_once), Turns(allowance.at_once)
        self._streams = 0

    @contextmanager
    def streaming(self) -> Iterator[None]:
        if self._streams >= self.allowance.streams:
            raise BadRequest(429, "too-many-streams", high=self.allowance.streams)
        self._streams += 1
        try:
            yield
        finally:
            self._streams -= 1


class Senders:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._senders: dict[object, Sender] = {}  # the one heard from last is last

    async def count(self, who: object, allowance: Allowance) -> Sender:
        """Counts one request, and refuses it if the sender has used up its allowance."""
        now = self._clock()
        sender = self._senders.pop(who, None) or Sender(allowance, now)
        self._senders[who] = sender
        if len(self._senders) > _MOST_SENDERS:
            del self._senders[next(iter(self._senders))]
        earned = (now - sender.counted_at) * allowance.per_second
        sender.tokens, sender.counted_at = min(allowance.burst, sender.tokens + earned), now
        if sender.tokens < 1:
            await asyncio.sleep(_PAUSE_SECONDS)
            raise BadRequest(429, "too-fast")
        sender.tokens -= 1
        return sender
