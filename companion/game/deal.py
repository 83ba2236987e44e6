"""From one hand to the next: the first dealer, the deal passing, buying back and the pool."""

from collections.abc import Sequence
from dataclasses import replace

from companion.common.errors import Illegal
from companion.common.money import MAX_POOL, share
from companion.game.claims import with_entries
from companion.game.facts import Fact, fact
from companion.game.moves import Move
from companion.game.state import Game, Hand, Phase, Result, added


def draw(game: Game, move: Move) -> Game:
    if tuple(sorted(seat for seat, _ in move.entries)) != game.drawing:
        raise Illegal("draw-seats", seats=list(game.drawing))
    cards = with_entries(game.pack, {}, move.entries)
    highest = max(cards.values())
    tied = [seat for seat in game.drawing if cards[seat] is highest]
    if len(tied) > 1:
        again = fact("draw-tied", seats=tied, card=highest.token)
        return replace(game, drawing=tuple(tied)).told(again)
    return _first_hand(game.told(fact("draw-won", seat=tied[0], card=highest.token)), tied[0])


def name_dealer(game: Game, move: Move) -> Game:
    game.check_seat(move.seat)
    return _first_hand(game.told(fact("deals-first", seat=move.seat)), move.seat)


def redeal(game: Game, _: Move) -> Game:
    hand = game.hand
    restored = replace(game, counters=hand.counters_at_start or game.counters)
    return open_hand(restored, hand.number, hand.dealer).told(fact("redeal", seat=hand.dealer))


def open_hand(game: Game, number: int, due_to_deal: int) -> Game:
    """Stand between hands, ready for the first word; or end the game, if it has a winner."""
    alone = game.is_decided
    if alone and not buy_back_is_open(game):
        return win(game, [*(seat for group in game.through for seat in group), *game.still_in])
    dealer = due_to_deal if game.is_in(due_to_deal) else game.next_in(due_to_deal)
    hand = Hand(number, dealer, due_to_deal, speaker=None if alone else game.next_in(dealer))
    return replace(game, phase=Phase.EXCHANGE, hand=hand)


def reopen_hand(game: Game) -> Game:
    """Between hands, who is in has changed."""
    return open_hand(game, game.hand.number, game.hand.due_to_deal)


def begin_hand(game: Game) -> Game:
    return game if game.hand.begun else game.with_hand(counters_at_start=game.counters)


def close_hand(
    game: Game,
    players: Sequence[int] = (),
    losers: Sequence[int] = (),
    reasons: Sequence[Fact] = (),
) -> Game:
    """Note the result and pass the deal. If nobody is left in, the losers share the pool."""
    hand = game.hand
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
    game = replace(game, result=result)
    after_dealer = game.round_after(hand.dealer)
    if not game.still_in:
        return win(game, [seat for seat in after_dealer if seat in losers])
    return open_hand(game, hand.number + 1, after_dealer[0])


def win(game: Game, winners: Sequence[int]) -> Game:
    terms = game.setup.terms
    given = game.pool * terms.share // 100
    won = game.pool - given
    winnings = dict(zip(winners, share(won, len(winners)), strict=True))
    kind = "wins-pool" if won else "wins"
    if game.setup.qualifiers > 1:
        kind = "qualify"
    told = [fact(kind, seats=sorted(winners), count=len(winners), money=won)]
    if given:
        told.append(fact(f"share-{terms.cause}", money=given))
    return replace(_over(game), winnings=winnings).told(*told)


def abandon(game: Game, _: Move) -> Game:
    returned = (0,) * len(game.stakes)
    return replace(_over(game), stakes=returned, scored=None).told(fact("abandoned"))


def sweep(game: Game, _: Move) -> Game:
    if not game.awaits_sweep:
        raise Illegal("early-sweep")
    return win(game, game.still_in)


def buy_back_is_open(game: Game) -> bool:
    """As long as someone who has never bought back is still in."""
    allowed = game.rules.buy_back != "no" and not game.setup.qualifiers
    anyone_could = len(game.seats) - len(game.left) > 1
    return allowed and anyone_could and not set(game.still_in) <= set(game.bought_back)


def buy_back_stakes(game: Game) -> int:
    return 2 << len(game.bought_back) if game.rules.buy_back == "doubling" else 1


def buy_back(game: Game, move: Move) -> Game:
    seat = move.seat
    game.check_present(seat)
    if game.rules.buy_back == "no":
        raise Illegal("no-buy-back")
    if game.is_in(seat):
        raise Illegal("seat-is-in", seat=seat)
    if game.hand.begun:
        raise Illegal("buy-back-mid-hand")
    if not buy_back_is_open(game):
        raise Illegal("buy-back-closed")
    stakes = buy_back_stakes(game)
    game = replace(
        game.with_counters(seat, game.rules.counters),
        stakes=added(game.stakes, seat, stakes),
        bought_back=(*game.bought_back, seat),
    )
    if game.pool > MAX_POOL:
        raise Illegal("pool-too-large")
    return reopen_hand(game.told(fact("bought-back", seat=seat, money=stakes * game.setup.stake)))


def _first_hand(game: Game, dealer: int) -> Game:
    return open_hand(replace(game, drawing=()), 1, dealer)


def _over(game: Game) -> Game:
    ended = Hand(game.hand.number, game.hand.dealer)
    return replace(game, phase=Phase.OVER, hand=ended, drawing=())
