"""The guided test of the buttons and the lights. While it runs, a press is no move."""

from collections.abc import Callable

from companion.common.errors import Unreadable
from companion.common.text import excerpt

STEPS = ("buttons", "red", "green", "blue", "direction", "seat")
LAPSE_SECONDS = 10.0  # a guide that has gone must not keep the buttons from the game


class SelfTest:
    def __init__(self, clock: Callable[[], float], changed: Callable[[], None]) -> None:
        self.pressed: frozenset[str] = frozenset()
        self._clock = clock
        self._changed = changed
        self._step: str | None = None
        self._guided_at = 0.0

    @property
    def step(self) -> str | None:
        return self._step if self._clock() - self._guided_at < LAPSE_SECONDS else None

    def guide(self, step: str | None) -> None:
        """The guide repeats its step every second or so."""
        if step is not None and step not in STEPS:
            raise Unreadable("bad-rule", rule="step", text=excerpt(step), choices=", ".join(STEPS))
        if self.step is None:
            self.pressed = frozenset()
        self._step, self._guided_at = step, self._clock()
        self._changed()
