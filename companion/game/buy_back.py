"""Who may return to the game, and for how much."""

from collections.abc import Iterable
from dataclasses import replace

from companion.common.errors import Illegal
from companion.common.money import MAX_POOL
from companion.game.facts import fact
from companion.game.moves import Move, Shares
from companion.game.pool import Fee, in_stakes, pay_in
from companion.game.rules import MayReturn, Price, ReturnWhile
from companion.game.state import Game, Phase, changed


def virgins(game: Game) -> list[int]:
    """Those who have never lost a counter, nor returned. Nobody, where it would not matter."""
    if not _is_played(game) or game.rules.buy_back.open_while is not ReturnWhile.VIRGIN_IN:
        return []
    return [s for s in game.still_in if not game.losses[s - 1] and s not in game.no_virgins]


def note_virgins(game: Game) -> Game:
    """As a hand ends, or is corrected. One who then goes home takes nobody's offer away."""
    gone_home = [seat for seat in game.virgins_in if seat in game.left]
    return changed(game, virgins_in=(*virgins(game), *gone_home))


def offers(game: Game) -> dict[int, Fee]:
    """Each seat that may buy back now, with its price."""
    if game.phase is not Phase.EXCHANGE or game.hand.begun or not _is_open(game):
        return {}
    out = (seat for seat in _candidates(game) if not game.is_in(seat) and seat not in game.left)
    return {seat: fee for seat in out if (fee := _price(game, seat))}


def offers_lapse(game: Game) -> bool:
    """Whether an offer is for this pause only, so that the table waits for its answer."""
    return game.rules.buy_back.who is MayReturn.JUST_OUT


def backers(game: Game) -> list[int]:
    """Those who could share somebody's fee now."""
    if not (game.rules.buy_back.shared_fee and game.setup.stake and offers(game)):
        return []
    return [seat for seat in game.seats if not game.is_in(seat) and seat not in game.left]


def buy_back(game: Game, move: Move) -> Game:
    seat = move.seat
    fee = _offer_to(game, seat)
    _check_backers(game, seat, move.shares)
    game = replace(
        pay_in(bring_back(game, [seat]), seat, fee, move.shares),
        bought_back=(*game.bought_back, seat),
        backers={**game.backers, seat: move.shares},
    )
    if game.pool > MAX_POOL:
        raise Illegal("pool-too-large")
    return game.told(
        fact("bought-back", seat=seat, money=fee.cents, stakes=fee.stakes),
        *(fact("backs", seat=backer, other=seat, percent=n) for backer, n in move.shares),
    )


def bring_back(game: Game, seats: Iterable[int]) -> Game:
    """With full counters. Any return ends an agreement."""
    for seat in seats:
        game = game.with_counters(seat, game.rules.counters)
        game = replace(game, no_virgins=game.no_virgins | {seat}, agreement=())
    return game


def _is_played(game: Game) -> bool:
    return game.rules.buy_back.who is not MayReturn.NOBODY and not game.setup.qualifiers


def _is_open(game: Game) -> bool:
    if not _is_played(game):
        return False
    if game.rules.buy_back.open_while is ReturnWhile.VIRGIN_IN:
        return bool(game.virgins_in)
    if game.rules.buy_back.open_while is ReturnWhile.ANYONE_IN:
        return bool(game.still_in)
    return not set(game.still_in) <= set(game.bought_back)


def _candidates(game: Game) -> Iterable[int]:
    if not offers_lapse(game):
        return game.seats
    return [one.seat for one in game.eliminations if one.hand == game.hand.number - 1]


def _price(game: Game, seat: int) -> Fee | None:
    """None for a player who has no return left."""
    rule = game.rules.buy_back
    match rule.price:
        case Price.STAKE_HALF_POOL:
            half, whole = Fee(game.pool // 2, game.stakes // 2), Fee(game.pool, game.stakes)
            return [in_stakes(game, 1), half, whole, None][game.bought_back.count(seat)]
        case Price.FLAT:
            doublings = 0
        case Price.DOUBLES_EACH_RETURN:
            doublings = len(game.bought_back)
        case Price.DOUBLES_EACH_ELIMINATION:
            doublings = max(n for n, one in enumerate(game.eliminations) if one.seat == seat)
    return in_stakes(game, rule.first_price << doublings)


def _offer_to(game: Game, seat: int) -> Fee:
    """Its price, or the reason why there is none."""
    game.check_present(seat)
    if game.rules.buy_back.who is MayReturn.NOBODY:
        raise Illegal("no-buy-back")
    if game.is_in(seat):
        raise Illegal("seat-is-in", seat=seat)
    if game.hand.begun:
        raise Illegal("buy-back-mid-hand")
    if seat in (offered := offers(game)):
        return offered[seat]
    if game.rules.buy_back.open_while is ReturnWhile.FIRST_LIFE_IN:
        raise Illegal("buy-back-closed")
    if game.setup.qualifiers:
        raise Illegal("not-in-a-heat")
    if seat not in _candidates(game):
        raise Illegal("buy-back-lapsed", seat=seat)
    if _is_open(game):
        raise Illegal("no-more-returns", seat=seat)
    raise Illegal("no-virgin")


def _check_backers(game: Game, seat: int, shares: Shares) -> None:
    if shares and not game.rules.buy_back.shared_fee:
        raise Illegal("no-shared-fee")
    named = [seat]
    for backer, _ in shares:
        game.check_present(backer)
        if game.is_in(backer):
            raise Illegal("backer-is-in", seat=backer)
        if backer in named:
            raise Illegal("backer-repeated", seat=backer)
        named.append(backer)
    if (total := sum(percent for _, percent in shares)) >= 100:
        raise Illegal("backers-total", seat=seat, number=total)
