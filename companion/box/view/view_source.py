"""Gathers what the table, the presses and the devices last said into a `BoxView`."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.box.seat_places import SeatPlaces
from companion.box.self_test import SelfTest
from companion.box.view.box_view import BoxView
from companion.box.view.choices import Choice, moment, resting_choice
from companion.box.view.join_codes import JoinCode
from companion.box.view.press_feedback import Feedback
from companion.box.view.recent_changes import RecentChanges
from companion.box.wiring import Wiring
from companion.store.data_folder import DataFolder
from companion.table.snapshot import Snapshot
from companion.table.table import Table

MENU_SECONDS = 20  # a menu left open must not swallow the next word
REFUSAL_SECONDS = 4.0
CODE_SECONDS = 6.0
# An alert may last all evening, so it takes its turn and leaves the screen to the game.
ALERT_SECONDS, ALERT_EVERY_SECONDS = 10.0, 60.0


@dataclass(frozen=True)
class _Choosing:
    choice: Choice
    moment: object
    touched_at: float


class ViewSource:
    """It keeps latest values only, each set by one thread, so `current` never waits."""

    def __init__(
        self,
        table: Table,
        wiring: Wiring,
        clock: Callable[[], float],
        folder: DataFolder | None = None,
    ) -> None:
        """With a `folder`, the order of the seat buttons is kept there."""
        self.table = table
        self.wiring = wiring
        self.clock = clock
        self.feedback = Feedback()
        self.seat_places = SeatPlaces(wiring.seat_buttons, folder)
        self.self_test = SelfTest(wiring, self.seat_places, clock, self.announce)
        self._listeners: list[Callable[[], None]] = []
        self._seen = (table.snapshot, RecentChanges(started_at=clock()))
        self._alerted_at = clock()
        self._choosing: _Choosing | None = None
        self._codes: tuple[JoinCode, ...] | None = None
        table.listen(self._table_changed)

    def current(self, at: float | None = None) -> BoxView:
        """A press is read against the view `at` its own time, however long it has waited."""
        snapshot, changes = self._seen
        now, presses = self.clock() if at is None else at, self.feedback.latest
        refused = presses.heard_at <= presses.refused_at > now - REFUSAL_SECONDS
        codes = self._codes or ()
        first_code = int(now / CODE_SECONDS) % max(1, len(codes))
        return BoxView(
            wiring=self.wiring,
            snapshot=snapshot,
            choice=self._choice(snapshot, now),
            open_showdown=snapshot.open_showdown(now),
            refusal=presses.refusal if refused else None,
            alert=self._alert(snapshot, now),
            codes=codes[first_code:] + codes[:first_code],
            has_display=self._codes is not None,
            self_test_step=self.self_test.step,
            wanted_place=self.self_test.wanted_place,
            now=now,
            changes=changes,
            presses=presses,
        )

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called once a move or a gesture has counted, and must return at once."""
        self._listeners.append(listener)

    def announce(self) -> None:
        for listener in self._listeners:
            listener()

    def choose(self, choice: Choice | None, made_at: Snapshot) -> None:
        self._choosing = _Choosing(choice, moment(made_at), self.clock()) if choice else None

    def set_codes(self, codes: tuple[JoinCode, ...] | None) -> None:
        """None if the box has no display that works."""
        self._codes = codes

    def _table_changed(self) -> None:
        (before, changes), after = self._seen, self.table.snapshot
        if after.alerts != before.alerts:
            self._alerted_at = self.clock()
        self._seen = (after, changes.after(before, after, self.clock()))
        self.announce()

    def _alert(self, snapshot: Snapshot, now: float) -> str | None:
        turn = int((now - self._alerted_at) % ALERT_EVERY_SECONDS / ALERT_SECONDS)
        return snapshot.alerts[turn] if turn < len(snapshot.alerts) else None

    def _choice(self, snapshot: Snapshot, now: float) -> Choice | None:
        choosing = self._choosing
        if choosing and choosing.moment == moment(snapshot):
            lapses = choosing.choice.opened or choosing.choice.what == "point"
            if not lapses or now - choosing.touched_at <= MENU_SECONDS:
                return choosing.choice
        return resting_choice(snapshot, self.wiring)
