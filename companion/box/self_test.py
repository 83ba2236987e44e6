"""The guided test of the box's parts, and the order of the seat buttons, which it learns.

While the test runs, a press is no move.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.box.wiring import BUTTONS_PER_ENCODER, SeatButtonsWiring, Wiring
from companion.common.errors import Unreadable
from companion.common.json_converter import to_json
from companion.common.text import excerpt
from companion.store import small_files
from companion.store.data_folder import DataFolder
from companion.store.writer import disk_errors_explained
from companion.system.doctor import SelfTestProgress

_NOTE = "seat-buttons"
LAPSE_SECONDS = 10.0  # a guide that has gone must not keep the buttons from the game


@dataclass(frozen=True)
class _Learnt:
    sockets: tuple[int, ...]  # of each place

    def suits(self, wiring: SeatButtonsWiring) -> bool:
        """The profile may have changed since the order was learnt."""
        possible = set(range(BUTTONS_PER_ENCODER * len(wiring.devices)))
        return len(possible.intersection(self.sockets)) == len(self.sockets) == wiring.count


class SeatPlaces:
    """Which seat button is at which place round the box, so that wiring order does not matter.

    Places count from 0, anticlockwise from the front. Sockets count from 0 across the encoders.
    The order is a fact about this box, so it is kept beside the database and not in a backup.
    """

    def __init__(self, wiring: SeatButtonsWiring | None, folder: DataFolder | None = None) -> None:
        self._folder = folder
        self._sockets = tuple(range(wiring.count if wiring else 0))
        learnt = folder.noted_as(_Learnt, _NOTE) if folder else None
        if wiring and learnt and learnt.suits(wiring):
            self._sockets = learnt.sockets

    def place_of(self, socket: int) -> int | None:
        """None for a socket that has no seat button."""
        sockets = self._sockets
        return sockets.index(socket) if socket in sockets else None

    def socket_at(self, place: int) -> int:
        return self._sockets[place]

    def learn(self, sockets: Sequence[int]) -> None:
        """Takes the socket of each place in turn. Nothing changes if it cannot be saved."""
        if tuple(sockets) == self._sockets:
            return
        if self._folder:
            data = json.dumps(to_json(_Learnt(tuple(sockets)))).encode()
            with disk_errors_explained():
                small_files.write(self._folder.note_file(_NOTE), data)
        self._sockets = tuple(sockets)


def steps_for(wiring: Wiring) -> tuple[str, ...]:
    """The ring comes before the seat buttons, since it points at each of them."""
    return (
        "buttons",
        *["knob"] * bool(wiring.knob),
        *["screen"] * bool(wiring.screen),
        *("red", "green", "blue", "direction"),
        *["seat-buttons"] * bool(wiring.seat_buttons),
        "seat",
    )


class SelfTest:
    def __init__(
        self,
        wiring: Wiring,
        places: SeatPlaces,
        clock: Callable[[], float],
        changed: Callable[[], None],
    ) -> None:
        self._wiring = wiring
        self._places = places
        self._clock = clock
        self._changed = changed
        self._step: str | None = None
        self._guided_at = 0.0
        self._pressed: frozenset[str] = frozenset()
        self._first_turn = 0
        self._sockets: tuple[int, ...] = ()  # of the seat buttons, in the order of pressing

    @property
    def step(self) -> str | None:
        return self._step if self._clock() - self._guided_at < LAPSE_SECONDS else None

    @property
    def wanted_place(self) -> int | None:
        """The place of the seat button that should be pressed now."""
        place = len(self._sockets)
        is_wanted = self.step == "seat-buttons" and place < self._wiring.seat_button_count
        return place if is_wanted else None

    def press(self, button: str) -> None:
        self._pressed |= {button}

    def press_seat(self, socket: int) -> None:
        if self.wanted_place is not None and socket not in self._sockets:
            self._sockets += (socket,)
            self._changed()

    def turn(self, steps: int) -> None:
        self._first_turn = self._first_turn or steps

    def guide(self, step: str | None) -> SelfTestProgress:
        """The guide repeats its step every second or so. Coming to a step starts it afresh."""
        steps = steps_for(self._wiring)
        if step is not None and step not in steps:
            raise Unreadable("bad-rule", rule="step", text=excerpt(step), choices=", ".join(steps))
        if step != self.step:
            self._pressed, self._first_turn, self._sockets = frozenset(), 0, ()
        self._step, self._guided_at = step, self._clock()
        self._changed()
        checks = self._checks(step)
        if step == "seat-buttons" and all(checks.values()):
            self._places.learn(self._sockets)  # here, so that no press waits for the disk
        return SelfTestProgress(steps, checks)

    def _checks(self, step: str | None) -> dict[str, bool]:
        if step == "buttons":
            return {button: button in self._pressed for button in self._wiring.gpio_buttons}
        if step == "knob":
            return {"turned": self._first_turn != 0, "clockwise": self._first_turn > 0}
        if step == "seat-buttons":
            places = range(self._wiring.seat_button_count)
            return {str(place + 1): place < len(self._sockets) for place in places}
        return {}
