"""The lobby's guests, and the order that their seat buttons put them in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game.rules import Variant

_MORE_THAN_ANY_PLACE = 1000


@dataclass(frozen=True)
class Guest:
    id: str  # by which phones name this guest, while others come, go and change places
    name: str = ""  # empty for a seat with no name
    player: str | None = None  # the id of a regular who was picked, or who played the last game
    phone: str | None = None
    place: int | None = None  # of their seat button, from 0, anticlockwise
    came_by_phone: bool = False  # and so leaves with it
    named_by_phone: bool = False  # a seat that had no name, and has none once the phone leaves

    @property
    def is_nobody_yet(self) -> bool:
        """Only a seat that has been counted."""
        return self == Guest(self.id)


Guests = tuple[Guest, ...]


def in_button_order(guests: Guests, variant: Variant) -> Guests:
    """Those who have buttons sit in the order that play goes round them."""
    if _goes_round(guests, variant):
        return guests
    placed = iter(sorted(_placed(guests), key=lambda guest: _turn(guest, variant)))
    return tuple(guest if guest.place is None else next(placed) for guest in guests)


def with_arrival(guests: Guests, arrival: Guest, variant: Variant) -> Guests:
    """Just before whoever has the next button round, or last if that is the first of all."""
    turn, placed, index = _turn(arrival, variant), _placed(guests), len(guests)
    if placed:
        after = min(placed, key=lambda one: (_turn(one, variant) - turn) % _MORE_THAN_ANY_PLACE)
        if after is not placed[0] or turn < _turn(after, variant):
            index = guests.index(after)
    return (*guests[:index], arrival, *guests[index:])


def reordered(guests: Guests, order: Guests, variant: Variant) -> Guests:
    """People who change chairs leave the buttons where they are."""
    if _goes_round(order, variant):
        return order
    places = (guest.place for guest in _placed(guests))
    return tuple(one if one.place is None else replace(one, place=next(places)) for one in order)


def _goes_round(guests: Guests, variant: Variant) -> bool:
    turns = [_turn(guest, variant) for guest in _placed(guests)]
    return sum(turn < turns[index - 1] for index, turn in enumerate(turns)) <= 1


def _turn(guest: Guest, variant: Variant) -> int:
    """Rises in the direction of play, from the button at the front."""
    return (-1 if variant.clockwise else +1) * (guest.place or 0) % _MORE_THAN_ANY_PLACE


def _placed(guests: Sequence[Guest]) -> list[Guest]:
    return [guest for guest in guests if guest.place is not None]
