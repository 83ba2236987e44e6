"""The closed set of things that a card can do when its holder is asked to swap."""

from collections.abc import Callable

from companion.game.cards import TAVERNS, Card, Effect
from companion.game.counters import pay_fine
from companion.game.exchange import run_back, tavern
from companion.game.exchange.asks import (
    after_block,
    ask_beyond,
    end_early,
    undo_every_swap,
    undo_run,
)
from companion.game.exchange.showdown import put_cards_down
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


def _undo_all(game: Game, ask: Ask, card: Card) -> Game:
    return after_block(undo_every_swap(_refuse(game, ask, card)), ask.holder)


def _end(game: Game, ask: Ask, card: Card) -> Game:
    game = _refuse(game, ask, card)
    return end_early(game) if game.is_decided else put_cards_down(game.told(fact("hand-ends")))


def _bite_back(game: Game, ask: Ask, card: Card) -> Game:
    dealt_to = game.hand.run[0] if game.hand.run else ask.asker
    bites = fact("bites", seat=ask.holder, other=dealt_to, card=card.token)
    return after_block(undo_run(pay_fine(game, dealt_to, 1, bites)), ask.holder)


def _refuse(game: Game, ask: Ask, card: Card) -> Game:
    count = min(card.fine, game.counters[ask.asker - 1])
    kind = "fine-many" if count > 1 else "fine" if count else "stop"
    told = fact(kind, seat=ask.holder, other=ask.asker, card=card.token, count=count)
    return pay_fine(game, ask.asker, count, told) if count else game.told(told)


EFFECTS: dict[Effect, Callable[[Game, Ask, Card], Game]] = {
    Effect.STOP: _stop,
    Effect.SKIP: _skip,
    Effect.SEND_BACK: _send_back,
    Effect.RUN_BACK: _run_back,
    Effect.UNDO_ALL: _undo_all,
    Effect.END: _end,
    Effect.BITE_BACK: _bite_back,
    **dict.fromkeys(TAVERNS, tavern.refuse),
}
