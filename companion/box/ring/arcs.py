"""Which LEDs point at each seat. Places on the ring count anticlockwise from the front."""

import math
from functools import lru_cache
from itertools import pairwise

from companion.table.preferences import Preferences

Arc = tuple[int, ...]

# The straight part of the table's side, in half-widths, for each spread.
_STRAIGHT = (0.0, 2.0, 4.5)
_READABLE_PITCH = 4  # three counters and a gap
_WIDEST_ARC = 9


def seat_arcs(leds: int, seats: int, preferences: Preferences) -> tuple[Arc, ...]:
    return _arcs(leds, seats, preferences.rotation, preferences.spread, preferences.head)


@lru_cache(maxsize=8)
def _arcs(leds: int, seats: int, rotation: int, spread: int, head: int) -> tuple[Arc, ...]:
    places = _places(leds, seats, _STRAIGHT[spread], head if head <= seats else 1)
    pitch = min(after - before for before, after in pairwise([*places, leds]))
    width = pitch if pitch < _READABLE_PITCH else min(pitch - 1, _WIDEST_ARC)
    first = round(rotation * leds / 360) - (width - 1) // 2
    return tuple(tuple((first + place + led) % leds for led in range(width)) for place in places)


def _places(leds: int, seats: int, straight: float, head: int) -> list[int]:
    """Each seat's bearing from seat 1, evened out as far as it takes to keep arcs readable."""
    bearings = [_bearing((seat - head) / seats % 1, straight) for seat in range(1, seats + 1)]
    true = [(bearing - bearings[0]) % 1 * leds for bearing in bearings]
    even = leds / seats
    needed = min(even, _READABLE_PITCH)
    tightest = min(after - before for before, after in pairwise([*true, leds]))
    kept = 1.0 if tightest >= needed - 1e-9 else (even - needed) / (even - tightest)
    blended = (kept * place + (1 - kept) * seat * even for seat, place in enumerate(true))
    return [math.floor(place + 0.5 + 1e-6) for place in blended]


def _bearing(along: float, straight: float) -> float:
    """The direction, in turns, of the point `along` the edge of a table with round ends."""
    quarter = (math.pi + straight) / 2
    half, distance = divmod(along * 4 * quarter, 2 * quarter)
    from_end = min(distance, 2 * quarter - distance)
    if from_end <= math.pi / 2:
        x, y = straight / 2 + math.cos(from_end), math.sin(from_end)
    else:
        x, y = quarter - from_end, 1.0
    return half / 2 + math.atan2(y, x if distance <= quarter else -x) / math.tau
