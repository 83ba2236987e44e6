"""People coming, going and changing chairs during a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from companion.common.errors import Illegal
from companion.game.corrections import go_on
from companion.game.deal import open_hand, reopen_hand
from companion.game.facts import Fact, fact
from companion.game.moves import Move, Shares
from companion.game.setup import MIN_PLAYERS, reseated
from companion.game.state import Ask, Elimination, Game, Phase, added


def leave(game: Game, move: Move) -> Game:
    """The stake stays in the pool."""
    seat, was_in = move.seat, move.seat in game.still_in
    game.check_present(seat)
    game = replace(game, left=(*game.left, seat)).told(fact("left", seat=seat))
    if was_in:
        game = game.with_counters(seat, -game.counters[seat - 1]).with_out([seat])
    if refunds := game.hand.refunds:  # or a misdeal would bring them back
        game = game.with_hand(refunds=added(refunds, seat, -refunds[seat - 1]))
    if game.phase is not Phase.DRAW:
        return go_on(game, seat) if was_in or not game.hand.begun else game
    if game.is_decided:
        return open_hand(replace(game, drawing=()), 1, game.still_in[0])
    drawing = [other for other in game.drawing if other != seat] or game.still_in
    return replace(game, drawing=tuple(drawing))


def check_may_withdraw(game: Game) -> None:
    if game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    if game.hand.number > 1 or game.hand.begun or game.bought_back:
        raise Illegal("withdraw-too-late")
    if len(game.still_in) <= MIN_PLAYERS:
        raise Illegal("withdraw-too-few")


def withdraw(game: Game, move: Move) -> Game:
    """Leaves with the stake, before the first hand has begun. The seat keeps its number."""
    seat = move.seat
    check_may_withdraw(game)
    game.check_present(seat)
    game = replace(
        game,
        paid=added(game.paid, seat, -game.paid[seat - 1]),
        stakes=game.stakes - 1,
        withdrawn=(*game.withdrawn, seat),
    )
    return replace(leave(game, move), news=(fact("withdrew", seat=seat),))


def check_may_join(game: Game) -> None:
    if game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    if game.hand.begun:
        raise Illegal("join-mid-hand")
    if len(game.seats) == (most := game.rules.variant.players[-1]):
        raise Illegal("table-full", high=most)


def join(game: Game, move: Move) -> Game:
    """A latecomer pays the stake, and gets as many counters as the poorest player still in."""
    seat, count = move.seat, len(game.seats)
    check_may_join(game)
    if not 1 <= seat <= count + 1:
        raise Illegal("no-such-seat", number=seat, high=count + 1)
    game = replace(
        game,
        setup=replace(game.setup, players=(*game.setup.players, move.name or str(count + 1))),
        counters=(*game.counters, min(game.rules.counters, *filter(None, game.counters))),
        losses=(*game.losses, 0),
        paid=(*game.paid, game.setup.stake),
        stakes=game.stakes + 1,
        no_virgins=game.no_virgins | {count + 1},
        agreement=(),
        entrants=(*game.entrants, count + 1),
        result=game.result and replace(game.result, counters=(*game.result.counters, 0)),
    )
    game = _renumbered(game, [*range(1, seat), count + 1, *range(seat, count + 1)])
    game = game.told(fact("joined", seat=seat))
    if game.phase is Phase.DRAW:
        return replace(game, drawing=tuple(game.still_in))
    return reopen_hand(game)


def reorder(game: Game, move: Move) -> Game:
    """Everyone keeps their counters, and the dealer the pack."""
    if sorted(move.seats) != list(game.seats):
        raise Illegal("every-seat-once", high=len(game.seats))
    if game.rules.variant.sides and game.phase is not Phase.DRAW:
        raise Illegal("seats-fixed")
    game = _renumbered(game, move.seats).told(fact("reseated"))
    if game.phase is not Phase.EXCHANGE:
        return game
    if not game.hand.begun:
        return open_hand(game, game.hand.number, game.hand.dealer)
    return game.with_hand(speaker=game.next_in(game.hand.dealer), ask=None, run=())


def _renumbered(game: Game, order: Sequence[int]) -> Game:
    """`order` lists the old seats in their new order. An open ask is left to the caller."""
    new = {0: 0} | {old: seat for seat, old in enumerate(order, 1)}

    def seats(old: Iterable[int]) -> tuple[int, ...]:
        return tuple(new[seat] for seat in old)

    def moved(values: Sequence[int]) -> tuple[int, ...]:
        return tuple(values[old - 1] for old in order)

    def shares(old: Shares) -> Shares:
        return tuple((new[seat], percent) for seat, percent in old)

    def facts(old: Iterable[Fact]) -> tuple[Fact, ...]:
        return tuple(_about(told, new.__getitem__) for told in old)

    hand, result = game.hand, game.result
    hand = replace(
        hand,
        dealer=new[hand.dealer],
        due_to_deal=new[hand.due_to_deal],
        refunds=hand.refunds and moved(hand.refunds),
        cards={new[seat]: card for seat, card in hand.cards.items()},
        covers=tuple(Ask(new[ask.asker], new[ask.holder]) for ask in hand.covers),
        bought=seats(hand.bought),
        swaps=tuple((new[one], new[other]) for one, other in hand.swaps),
        fines=facts(hand.fines),
    )
    result = result and replace(
        result,
        dealer=new[result.dealer],
        players=seats(result.players),
        cards={new[seat]: card for seat, card in result.cards.items()},
        losers=seats(result.losers),
        reasons=facts(result.reasons),
        fines=facts(result.fines),
        counters=moved(result.counters),
    )
    return replace(
        game,
        setup=replace(game.setup, players=reseated(game.setup.players, order)),
        counters=moved(game.counters),
        losses=moved(game.losses),
        paid=moved(game.paid),
        entrants=moved(game.entrants),
        drawing=tuple(sorted(seats(game.drawing))),
        left=seats(game.left),
        withdrawn=seats(game.withdrawn),
        gone_out=tuple(map(seats, game.gone_out)),
        through=tuple(map(seats, game.through)),
        eliminations=tuple(Elimination(number, new[seat]) for number, seat in game.eliminations),
        bought_back=seats(game.bought_back),
        virgins_in=seats(game.virgins_in),
        no_virgins=frozenset(seats(game.no_virgins)),
        backers={new[seat]: shares(backers) for seat, backers in game.backers.items()},
        agreement=shares(game.agreement),
        hand=hand,
        result=result,
        scored=None,
    )


def _about(told: Fact, new: Callable[[int], int]) -> Fact:
    details: dict[str, Any] = dict(told.details)
    for name in details.keys() & {"seat", "other"}:
        details[name] = new(details[name])
    for name in details.keys() & {"seats", "chain"}:
        details[name] = list(map(new, details[name]))
    return Fact(told.kind, details)
