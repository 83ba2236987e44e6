"""Counters that change outside the course of the words: fines, gains and corrections."""

from dataclasses import replace

from companion.common.errors import Illegal
from companion.game.buy_back import note_virgins
from companion.game.counters import give_back, pay_at_once, pay_fine, refund_on_misdeal
from companion.game.deal import reopen_hand
from companion.game.exchange import run_back
from companion.game.exchange.asks import after_word, ask_beyond, end_early
from companion.game.exchange.showdown import put_cards_down, score_if_complete
from companion.game.facts import Fact, fact
from companion.game.moves import UNKNOWN, Move
from companion.game.state import PACK, Game, Phase


def fine(game: Game, move: Move) -> Game:
    seat = move.seat
    game.check_in(seat)
    for partner in game.side_of(seat):
        game = pay_fine(game, partner, 1, fact("fined", seat=partner, count=1))
    return go_on(game, seat)


def gain(game: Game, move: Move) -> Game:
    """For one of two Fools, where no cards are entered. Unlike a correction, it cancels no loss."""
    game.check_in(move.seat)
    return game.with_counters(move.seat, +1).told(fact("credited", seat=move.seat, count=1))


def adjust(game: Game, move: Move) -> Game:
    seat, amount = move.seat, move.amount
    game.check_present(seat)
    held = game.counters[seat - 1]
    if held + amount < 0:
        raise Illegal("too-few-counters", seat=seat, count=held)
    for partner in game.side_of(seat):
        if amount > 0:
            game = give_back(game, partner, amount).told(
                fact("credited", seat=partner, count=amount)
            )
        else:
            game = pay_at_once(game, partner, -amount, fact("fined", seat=partner, count=-amount))
    if game.rules.adjust_is_a_fine:
        game = refund_on_misdeal(game, seat, -amount)
    if seat not in dict(game.agreement):  # a third player is back
        game = replace(game, agreement=())
    return go_on(note_virgins(game), seat)


def correction_news(correction: Move, dropped: list[Move]) -> list[Fact]:
    """The corrected cards, and each later change to the table that no longer stands."""
    told = [
        fact("cleared", seat=seat) if token == UNKNOWN else fact("corrected", seat=seat, card=token)
        for seat, token in correction.entries
    ]
    for move in dropped:
        if move.verb == "buyback":
            told.append(fact("return-dropped", seat=move.seat))
        elif move.verb in ("adjust", "fine", "gain"):
            told.append(fact("counters-dropped", seat=move.seat))
        elif move.verb in ("join", "leave", "seats", "agree", "abandon"):
            told.append(fact("move-dropped", text=str(move)))
    return told


def go_on(game: Game, seat: int) -> Game:
    """After `seat` has gained or lost counters outside the course of play."""
    if not game.still_in:
        raise Illegal("nobody-left")
    if not game.hand.begun:
        return reopen_hand(game)
    return game if game.is_in(seat) else _go_on_without(game, seat)


def _go_on_without(game: Game, seat: int) -> Game:
    if game.is_decided:
        return end_early(game, by_leaving=seat in game.left)
    if game.phase is Phase.SHOWDOWN:
        return score_if_complete(game)
    run, ask = game.hand.run, game.hand.ask
    if seat in run:
        game = game.with_hand(run=run[run.index(seat) + 1 :])
    if ask is None:
        return after_word(game, seat) if seat == game.hand.speaker else game
    if seat not in (ask.asker, ask.holder):
        return game
    if ask.backwards:
        return run_back.go_on_without(game, ask, seat)
    if seat == ask.holder:
        return ask_beyond(game, ask.asker, seat)
    if ask.holder == PACK:
        return put_cards_down(game)
    return game.with_hand(speaker=ask.holder, ask=None)
