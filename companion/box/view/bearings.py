"""In which direction each seat lies from the box, at a round table or a long one."""

import math

from companion.game.rules import Variant

# The straight part of the table's side, in half-widths, for each spread.
_STRAIGHT = (0.0, 2.0, 4.5)


def way_round(variant: Variant) -> int:
    """The sign of a step to the next seat, since places on the box count anticlockwise."""
    return -1 if variant.clockwise else +1


def bearings_from_seat_one(seats: int, spread: int, head: int) -> list[float]:
    """In turns, the way that play goes. The seat `head` is at one end of a long table."""
    head = head if head <= seats else 1
    alongs = ((seat - head) / seats % 1 for seat in range(1, seats + 1))
    bearings = [_bearing(along, _STRAIGHT[spread]) for along in alongs]
    return [(bearing - bearings[0]) % 1 for bearing in bearings]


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
