"""What each control would do now, in a word or two.

Each caption comes from trying the gesture out, so it cannot drift from what the button does.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.box.inputs.actions import respond
from companion.box.inputs.controls import KNOB, place_of, seat_button, seat_button_count
from companion.box.inputs.gestures import Gesture
from companion.box.inputs.responses import EditLobby, Fine, Lost, Prefer, Response, Start, Wish
from companion.box.view.box_view import BoxView, Stage
from companion.box.view.choices import USUAL_SEATS, Choice
from companion.box.wiring import CARD_BUTTONS, PASSO, STO, UNDO
from companion.common.errors import Refusal
from companion.game.moves import Move
from companion.words.wording import Wording

_FIRST_PERSON = ("fine", "buyback", "sweep", "dealer")


@dataclass(frozen=True)
class ButtonCaption:
    control: str  # "seat", "knob", "cards", or a button's name
    label: str
    tap: str  # empty if it would be refused
    hold: str


def button_captions(view: BoxView, words: Wording) -> tuple[ButtonCaption, ...]:
    """A row for each kind of control that the box has."""
    wiring, spoken = view.wiring, view.snapshot.rules.variant.words
    own_words = {STO: spoken.sto, PASSO: spoken.passo}
    own_words["start-usual"] = words.say("box.does.start-usual", number=USUAL_SEATS)
    controls = {
        "seat": [seat_button(place) for place in range(seat_button_count(wiring))],
        KNOB: [KNOB] * bool(wiring.knob),
        **{button: [button] for button in (STO, PASSO, UNDO)},
        "cards": [button for button in CARD_BUTTONS if button in wiring.buttons],
    }

    def does(buttons: Iterable[str], *, held: bool) -> str:
        keys = (_caption_key(view, Gesture(button, view.now, held)) for button in buttons)
        named = (own_words.get(key) or words.say(f"box.does.{key}") for key in filter(None, keys))
        return " / ".join(sorted(set(named)))

    return tuple(
        ButtonCaption(
            control,
            words.say(f"box.control.{control}"),
            does(buttons, held=False),
            "" if control == "cards" else does(buttons, held=True),
        )
        for control, buttons in controls.items()
        if buttons
    )


def _caption_key(view: BoxView, gesture: Gesture) -> str | None:
    try:
        response = respond(view, gesture)
        if not _would_count(view, response):
            return None
    except Refusal as refusal:
        return "turn-first" if refusal.code == "turn-first" and not gesture.held else None
    choice = view.choice
    is_seat_button = place_of(gesture.button) is not None
    if choice and choice.is_a_list and gesture.button in (STO, KNOB):
        return "pick"
    if is_seat_button and isinstance(response, Move) and response.verb in _FIRST_PERSON:
        return f"my-{response.verb}"
    return _name_of(response, view, gesture)


def _would_count(view: BoxView, response: Response) -> bool:
    """It may also raise the reason why not."""
    snapshot, showdown = view.snapshot, view.open_showdown
    if isinstance(response, Lost) and showdown:
        return bool(set(response.seats) & set(showdown.could_also_lose))
    move = Move("lose", response.seats) if isinstance(response, Lost) else response
    if isinstance(move, Move):
        if snapshot.history is None or snapshot.refuses_moves:
            return False
        snapshot.history.play(*snapshot.with_implied(move, always=True))
    return True


def _name_of(response: Response, view: BoxView, gesture: Gesture) -> str | None:
    match response:
        case Move(verb=verb):
            return verb
        case Lost():
            whose = "" if place_of(gesture.button) is None else "my-"
            return f"{whose}also-lose" if view.open_showdown else f"{whose}lose"
        case Fine():
            return "fine"
        case Start(seats):
            if seats and view.stage is Stage.LOBBY:
                return "start-usual"
            return "start" if seats or view.snapshot.lobby_is_open else "rematch"
        case EditLobby(caption=caption):
            return caption
        case Prefer(name):
            return name
        case Wish():
            return "pool" if response is Wish.SHOW_POOL else None
        case Choice():
            return _name_of_choice(response, view.choice, gesture)
    return "back" if view.choice and not view.choice.opened else "close"


def _name_of_choice(new: Choice, old: Choice | None, gesture: Gesture) -> str:
    if old and new == old.back:
        return "back"
    if new.what in ("menu", "pack", "seats") and not (old and old.what == new.what):
        return new.what
    if gesture.held:
        return "run-round"
    if gesture.button == STO:
        return "mark" if new.seat in new.marked else "unmark"
    return "next" if gesture.button == PASSO else "back"
