"""Putting right a seat's counters."""

from companion.common.errors import Illegal
from companion.game.deal import close_hand, reopen_hand
from companion.game.exchange import after_word, ask_beyond, fine
from companion.game.facts import fact
from companion.game.moves import Move
from companion.game.showdown import put_cards_down, score_if_complete
from companion.game.state import PACK, Game, Phase


def adjust(game: Game, move: Move) -> Game:
    seat, amount = move.seat, move.amount
    game.check_present(seat)
    held = game.counters[seat - 1]
    if held + amount < 0:
        raise Illegal("too-few-counters", seat=seat, count=held)
    if amount > 0:
        game = game.with_counters(seat, amount).told(fact("credited", seat=seat, count=amount))
    else:
        game = fine(game, seat, -amount, fact("fined", seat=seat, count=-amount))
    return go_on(game, seat)


def go_on(game: Game, seat: int) -> Game:
    """After `seat` has gained or lost counters outside the course of play."""
    if not game.still_in:
        raise Illegal("nobody-left")
    if not game.hand.begun:
        return reopen_hand(game)
    return game if game.is_in(seat) else _go_on_without(game, seat)


def _go_on_without(game: Game, seat: int) -> Game:
    if game.is_decided:
        return close_hand(game)
    if game.phase is Phase.SHOWDOWN:
        return score_if_complete(game)
    run, ask = game.hand.run, game.hand.ask
    if seat in run:
        game = game.with_hand(run=run[run.index(seat) + 1 :])
    if ask is None:
        return after_word(game, seat) if seat == game.hand.speaker else game
    if seat == ask.holder:
        return ask_beyond(game, ask.asker, seat)
    if seat != ask.asker:
        return game
    if ask.holder == PACK:
        return put_cards_down(game)
    return game.with_hand(speaker=ask.holder, ask=None)
