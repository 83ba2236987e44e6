"""Money: what goes into the pool, and who takes it at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.common.errors import Illegal
from companion.common.money import share
from companion.game.facts import Fact, fact
from companion.game.moves import Move, Shares
from companion.game.state import Game, Hand, Phase, added


class Fee(NamedTuple):
    cents: int
    stakes: int  # as near as whole ones come


def in_stakes(game: Game, stakes: int) -> Fee:
    return Fee(stakes * game.setup.stake, stakes)


def pay_in(game: Game, seat: int, fee: Fee, backers: Shares = ()) -> Game:
    """Each backer's part is rounded down, and `seat` pays the rest."""
    paid = added(game.paid, seat, fee.cents)
    for backer, percent in backers:
        part = fee.cents * percent // 100
        paid = added(added(paid, backer, part), seat, -part)
    return replace(game, paid=paid, stakes=game.stakes + fee.stakes)


def pool_fact(game: Game) -> Fact:
    return fact("pool", money=game.pool, stakes=game.stakes)


def check_may_agree(game: Game) -> None:
    if game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    if game.hand.begun:
        raise Illegal("agree-mid-hand")
    if len(game.still_in) != 2:
        raise Illegal("agree-needs-two")


def agree(game: Game, move: Move) -> Game:
    check_may_agree(game)
    shares = tuple(sorted(move.shares))
    if [seat for seat, _ in shares] != game.still_in:
        raise Illegal("agree-seats", seats=game.still_in)
    if (total := sum(percent for _, percent in shares)) != 100:
        raise Illegal("agree-total", number=total)
    return replace(game, agreement=shares).told(agreement_fact("agreed", shares))


def agreement_fact(kind: str, shares: Shares) -> Fact:
    (seat, percent), (other, rest) = shares
    return fact(kind, seat=seat, percent=percent, other=other, rest=rest)


def win(game: Game, winners: Sequence[int]) -> Game:
    terms = game.setup.terms
    given = game.pool * terms.share // 100
    won = game.pool - given
    kind = "qualify" if game.setup.qualifiers > 1 else "wins-pool" if won else "wins"
    takings, told = _divided(game, winners, won)
    told.insert(0, fact(kind, seats=sorted(winners), count=len(winners), money=won))
    if given:
        told.append(fact(f"share-{terms.cause}", money=given))
    return replace(
        _over(game),
        winnings={seat: takings[seat] for seat in winners},
        portions={seat: cents for seat, cents in takings.items() if cents and seat not in winners},
    ).told(*told)


def sweep(game: Game, _: Move) -> Game:
    if not game.awaits_sweep:
        raise Illegal("early-sweep")
    return win(game, game.still_in)


def abandon(game: Game, _: Move) -> Game:
    returned = (0,) * len(game.paid)
    return replace(_over(game), paid=returned, stakes=0, scored=None).told(fact("abandoned"))


def _divided(game: Game, winners: Sequence[int], won: int) -> tuple[Mapping[int, int], list[Fact]]:
    """What each seat takes, and why. Shares are rounded down, and the winner keeps the rest."""
    takings, told = dict(zip(winners, share(won, len(winners)), strict=True)), []
    for seat, percent in game.agreement:
        if seat != winners[0]:
            part = won * percent // 100
            takings = {winners[0]: won - part, seat: part}
            told.append(fact("takes-as-agreed", seat=seat, money=part))
    for seat, whole in list(takings.items()):
        for backer, percent in game.backers.get(seat, ()):
            part = whole * percent // 100
            takings[seat] -= part
            takings[backer] = takings.get(backer, 0) + part
            told.append(fact("takes-as-backer", seat=backer, other=seat, money=part))
    told = [one for one in told if one.details["money"]]
    kept = [fact("keeps", seat=seat, money=takings[seat]) for seat in winners] if told else []
    return takings, told + kept


def _over(game: Game) -> Game:
    ended = Hand(game.hand.number, game.hand.dealer)
    return replace(game, phase=Phase.OVER, hand=ended, drawing=(), agreement=())
