"""What the knob does: it stands in for any seat's button, and it works the whole menu."""

from companion.box.inputs import centre_actions, menu_actions
from companion.box.inputs.controls import TURN
from companion.box.inputs.gestures import Gesture
from companion.box.inputs.responses import Response
from companion.box.inputs.seat_actions import respond_for_seat, start_next_game
from companion.box.view.box_view import BoxView
from companion.box.view.choices import MENU_STOP, Choice
from companion.box.view.menu import menu_choice
from companion.box.wiring import STO
from companion.common.errors import Illegal
from companion.game.buy_back import offers


def respond(view: BoxView, gesture: Gesture) -> Response:
    choice, held = view.choice, gesture.held
    if choice and (choice.opened or choice.what == "seats"):
        if gesture.button == TURN:
            counts = choice.what == "seats"
            steps = gesture.steps
            return menu_actions.recount(view, steps, choice) if counts else choice.stepped(steps)
        if choice.what == "seats" and not held:
            return menu_choice(view, back=choice)
        return centre_actions.respond(view, STO, held=held)
    pointer = choice if choice and choice.what == "point" else _pointer(view)
    if gesture.button == TURN:
        return pointer.stepped(gesture.steps)
    if not view.snapshot.under_way and held:
        return start_next_game(view)
    if pointer.seat:
        return respond_for_seat(view, pointer.seat, held=held)
    if pointer.at_menu_stop or not view.snapshot.under_way:
        return menu_choice(view)
    raise Illegal("turn-first")


def _pointer(view: BoxView) -> Choice:
    """It stops at each seat that has something to say now, and then at the menu."""
    game, showdown = view.game, view.open_showdown
    seats = set(showdown.result.players if showdown else ())
    if game and view.snapshot.under_way:
        seats |= {*(game.drawing or game.still_in), *offers(game)}
    pointer = Choice("point", (*sorted(seats), MENU_STOP), index=None)
    return pointer.pointing_at(view.choice.seat if view.choice else None)
