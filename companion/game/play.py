"""A game and a move give a new game, or the reason why not."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from companion.common.errors import Illegal
from companion.game import deal, exchange, mending, seating, showdown
from companion.game.chain import Chain, oldest_first
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.state import Game, Phase, changed


def play(game: Game, move: Move) -> Game:
    check_moment(game, move.verb)
    after = changed(game, news=())
    if game.hand.tavern_may_agree:
        after = after.with_hand(tavern_may_agree=False)
    if move.verb in _BEGIN_THE_HAND:
        after = deal.begin_hand(after)
    after = _MOVES[move.verb](after, move)
    if after.scored is None or after.scored is not game.scored:
        return after
    if after.result is not game.result:  # a later hand has ended with no showdown
        return replace(after, scored=None)
    return changed(after, scored=changed(after.scored, since=Chain(move, after.scored.since)))


def check_moment(game: Game, verb: str) -> None:
    """Refuse a kind of move that has no place now, whatever its seats and cards."""
    if verb == "correct":
        if game.scored is None:
            raise Illegal("nothing-to-correct")
    elif game.phase is Phase.OVER:
        raise Illegal("game-over")
    elif verb in ("draw", "dealer"):
        if game.phase is not Phase.DRAW:
            raise Illegal("dealer-chosen")
    elif game.phase is Phase.DRAW and verb not in _EVEN_IN_THE_DRAW:
        raise Illegal("dealer-first")
    elif verb not in _ANY_TIME:
        _check_moment_in_hand(game, verb)


def _check_moment_in_hand(game: Game, verb: str) -> None:
    if game.awaits_sweep:
        raise Illegal("awaiting-sweep", seat=game.still_in[0])
    if verb == "give":
        if not game.hand.tavern_may_agree:
            raise Illegal("no-tavern")
    elif verb in ("show", "rest", "lose"):
        if not (game.takes_cards if verb == "show" else game.phase is Phase.SHOWDOWN):
            raise Illegal("cards-not-down")
    elif verb != "redeal" and game.phase is Phase.SHOWDOWN:
        raise Illegal("cards-are-down")


def _show(game: Game, move: Move) -> Game:
    return showdown.show(exchange.take_from_pack(game) if game.asking_the_pack else game, move)


def _correct(game: Game, move: Move) -> Game:
    """Score the last showdown again with other cards, then make the moves since on top."""
    assert game.scored is not None
    mended = showdown.score_entered(showdown.enter(game.scored.showdown, move.entries))
    # If other players are in, the hand under way was dealt to the wrong ones.
    same_players = mended.still_in == showdown.score_entered(game.scored.showdown).still_in
    for later in oldest_first(game.scored.since):
        if later.verb in _BEGIN_THE_HAND and not same_players:
            break
        with suppress(Illegal):
            after = play(mended, later)
            if after.result is mended.result:
                mended = after
    told = [fact("corrected", seat=seat, card=card.token) for seat, card in move.entries]
    if game.hand.begun and not mended.hand.begun and mended.phase is not Phase.OVER:
        told.append(fact("deal-again"))
    return replace(mended, news=tuple(told))


_EVEN_IN_THE_DRAW = {"abandon", "join", "leave", "seats"}
_ANY_TIME = {"adjust", "buyback", "sweep", *_EVEN_IN_THE_DRAW}
_BEGIN_THE_HAND = {"sto", "passo", "turn", "showdown"}
_MOVES: dict[str, Callable[[Game, Move], Game]] = {
    "draw": deal.draw,
    "dealer": deal.name_dealer,
    "sto": exchange.sto,
    "passo": exchange.passo,
    "block": exchange.block,
    "give": lambda game, _: exchange.give(replace(game, phase=Phase.EXCHANGE)),
    "turn": exchange.jump_to,
    "showdown": lambda game, _: showdown.put_cards_down(game.told(fact("showdown"))),
    "redeal": deal.redeal,
    "show": _show,
    "rest": lambda game, _: showdown.score_entered(game),
    "lose": showdown.lose,
    "correct": _correct,
    "adjust": mending.adjust,
    "buyback": deal.buy_back,
    "sweep": deal.sweep,
    "abandon": deal.abandon,
    "join": seating.join,
    "leave": seating.leave,
    "seats": seating.reorder,
}
