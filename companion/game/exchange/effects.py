"""The closed set of things that a card can do when its holder is asked to swap."""

from collections.abc import Callable

from companion.game.cards import TAVERNS, Card, Effect
from companion.game.counters import pay_fine
from companion.game.exchange import run_back, tavern
from companion.game.exchange.asks import after_block, ask_beyond, undo_run
from companion.game.facts import fact
from companion.game.state import PACK, Ask, Game


def _stop(game: Game, ask: Ask, card: Card) -> Game:
    return after_block(_refuse(game, ask, card), ask.holder)


def _skip(game: Game, ask: Ask, card: Card) -> Game:
    game = game.told(fact("skip", seat=ask.holder, other=ask.asker, card=card.token))
    return game if ask.holder == PACK else ask_beyond(game, ask.asker, ask.holder)


def _send_back(game: Game, ask: Ask, card: Card) -> Game:
    return after_block(undo_run(_refuse(game, ask, card)), ask.holder)


def _run_back(game: Game, ask: Ask, card: Card) -> Game:
    return run_back.start(_refuse(game, ask, card), ask)


def _refuse(game: Game, ask: Ask, card: Card) -> Game:
    told = fact("fine" if card.fine else "stop", seat=ask.holder, other=ask.asker, card=card.token)
    return pay_fine(game, ask.asker, card.fine, told) if card.fine else game.told(told)


EFFECTS: dict[Effect, Callable[[Game, Ask, Card], Game]] = {
    Effect.STOP: _stop,
    Effect.SKIP: _skip,
    Effect.SEND_BACK: _send_back,
    Effect.RUN_BACK: _run_back,
    **dict.fromkeys(TAVERNS, tavern.refuse),
}
