"""What Sto, Passo, Undo and the card buttons do in each phase.

Wherever there is something to choose, Passo is "next", Undo is "back" and Sto is "this one".
"""

from dataclasses import replace

from companion.box.inputs import menu_actions
from companion.box.inputs.card_buttons import card_shown
from companion.box.inputs.responses import EditLobby, Response, Wish
from companion.box.inputs.seat_actions import lost, start_next_game
from companion.box.view import choices
from companion.box.view.box_view import BoxView
from companion.box.view.choices import Choice
from companion.box.view.game_lists import games_of, pack_choice, pointed_variant, variant_choice
from companion.box.view.menu import menu_choice
from companion.box.wiring import CARD_BUTTONS, PASSO, STO, UNDO
from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.state import Phase
from companion.game.variants.loader import read_rules
from companion.table.lobby import Lobby


def respond(view: BoxView, button: str, *, held: bool) -> Response:
    choice = _choice_of_the_buttons(view)
    if button in CARD_BUTTONS:
        return _card(view, button)
    if choice and choice.what == "seats":
        return _set_up(view, choice, button, held)
    if choice and choice.what == "lobby":
        return _in_the_lobby(view, button, held)
    if button == UNDO and held:
        return None if choice and choice.opened else Move("undo")
    if button == UNDO:
        return _back(view, choice)
    if choice is None and not view.snapshot.under_way:
        return _after_the_game(view, button, held)
    if button == PASSO and held:
        return _passo_held(view, choice)
    if choice is None:
        return Move("showdown" if held else button)
    return choice.stepped(+1) if button == PASSO else _this_one(view, choice, held)


def _choice_of_the_buttons(view: BoxView) -> Choice | None:
    """The knob's pointer must not keep the buttons from reporting words."""
    choice = view.choice
    if choice is None or choice.what != "point":
        return choice
    resting = choices.resting_choice(view.snapshot, view.wiring)
    return resting and resting.pointing_at(choice.pointed)


def _card(view: BoxView, button: str) -> Response:
    game, choice = view.game, view.choice
    if game is None or view.counted_seats:
        raise Illegal("no-game")
    has_asked = game.hand.ask or game.hand.tavern
    if choice and choice.what == "lose" and choice.seat is None and not has_asked:
        raise Illegal("point-first")
    points = choice and choice.what in ("lose", "point", "fine")
    return card_shown(game, button, pointed=choice.seat if choice and points else None)


def _set_up(view: BoxView, choice: Choice, button: str, held: bool) -> Response:
    preferences = view.snapshot.preferences
    if button == STO:
        return start_next_game(view) if held else menu_actions.turn_seat_one(preferences, choice)
    if not held:
        return menu_actions.recount(view, +1 if button == PASSO else -1, choice)
    if button == PASSO:
        if view.snapshot.undecided:  # only the menu starts a new night
            return menu_choice(view, back=choice)
        return menu_actions.next_table_shape(preferences, choice)
    return pack_choice(view.next_variant, back=choice)


def _in_the_lobby(view: BoxView, button: str, held: bool) -> Response:
    """Passo and Undo count seats instead, for a table that is not using the seat buttons."""
    if not held:
        if view.snapshot.lobby.guests or button == STO:
            raise Illegal("hold-to-start")
        return menu_actions.recount(view, +1 if button == PASSO else -1, choices.COUNTING)
    if button == STO:
        return start_next_game(replace(view, choice=choices.COUNTING))
    if button == PASSO:
        return menu_choice(view)
    return Move("undo") if view.game else pack_choice(view.next_variant, back=None)


def _after_the_game(view: BoxView, button: str, held: bool) -> Response:
    if not held:
        return Wish.SHOW_POOL
    if button == STO:
        return start_next_game(view)
    if view.snapshot.undecided or view.wiring.seat_buttons:
        return menu_choice(view)
    return choices.COUNTING


def _passo_held(view: BoxView, choice: Choice | None) -> Response:
    if choice and choices.MENU_STOP in choice.options:
        return choice.swept()
    if choice and choice.opened:
        return choice.back if choice.what in ("pack", "variant") else None
    return menu_choice(view)


def _back(view: BoxView, choice: Choice | None) -> Response:
    if choice and choice.index is not None:
        wraps = choice.what in ("dealer", "pack", "variant")
        return choice.stepped(-1) if choice.index or wraps else choice.back
    history = view.snapshot.history
    assert history is not None
    game, before = history.game, history.before_last_step
    if before and (before.result is not game.result or game.phase is Phase.OVER):
        # Where one tap can score a hand, one tap takes it back.
        scores_by_tap = view.wiring.seat_buttons or view.wiring.knob
        if not (scores_by_tap and history.standing.last.moves[-1].verb == "lose"):
            raise Illegal("hold-undo")
    return Move("undo")


def _this_one(view: BoxView, choice: Choice, held: bool) -> Response:
    if choice.what == "menu":
        return menu_actions.respond(view, choice, held=held)
    if choice.what == "codes":
        return None
    if choice.what in ("pack", "variant"):
        return _game_chosen(view, choice)
    if held and choice.marked:
        return lost(view, tuple(sorted(choice.marked)))
    if held and choice.what == "buyback" and not choice.opened:
        return Move("sweep")
    if choice.at_menu_stop:
        return choice.back or menu_choice(view)
    seat = choice.seat
    if seat is None:
        raise Illegal("point-first")
    if choice.what == "lose" and not held:
        return replace(choice, marked=choice.marked ^ {seat})
    if choice.what == "lose":
        return lost(view, (seat,))
    if choice.what == "credit":
        return Move("adjust", (seat,), amount=+1)
    return Move(choice.what, (seat,))


def _game_chosen(view: BoxView, choice: Choice) -> Response:
    """A pack that has only one game needs no second list."""
    if choice.what == "pack" and len(games_of(choice)) > 1:
        return variant_choice(view.next_variant, choice)
    variant, is_counting = pointed_variant(choice), bool(view.counted_seats)

    def choose(lobby: Lobby) -> Lobby:
        if variant is not lobby.variant:
            lobby = lobby.with_terms(replace(lobby.terms, rules=read_rules(variant)))
        fits = choices.nearest_count(len(lobby.guests), variant)
        return lobby.counted(fits) if is_counting and lobby.guests else lobby

    stays_open = is_counting and bool(view.wiring.seat_buttons)
    return EditLobby(choose, "pick", choices.COUNTING if stays_open else None)
