"""Counters lost and given back, with the tallies that buying back depends on."""

from collections.abc import Sequence

from companion.game.facts import Fact, fact
from companion.game.state import Elimination, Game, added, changed


def lose_counters(game: Game, seat: int, count: int) -> Game:
    return changed(game.with_counters(seat, -count), losses=added(game.losses, seat, count))


def give_back(game: Game, seat: int, count: int) -> Game:
    """Takes back as many losses, and the elimination that they ended in."""
    eliminations = game.eliminations
    own = [index for index, one in enumerate(eliminations) if one.seat == seat]
    if own and count > 0 and not game.is_in(seat):
        eliminations = (*eliminations[: own[-1]], *eliminations[own[-1] + 1 :])
    losses = added(game.losses, seat, -min(count, game.losses[seat - 1]))
    return changed(game.with_counters(seat, count), losses=losses, eliminations=eliminations)


def eliminate(game: Game, seats: Sequence[int]) -> Game:
    """Between hands, it counts for the hand that has just ended."""
    hand = game.hand.number - (not game.hand.begun)
    eliminations = (*game.eliminations, *(Elimination(hand, seat) for seat in seats))
    return changed(game.with_out(seats), eliminations=eliminations)


def pay_at_once(game: Game, seat: int, count: int, reason: Fact) -> Game:
    """Outside a showdown."""
    game = lose_counters(game, seat, count)
    facts: tuple[Fact, ...] = (reason,)
    if not game.is_in(seat):
        game, facts = eliminate(game, [seat]), (reason, fact("out", seats=[seat], count=1))
    return game.with_hand(fines=game.hand.fines + facts).told(*facts)


def pay_fine(game: Game, seat: int, count: int, reason: Fact) -> Game:
    """It takes no more than the player has, and a misdeal returns it."""
    count = min(count, game.counters[seat - 1])
    return refund_on_misdeal(pay_at_once(game, seat, count, reason), seat, count)


def refund_on_misdeal(game: Game, seat: int, count: int) -> Game:
    refunds = game.hand.refunds
    return game if refunds is None else game.with_hand(refunds=added(refunds, seat, count))
