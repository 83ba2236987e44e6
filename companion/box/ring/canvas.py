"""One picture for the ring, the strokes that paint it, and the values that its LEDs are sent."""

import math
from collections.abc import Iterable, Sequence

from companion.box.wiring import RingWiring

Colour = tuple[float, float, float]  # light, from 0 to 1

DARK: Colour = (0, 0, 0)
WHITE: Colour = (1, 1, 1)
AMBER: Colour = (1, 0.38, 0.02)
TEAL: Colour = (0.05, 0.7, 0.6)
GOLD: Colour = (1, 0.62, 0.03)
GREEN: Colour = (0.03, 1, 0.1)
BLUE: Colour = (0.05, 0.25, 1)
CYAN: Colour = (0, 0.85, 1)
RED: Colour = (1, 0, 0)
VIOLET: Colour = (0.6, 0.05, 1)
PINK: Colour = (1, 0.03, 0.35)
YELLOW: Colour = (1, 0.9, 0)

# Along the wire: (red, green, blue) from 0 to 255, then white if the LEDs have it.
Frame = tuple[tuple[int, ...], ...]

MILLIAMPS_PER_CHANNEL = 20


class Canvas:
    def __init__(self, leds: int, now: float, *, calm: bool = False) -> None:
        self.leds = leds
        self.calm = calm  # whatever would repeat stands still
        self.now = now
        self.light: list[Colour] = [DARK] * leds
        self.moving = False  # whether the next frame will differ

    def paint(self, places: Iterable[int], colour: Colour, level: float = 1) -> None:
        lit = (colour[0] * level, colour[1] * level, colour[2] * level)
        for place in places:
            self.light[place % self.leds] = lit

    def clear(self) -> None:
        self.paint(range(self.leds), DARK)

    def glow(self, colour: Colour, level: float) -> None:
        """Light whatever is still dark."""
        self.paint((at for at, light in enumerate(self.light) if not any(light)), colour, level)

    def lift(self, level: float) -> None:
        """Mix white into the whole picture."""
        kept = 1 - level
        self.light = [
            (r * kept + level, g * kept + level, b * kept + level) for r, g, b in self.light
        ]

    def cycle(self, seconds: float, since: float = 0) -> float:
        """How far we are, from 0 to 1, through something that repeats."""
        if self.calm:
            return 0
        self.moving = True
        return (self.now - since) / seconds % 1

    def pulse(self, seconds: float) -> float:
        return 0.55 if self.calm else 0.65 + 0.35 * math.cos(self.cycle(seconds) * math.tau)

    def during(self, start: float, seconds: float) -> bool:
        active = 0 <= self.now - start < seconds
        self.moving |= active
        return active

    def tally(self, number: int, colour: Colour) -> None:
        """A bar for each ten and a dot for each one, as in XII. All lit, if that does not fit."""
        self.clear()
        unit = max(1, self.leds // 45)
        tens, ones = divmod(number, 10)
        length = (4 * tens + 2 * ones) * unit
        if length > self.leds:
            self.paint(range(self.leds), colour, 0.5)
            return
        place = -(length // 2) + unit
        for width in [3 * unit] * tens + [unit] * ones:
            self.paint(range(place, place + width), colour)
            place += width + unit


def frame_of(light: Sequence[Colour], wiring: RingWiring, brightness: int) -> Frame:
    """What each LED is sent, within the supply's limit."""
    scale = 255 * brightness / 100
    values = {colour: _channels(colour, scale, wiring.has_white) for colour in set(light)}
    frame = tuple(values[light[place]] for place in wiring.places())
    milliamps = sum(map(sum, frame)) * MILLIAMPS_PER_CHANNEL / 255
    if milliamps <= wiring.max_milliamps:
        return frame
    cut = wiring.max_milliamps / milliamps
    return tuple(tuple(int(value * cut) for value in led) for led in frame)


def _channels(colour: Colour, scale: float, has_white: bool) -> tuple[int, ...]:
    channels = [round(part * scale) for part in colour]
    if not any(channels) and max(colour) > 0.05:
        # However low the brightness, a counter must not vanish.
        channels[colour.index(max(colour))] = math.ceil(max(colour) * scale)
    if not has_white:
        return tuple(channels)
    white = min(channels)
    return (*(value - white for value in channels), white)
