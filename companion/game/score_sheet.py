"""A trick game for two sides. No trick is followed: a deal is scored from the points taken."""

from collections.abc import Sequence

from companion.common.errors import Illegal
from companion.game.cards import Pack
from companion.game.exchange.showdown import pay
from companion.game.exchange.verdict import Verdict
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.state import Game


def in_halves(halves: int) -> str:
    return "½" if halves == 1 else f"{halves // 2}{'½' * (halves % 2)}"


def counted(pack: Pack, tokens: Sequence[str]) -> Move:
    """The move for the cards that the side of seat 1 took."""
    cards = [pack.card(token) for token in tokens]
    for card in cards:
        if cards.count(card) > card.copies:
            raise Illegal("too-many-copies", card=card.token, number=card.copies)
    halves = sum(card.half_points for card in cards)
    level = 2 * halves == _half_points_in(pack)
    return Move("points", tally=(halves, *[sum(card.recount for card in cards)] * level))


def _half_points_in(pack: Pack) -> int:
    return sum(card.half_points * card.copies for card in pack.cards)


def points(game: Game, move: Move) -> Game:
    """The points are those of the side of seat 1. Level sides are told apart by a recount."""
    halves, *recount = move.tally
    total = _half_points_in(game.pack)
    if halves > total:
        raise Illegal("points-range", high=total // 2)
    if (2 * halves == total) != bool(recount):
        raise Illegal(
            "needless-recount" if recount else "recount-needed", points=in_halves(total // 2)
        )
    ours, theirs, kind = halves, total - halves, "side-wins"
    if recount:
        total = sum(card.recount * card.copies for card in game.pack.cards)
        if recount[0] > total:
            raise Illegal("points-range", high=total)
        ours, theirs, kind = 2 * recount[0], 2 * (total - recount[0]), "side-wins-recount"
    if ours == theirs:
        return pay(game, Verdict((), (fact("sides-level", points=in_halves(ours)),)))
    winners, losers = (game.side_of(seat) for seat in ((1, 2) if ours > theirs else (2, 1)))
    won = fact(
        kind,
        seats=list(winners),
        points=in_halves(max(ours, theirs)),
        against=in_halves(min(ours, theirs)),
    )
    return pay(game, Verdict(losers, (won, fact("side-pays", seats=list(losers)))))
