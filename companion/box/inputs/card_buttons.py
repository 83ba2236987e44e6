"""The five card buttons are slots, which a variant fills from its lowest special card up."""

from companion.box.wiring import CARD_BUTTONS
from companion.game.cards import Pack
from companion.game.moves import Move
from companion.game.state import Game


def token_on(pack: Pack, button: str) -> str | None:
    tokens = (card.token for card in pack.blockers)
    return dict(zip(CARD_BUTTONS, tokens, strict=False)).get(button)


def button_for(pack: Pack, token: str) -> str | None:
    return next((button for button in CARD_BUTTONS if token_on(pack, button) == token), None)


def move_for(game: Game, button: str) -> Move | None:
    """The Tavern's button, pressed again, says that it was given up after all."""
    token, tavern = token_on(game.pack, button), game.hand.tavern
    if tavern and tavern.card.token == token:
        return Move("give")
    return Move("block", card=token) if token else None
