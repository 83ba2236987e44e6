"""Buttons going down and up become taps and holds, judged by their timestamps alone."""

from dataclasses import dataclass

from companion.box.wiring import CHORDS, MAIN_BUTTONS

HOLD_SECONDS = 1.0
# Faster than any finger, so it is a worn contact. A quick dealer leaves 0.25 s.
DOUBLE_PRESS_SECONDS = 0.1


@dataclass(frozen=True)
class Gesture:
    button: str  # or a chord's name
    at: float
    held: bool = False
    leaned_on: bool = False  # held together with another button


@dataclass
class _Press:
    button: str
    at: float
    released: bool


class Gestures:
    """Gestures come out in the order that the buttons went down, even when presses overlap."""

    def __init__(self) -> None:
        self._presses: list[_Press] = []
        self._last_down: dict[str, float] = {}
        self._chord: Gesture | None = None  # being held, with the time at which it will count

    @property
    def deadline(self) -> float | None:
        """When the oldest press will become a hold, or a chord will count."""
        if self._chord:
            return self._chord.at
        return self._presses[0].at + HOLD_SECONDS if self._presses else None

    def edge(self, button: str, down: bool, at: float) -> list[Gesture]:
        gestures = self.until(at)
        self._chord = None
        if not down:
            for press in self._presses:
                press.released |= press.button == button
        elif at - self._last_down.get(button, float("-inf")) >= DOUBLE_PRESS_SECONDS:
            self._last_down[button] = at
            # A card button has no hold, so it need not wait for the finger to lift.
            self._presses.append(_Press(button, at, released=button not in MAIN_BUTTONS))
        return gestures + self.until(at)

    def until(self, now: float) -> list[Gesture]:
        gestures = []
        while self._presses:
            first = self._presses[0]
            if not first.released and now < first.at + HOLD_SECONDS:
                break
            later = self._presses[1:]
            leaned_on = not first.released and not all(press.released for press in later)
            down = frozenset(press.button for press in self._presses if not press.released)
            if leaned_on and down in CHORDS:
                name, seconds = CHORDS[down]
                self._chord = Gesture(name, later[-1].at + seconds, held=True)
            else:
                gestures.append(Gesture(first.button, first.at, not first.released, leaned_on))
            self._presses = [] if leaned_on else later
        if self._chord and now >= self._chord.at:
            gestures.append(self._chord)
            self._chord = None
        return gestures
