"""What each item of the menu does."""

from dataclasses import replace

from companion.box.inputs.card_buttons import card_shown
from companion.box.inputs.responses import EditLobby, Prefer, Response, Wish
from companion.box.inputs.seat_actions import start_next_game
from companion.box.view import choices
from companion.box.view.box_view import BoxView
from companion.box.view.choices import MENU_STOP, Choice, SeatPurpose
from companion.box.view.game_lists import pack_choice
from companion.box.view.menu import CARD_ITEMS, Item
from companion.common.errors import Illegal
from companion.game.exchange.showdown import nobody_pays
from companion.game.moves import Move
from companion.game.state import Game
from companion.table.preferences import SPREADS, Preferences

ROTATION_STEP = 15

_ASKING_FOR_A_SEAT: dict[Item, SeatPurpose] = {
    Item.FINE: "fine",
    Item.BUYBACK: "buyback",
    Item.CREDIT: "credit",
    Item.GAIN: "gain",
}


def respond(view: BoxView, menu: Choice, *, held: bool) -> Response:
    assert menu.pointed is not None
    game, preferences = view.game, view.snapshot.preferences
    if game and menu.pointed in CARD_ITEMS:
        return card_shown(game, CARD_ITEMS[menu.pointed])
    item = Item(menu.pointed)
    if item in (Item.NIGHT, Item.FINISH) and not held:
        raise Illegal("hold-sto")
    match item:
        case Item.CLOSE:
            return menu.back
        case Item.START:
            return start_next_game(view)
        case Item.VARIANT:
            return pack_choice(view.next_variant, menu.back)
        case Item.SEATS:
            return choices.COUNTING
        case Item.NEXT_HAND:
            return Wish.NEXT_HAND
        case Item.ROTATE:
            return turn_seat_one(preferences, menu)
        case Item.SHAPE:
            return next_table_shape(preferences, menu)
        case Item.SCREEN:
            return Prefer("screen_turns", (preferences.screen_turns + 1) % 4, then=menu)
        case Item.CODES:
            return Choice("codes", tuple(range(1, len(view.codes) + 1)), opened=True)
    assert game is not None
    return _for_the_game(game, preferences, item, menu)


def recount(view: BoxView, steps: int, then: Choice) -> EditLobby:
    shown = replace(view, choice=then).counted_seats or 0
    seats = choices.nearest_count(shown + steps, view.next_variant)
    return EditLobby(lambda lobby: lobby.counted(seats), "more" if steps > 0 else "fewer", then)


def turn_seat_one(preferences: Preferences, then: Choice) -> Prefer:
    return Prefer("rotation", (preferences.rotation + ROTATION_STEP) % 360, then)


def next_table_shape(preferences: Preferences, then: Choice) -> Prefer:
    return Prefer("spread", (preferences.spread + 1) % SPREADS, then)


def _for_the_game(game: Game, preferences: Preferences, item: Item, menu: Choice) -> Response:
    match item:
        case Item.POOL:
            return Wish.SHOW_POOL
        case Item.REDEAL | Item.COVER | Item.UNDO:
            return Move(item.name.lower())
        case Item.NOBODY:
            return nobody_pays(game)
        case Item.HALVES:
            return Move("agree", shares=tuple((seat, 50) for seat in game.still_in))
        case Item.TRACKING:
            return Prefer("tracking", not preferences.tracking)
        case Item.NIGHT:
            return Wish.NEW_NIGHT
        case Item.FINISH:
            return Move("sweep" if game.awaits_sweep else "abandon")
    purpose = _ASKING_FOR_A_SEAT[item]
    seats = choices.seats_for(purpose, game)
    if not seats:
        raise Illegal("nobody-out")
    return Choice(purpose, (*seats, MENU_STOP), opened=True, back=replace(menu, back=None))
