"""The guided test of the box's parts. While it runs, a press is no move."""

from collections.abc import Callable

from companion.box.inputs.controls import gpio_pins, seat_button_count
from companion.box.seat_places import SeatPlaces
from companion.box.wiring import Wiring
from companion.common.errors import Unreadable
from companion.common.text import excerpt
from companion.system.doctor import SelfTestProgress

LAPSE_SECONDS = 10.0  # a guide that has gone must not keep the buttons from the game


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
        is_wanted = self.step == "seat-buttons" and place < seat_button_count(self._wiring)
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
            return {button: button in self._pressed for button in gpio_pins(self._wiring)}
        if step == "knob":
            return {"turned": self._first_turn != 0, "clockwise": self._first_turn > 0}
        if step == "seat-buttons":
            places = range(seat_button_count(self._wiring))
            return {str(place + 1): place < len(self._sockets) for place in places}
        return {}
