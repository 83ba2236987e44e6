"""When things last changed, for the box's passing signals. No game state is kept here."""

from dataclasses import dataclass, replace

from companion.box.view.press_feedback import NEVER
from companion.game.reports.calls import fresh_verdict
from companion.game.state import Phase
from companion.table.snapshot import Snapshot

PAID_SECONDS = 2.8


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
