"""Which seat button is whose. A place counts from 0, anticlockwise from the front of the box."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from companion.box.view.bearings import bearings_from_seat_one, way_round
from companion.game.state import Game
from companion.table.preferences import Preferences


@dataclass(frozen=True)
class SeatButtons:
    homes: tuple[int, ...] = ()  # each seat's own place; none if the buttons are off
    owners: tuple[int | None, ...] = ()  # each place's seat
    tapped: bool = False  # the players sat down by tapping, so arcs centre on their buttons

    def seat_at(self, place: int) -> int | None:
        return self.owners[place] if self.owners else None


def seat_buttons(game: Game | None, preferences: Preferences, count: int) -> SeatButtons:
    """Whoever sat down by tapping owns that button. Otherwise each is the nearest seat's."""
    if game is None or len(game.seats) > count:
        return SeatButtons()
    way = way_round(game.rules.variant)
    if homes := _tapped_homes(game, preferences.buttons.places, count, way):
        seats = {place: seat for seat, place in enumerate(homes, 1)}
        return SeatButtons(homes, tuple(map(seats.get, range(count))), tapped=True)
    turns = bearings_from_seat_one(len(game.seats), preferences.spread, preferences.head)
    bearings = [(preferences.rotation / 360 + way * turn) * count for turn in turns]
    homes = tuple(way * place % count for place in _one_each([way * b for b in bearings], count))

    def owner(place: int) -> int:
        if place in homes:
            return homes.index(place) + 1
        distances = [abs((one - place + count / 2) % count - count / 2) for one in bearings]
        return distances.index(min(distances)) + 1

    return SeatButtons(homes, tuple(map(owner, range(count))))


def _tapped_homes(game: Game, places: Sequence[int], count: int, way: int) -> tuple[int, ...]:
    """A latecomer gets a free button after the seat before. Empty if there is none for someone."""
    latecomers = [entrant > len(places) for entrant in game.entrants]
    if not places or max(places) >= count or latecomers.count(False) != len(places):
        return ()
    unused, homes = iter(places), list[int]()
    before = places[0] - way * (1 + latecomers.index(False))  # for latecomers at the head
    for is_late in latecomers:
        before = (before + way) % count if is_late else next(unused)
        homes.append(before)
    return tuple(homes) if len(set(homes)) == len(homes) else ()


def _one_each(bearings: Sequence[float], count: int) -> list[int]:
    """The nearest place to each rising bearing, moved on until no two share one."""
    homes = [math.floor(bearings[0] + 0.5)]
    for seat, bearing in enumerate(bearings[1:], 1):
        last_free = homes[0] + count - (len(bearings) - seat)
        homes.append(min(max(math.floor(bearing + 0.5), homes[-1] + 1), last_free))
    return homes
