"""The chance that a card is the lowest dealt, which helps with "should I pass it?"."""

from fractions import Fraction
from math import comb

from companion.game.cards import Card, Pack


def chance_of_lowest(card: Card, pack: Pack, players: int) -> Fraction:
    """For the holder of `card`, before any swap, the chance that nobody was dealt a lower one.

    A tie counts as lowest. A Fool has no rank, so it is never the lower card. Its own chance is
    that of being the only Fool dealt, since one alone counts as the lowest card.
    """
    if card.wild:
        spoilers = card.copies - 1
    else:
        spoilers = sum(other.copies for other in pack.printed if other < card and not other.wild)
    others = sum(other.copies for other in pack.printed) - 1
    return Fraction(comb(others - spoilers, players - 1), comb(others, players - 1))
