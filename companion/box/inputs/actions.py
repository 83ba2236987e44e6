"""What a gesture asks for, given what the box shows. The tables in `docs/box.md` say the same."""

from companion.box.inputs import centre_actions, knob_actions, seat_actions
from companion.box.inputs.controls import KNOB, TURN, place_of
from companion.box.inputs.gestures import Gesture
from companion.box.inputs.responses import Response, Wish
from companion.box.view.box_view import BoxView
from companion.box.wiring import CHORDS
from companion.common.errors import Illegal

_CHORD_NAMES = [name for name, _ in CHORDS.values()]


def respond(view: BoxView, gesture: Gesture) -> Response:
    """Changes nothing, so the captions ask it too. It raises the reason for a refusal."""
    if gesture.repeated:
        return view.choice.swept() if view.choice and view.choice.sweeping else Wish.NOTHING
    if view.snapshot.preferences.locked:
        raise Illegal("buttons-locked")
    if gesture.leaned_on or gesture.button in _CHORD_NAMES:  # the demonstration takes no chords
        raise Illegal("one-button")
    if (place := place_of(gesture.button)) is not None:
        return seat_actions.respond(view, place, held=gesture.held)
    if gesture.button in (KNOB, TURN):
        return knob_actions.respond(view, gesture)
    return centre_actions.respond(view, gesture.button, held=gesture.held)
