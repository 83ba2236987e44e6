"""When each kind of move has its place. Each function raises the reason if that is not now."""

from companion.common.errors import Illegal
from companion.game.exchange.tavern import just_refused
from companion.game.state import Game, Phase


def before_the_end(game: Game) -> None:
    if game.phase is Phase.OVER:
        raise Illegal("game-over")


def in_the_draw(game: Game) -> None:
    before_the_end(game)
    if game.phase is not Phase.DRAW:
        raise Illegal("dealer-chosen")


def after_the_draw(game: Game) -> None:
    before_the_end(game)
    if game.phase is Phase.DRAW:
        raise Illegal("dealer-first")


def in_a_hand(game: Game) -> None:
    """Or just before one."""
    after_the_draw(game)
    if game.awaits_sweep:
        raise Illegal("awaiting-sweep", seat=game.still_in[0])


def in_the_exchange(game: Game) -> None:
    in_a_hand(game)
    if game.phase is Phase.SHOWDOWN:
        raise Illegal("cards-are-down")


def after_a_tavern(game: Game) -> None:
    in_a_hand(game)
    just_refused(game)


def at_the_showdown(game: Game) -> None:
    in_a_hand(game)
    if game.phase is not Phase.SHOWDOWN:
        raise Illegal("cards-not-down")


def taking_cards(game: Game) -> None:
    if not game.asking_the_pack:
        at_the_showdown(game)


def after_a_verdict(game: Game) -> None:
    if game.scored is None:
        raise Illegal("nothing-to-correct")
