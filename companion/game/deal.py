"""From one hand to the next: the first dealer, a misdeal, and the deal passing."""

from collections.abc import Sequence
from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.buy_back import note_virgins, offers
from companion.game.counters import give_back
from companion.game.exchange.claims import with_entries
from companion.game.facts import Fact, fact
from companion.game.moves import Move
from companion.game.pool import win
from companion.game.state import Elimination, Game, Hand, Phase, Result


def draw(game: Game, move: Move) -> Game:
    if tuple(sorted(seat for seat, _ in move.entries)) != game.drawing:
        raise Illegal("draw-seats", seats=list(game.drawing))
    cards = with_entries(game.pack, {}, move.entries)
    highest = max(cards.values())
    tied = [seat for seat in game.drawing if cards[seat] == highest]
    if len(tied) > 1:
        again = fact("draw-tied", seats=tied, card=highest.token)
        return replace(game, drawing=tuple(tied)).told(again)
    return _first_hand(game.told(fact("draw-won", seat=tied[0], card=highest.token)), tied[0])


def name_dealer(game: Game, move: Move) -> Game:
    game.check_seat(move.seat)
    return _first_hand(game.told(fact("deals-first", seat=move.seat)), move.seat)


def redeal(game: Game, _: Move) -> Game:
    hand = game.hand
    for seat, count in enumerate(hand.refunds or (), 1):
        game = give_back(game, seat, count)
    if hand.begun:
        # Whoever is still out was put out by a correction, as if between hands.
        earlier = (Elimination(min(n, hand.number - 1), seat) for n, seat in game.eliminations)
        game = note_virgins(replace(game, eliminations=tuple(earlier)))
    return open_hand(game, hand.number, hand.dealer).told(fact("redeal", seat=hand.dealer))


def open_hand(game: Game, number: int, due_to_deal: int) -> Game:
    """Stand between hands, ready for the first word; or end the game, if it has a winner."""
    waiting = replace(game, phase=Phase.EXCHANGE, hand=Hand(number))
    alone = game.is_decided
    if alone and not offers(waiting):
        return win(game, [*(seat for group in game.through for seat in group), *game.still_in])
    dealer = due_to_deal if game.is_in(due_to_deal) else game.next_in(due_to_deal)
    if game.rules.variant.sides:  # there is nothing to follow until the points are counted
        return replace(game, phase=Phase.SHOWDOWN, hand=Hand(number, dealer, due_to_deal))
    speaker = None if alone else game.next_in(dealer)
    return waiting.with_hand(dealer=dealer, due_to_deal=due_to_deal, speaker=speaker)


def reopen_hand(game: Game) -> Game:
    """Between hands, who is in has changed."""
    return open_hand(game, game.hand.number, game.hand.due_to_deal)


def begin_hand(game: Game) -> Game:
    return game if game.hand.begun else game.with_hand(refunds=(0,) * len(game.seats))


def close_hand(
    game: Game,
    players: Sequence[int] = (),
    losers: Sequence[int] = (),
    reasons: Sequence[Fact] = (),
) -> Game:
    """Note the result and pass the deal. If nobody is left in, the losers share the pool."""
    hand, order = game.hand, game.order_of_play
    result = Result(
        hand=hand.number,
        dealer=hand.dealer,
        players=tuple(players),
        cards=hand.cards,
        losers=tuple(losers),
        reasons=tuple(reasons),
        fines=hand.fines,
        counters=game.counters,
    )
    earlier = [one for one in game.eliminations if one.hand < hand.number]
    latest = sorted(game.eliminations[len(earlier) :], key=lambda one: order.index(one.seat))
    game = note_virgins(
        replace(game, result=result, eliminations=(*earlier, *latest), virgins_in=())
    )
    if not game.still_in:
        return win(game, [seat for seat in order if seat in losers])
    return open_hand(game, hand.number + 1, order[0])


def _first_hand(game: Game, dealer: int) -> Game:
    return open_hand(replace(game, drawing=()), 1, dealer)
