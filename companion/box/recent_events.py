"""When things last happened, for the box's passing signals: presses, and changes at the table.

A press is known at once, without waiting for the table or the disk. No game state is kept here.
"""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from companion.common.errors import Refusal
from companion.game.reports.calls import fresh_verdict
from companion.game.state import Phase
from companion.table.snapshot import Snapshot

NEVER = float("-inf")

PAID_SECONDS = 2.8


@dataclass(frozen=True)
class Presses:
    heard: str = ""  # the last button to go down
    heard_at: float = NEVER
    down: Mapping[str, float] = field(default_factory=dict)  # each button that is, and since when
    refusal: Refusal | None = None
    refused_at: float = NEVER
    agreed_at: float = NEVER  # the box became ready, or took a chord
    broken_since: float | None = None  # the buttons on the pins


class Feedback:
    """Keeps the latest `Presses`. Any thread may report, and each report sets `changed`."""

    def __init__(self) -> None:
        self.latest = Presses()
        self.changed = threading.Event()
        self._lock = threading.Lock()

    def pressed(self, button: str, at: float) -> None:
        self._note(
            lambda was: replace(was, heard=button, heard_at=at, down={**was.down, button: at})
        )

    def found_down(self, buttons: Iterable[str], at: float) -> None:
        """As the box starts. These are not presses."""
        self._note(lambda was: replace(was, down=dict.fromkeys(buttons, at)))

    def released(self, button: str) -> None:
        self._note(
            lambda was: replace(was, down={b: t for b, t in was.down.items() if b != button})
        )

    def refused(self, refusal: Refusal, at: float) -> None:
        self._note(lambda was: replace(was, refusal=refusal, refused_at=at))

    def agreed(self, at: float) -> None:
        self._note(lambda was: replace(was, agreed_at=at))

    def broke(self, at: float) -> None:
        self._note(lambda was: replace(was, broken_since=at))

    def _note(self, change: Callable[[Presses], Presses]) -> None:
        with self._lock:
            self.latest = change(self.latest)
        self.changed.set()


@dataclass(frozen=True)
class RecentChanges:
    paid: tuple[int, ...] = ()
    paid_at: float = NEVER
    all_returned_at: float = NEVER
    pool_at: float = NEVER
    over_at: float = NEVER
    seating_at: float = NEVER
    started_at: float = NEVER

    def after(self, before: Snapshot, after: Snapshot, now: float) -> "RecentChanges":
        changes = self
        if after.history is None:
            changes = RecentChanges()
        elif after.version != before.version:
            changes = self._after_move(before, after, now)
        if after.pool_requests != before.pool_requests:
            changes = replace(changes, pool_at=now)
        if _seating(after) != _seating(before):
            changes = replace(changes, seating_at=now, pool_at=NEVER)
        return changes

    def _after_move(self, before: Snapshot, after: Snapshot, now: float) -> "RecentChanges":
        assert after.history is not None
        was, game = before.game, after.history.game
        if was is None or before.game_id != after.game_id:
            return RecentChanges(pool_at=now)
        pool_at = now if game.stakes != was.stakes and game.stakes else NEVER
        if after.history.just_undid or game.entrants != was.entrants:
            return RecentChanges(pool_at=pool_at)
        changes = replace(self, pool_at=pool_at, seating_at=NEVER, all_returned_at=NEVER)
        if any(told.kind == "all-out-free" for told in fresh_verdict(was, game)):
            return replace(changes, paid=(), all_returned_at=now)
        if paid := [s for s in game.seats if game.counters[s - 1] < was.counters[s - 1]]:
            still_shown = self.paid if now - self.paid_at < PAID_SECONDS else ()
            changes = replace(changes, paid=tuple({*still_shown, *paid}), paid_at=now)
        elif game.counters != was.counters:
            changes = replace(changes, paid=())
        return replace(changes, over_at=now) if game.phase is Phase.OVER else changes


def _seating(snapshot: Snapshot) -> tuple[int, ...]:
    preferences = snapshot.preferences
    return preferences.rotation, preferences.spread, preferences.head
