"""All that the box shows, gathered from what the table, the presses and the devices last said."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.box.join_codes import JoinCode
from companion.box.modes.dispatch import moment, resting_mode
from companion.box.modes.mode import Mode
from companion.box.modes.scene import Scene
from companion.box.recent_events import Feedback, Presses, RecentChanges
from companion.box.self_test import SeatPlaces, SelfTest
from companion.box.wiring import Wiring
from companion.common.errors import Refusal
from companion.store.data_folder import DataFolder
from companion.table.snapshot import Snapshot
from companion.table.table import Table

MENU_SECONDS = 20  # a menu left open must not swallow the next word
REFUSAL_SECONDS = 4.0
CODE_SECONDS = 6.0
# An alert may last all evening, so it takes its turn and leaves the screen to the game.
ALERT_SECONDS, ALERT_EVERY_SECONDS = 10.0, 60.0


@dataclass(frozen=True)
class BoxView(Scene):
    """The box at one moment. The ring, the screen and the voice are all functions of this.

    Two views are equal if they differ only in what the ring animates.
    """

    mode: Mode
    refusal: Refusal | None  # for as long as its cause is shown
    alert: str | None  # the code of what is wrong with the box, while it is being shown
    has_display: bool
    self_test_step: str | None
    wanted_place: int | None  # of the seat button that the self-test is waiting for
    now: float = field(compare=False)
    changes: RecentChanges = field(compare=False)
    presses: Presses = field(compare=False)

    @property
    def counted_seats(self) -> int | None:
        """How many seats set-up shows, also while a list that it opened is showing."""
        return self.seats_in_set_up if self.mode.is_counting else None

    @property
    def choice(self) -> Mode | None:
        return self.mode if hasattr(self.mode, "options") else None


@dataclass(frozen=True)
class _Entered:
    mode: Mode
    moment: object
    touched_at: float


class ViewSource:
    """Makes views. It keeps latest values only, each set by one thread, so it never waits."""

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
        self._entered: _Entered | None = None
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
            mode=self._mode(snapshot, now),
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

    def enter(self, mode: Mode | None, seen: Snapshot) -> None:
        """It lasts until the game has moved on from `seen`. None leaves the mode to the phase."""
        self._entered = _Entered(mode, moment(seen), self.clock()) if mode else None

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

    def _mode(self, snapshot: Snapshot, now: float) -> Mode:
        entered = self._entered
        if entered and entered.moment == moment(snapshot):
            is_fresh = now - entered.touched_at <= MENU_SECONDS
            if is_fresh or not entered.mode.lapses:
                return entered.mode
        return resting_mode(snapshot, self.wiring)
