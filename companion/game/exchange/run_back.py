"""Montorio's Cat: the card that it refused keeps going back, against the order of play."""

from companion.game.cards import Card, Effect
from companion.game.counters import pay_fine
from companion.game.exchange.asks import after_block, swap, undo_run
from companion.game.facts import Fact, fact
from companion.game.state import Ask, Game


def start(game: Game, ask: Ask) -> Game:
    """The asker has paid the Cat."""
    if not game.is_in(ask.asker):
        return after_block(game.told(fact("run-dead", seat=ask.asker)), ask.holder)
    has_it = game.hand.run[0] if game.hand.run else ask.asker
    return _offer(undo_run(game).with_hand(run=()), has_it, has_it, ask.holder)


def swapped(game: Game, ask: Ask) -> Game:
    game = swap(game, ask.asker, ask.holder).told(
        fact("run-swap", seat=ask.asker, other=ask.holder)
    )
    return _offer(game, ask.holder, ask.holder, ask.turned_by)


def meet(game: Game, ask: Ask, card: Card) -> Game:
    """The card that is going back meets one that is shown, or is known already."""

    def about(kind: str) -> Fact:
        return fact(kind, seat=ask.holder, other=ask.asker, card=card.token)

    if card.effect is None:
        return swapped(game, ask)
    if ask.holder in game.hand.bought:
        return swapped(game.told(about("run-bought")), ask)
    if card.effect is Effect.SKIP:
        return _offer(game.told(about("run-jumps")), ask.asker, ask.holder, ask.turned_by)
    if card.fine:
        game = pay_fine(game, ask.asker, card.fine, about("fine"))
    return after_block(game.told(about("run-stopped")), ask.turned_by)


def go_on_without(game: Game, ask: Ask, seat: int) -> Game:
    """One of the two has gone out, or gone home."""
    if seat == ask.holder:
        return _offer(game, ask.asker, seat, ask.turned_by)
    return after_block(game.told(fact("run-dead", seat=seat)), ask.turned_by)


def _offer(game: Game, has_it: int, before: int, cat: int) -> Game:
    order = game.order_of_play
    holder = next(filter(game.is_in, reversed(order[: order.index(before)])), None)
    if holder is None:
        return after_block(game.told(fact("run-ends", seat=has_it)), cat)
    ask = Ask(has_it, holder, turned_by=cat)
    if known := game.hand.cards.get(holder):
        return meet(game, ask, known)
    return game.with_hand(speaker=None, ask=ask).told(fact("run-offer", seat=has_it, other=holder))
