"""A picture becomes the values that each LED is sent, within the supply's limit."""

import math
from collections.abc import Sequence

from companion.box.ring.canvas import Colour
from companion.box.wiring import RingWiring

# Along the wire: (red, green, blue) from 0 to 255, then white if the LEDs have it.
Frame = tuple[tuple[int, ...], ...]

MILLIAMPS_PER_CHANNEL = 20


def frame_of(light: Sequence[Colour], wiring: RingWiring, brightness: int) -> Frame:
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
