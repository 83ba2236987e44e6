"""The menu. An item is the number that the ring shows for it, and box.toml has its name."""

from enum import IntEnum

from companion.box.view.box_view import BoxView
from companion.box.view.choices import Choice
from companion.box.wiring import CARD_BUTTONS
from companion.game.buy_back import offers, offers_lapse
from companion.game.exchange.showdown import nobody_pays
from companion.game.state import Game, Phase


class Item(IntEnum):
    """The first ten and 20 are printed on boxes that are built, so they keep their numbers."""

    FINE = 1
    POOL = 2
    BUYBACK = 3
    CREDIT = 4
    REDEAL = 5
    TRACKING = 6
    FINISH = 7
    NIGHT = 8
    NOBODY = 9
    COVER = 10
    UNDO = 16
    CODES = 17
    SCREEN = 18
    CLOSE = 19
    HALVES = 20
    START = 21
    VARIANT = 22
    SEATS = 23
    ROTATE = 24
    SHAPE = 25
    NEXT_HAND = 26
    GAIN = 27


CARD_ITEMS = dict(enumerate(CARD_BUTTONS, 11))
# What the panel of a box with no screen lists, by number.
PRINTED_MENU = {
    int(item): item.name.lower() for item in Item if item <= 10 or item in (Item.HALVES, Item.GAIN)
}
_IN_ANY_GAME = range(Item.FINE, Item.NIGHT + 1)


def menu_choice(view: BoxView, back: Choice | None = None) -> Choice:
    """What the moment calls for comes first, and an item that could do nothing is left out."""
    game, wiring = view.game, view.wiring
    items: list[int] = [Item.NIGHT] * view.snapshot.undecided
    items += _during(game, view) if game and view.snapshot.under_way else _between_games(view)
    items += [Item.NEXT_HAND] * bool(view.open_showdown and view.snapshot.under_way)
    items += [Item.UNDO] * bool(wiring.knob and game)
    items += [Item.CODES] * bool(view.codes) + [Item.SCREEN] * bool(wiring.screen)
    items += [Item.CLOSE] * bool(wiring.knob)
    return Choice("menu", tuple(dict.fromkeys(items)), opened=True, back=back)


def _during(game: Game, view: BoxView) -> list[int]:
    legal = view.snapshot.state["legal"]
    in_a_hand = game.turn is not None or game.phase is Phase.SHOWDOWN
    return [
        *[Item.COVER] * ("cover" in legal),
        *(list(CARD_ITEMS)[: len(game.pack.blockers)] if game.hand.ask or game.hand.tavern else []),
        *[Item.BUYBACK] * bool(offers_lapse(game) and offers(game)),
        *_IN_ANY_GAME,
        *[Item.NOBODY] * bool(in_a_hand and nobody_pays(game)),
        *[Item.GAIN] * ("gain" in legal),
        *[Item.HALVES] * ("agree" in legal),
    ]


def _between_games(view: BoxView) -> list[int]:
    set_up = [Item.START, Item.VARIANT, Item.SEATS, Item.ROTATE, Item.SHAPE]
    return [*set_up, *([Item.POOL, Item.NIGHT] if view.game else [])]
