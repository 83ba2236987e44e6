"""The five card buttons are slots, which a variant fills from its lowest special card up."""

from companion.box.inputs.responses import Fine
from companion.box.wiring import CARD_BUTTONS
from companion.common.errors import Illegal
from companion.game.cards import Pack
from companion.game.moves import Move
from companion.game.state import Game


def token_on(pack: Pack, button: str) -> str | None:
    tokens = (card.token for card in pack.blockers)
    return dict(zip(CARD_BUTTONS, tokens, strict=False)).get(button)


def button_for(pack: Pack, token: str) -> str | None:
    return next((button for button in CARD_BUTTONS if token_on(pack, button) == token), None)


def card_shown(game: Game, button: str, pointed: int | None = None) -> Move | Fine:
    """That card was shown to whoever asked, or, if no words say who did, to the `pointed` seat.

    The Tavern's button, pressed again, says that it was given up after all.
    """
    token, tavern = token_on(game.pack, button), game.hand.tavern
    if token is None:
        raise Illegal("no-such-card")
    if tavern and tavern.card.token == token:
        return Move("give")
    if pointed is None or game.hand.ask:
        return Move("block", card=token)
    if not (fine := game.pack.card(token).fine):
        raise Illegal("costs-nothing", card=token)
    game.check_in(pointed)
    return Fine(pointed, min(fine, game.counters[pointed - 1]))
