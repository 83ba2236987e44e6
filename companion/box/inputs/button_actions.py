"""What each button does in each phase. `docs/box.md` has this as the table for the panel.

Wherever there is something to choose, Passo is "next", Undo is "back" and Sto is "this one".
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from companion.box.inputs.card_buttons import move_for
from companion.box.inputs.gestures import Gesture
from companion.box.view import choices
from companion.box.view.choices import Choice
from companion.box.wiring import CARD_BUTTONS, PASSO, STO, UNDO
from companion.common.errors import Illegal
from companion.game.exchange.showdown import nobody_pays
from companion.game.moves import Move
from companion.game.setup import Setup, numbered_players
from companion.game.state import Game, Phase
from companion.game.variants.loader import offered_variants
from companion.table.preferences import SPREADS
from companion.table.snapshot import Snapshot

ROTATION_STEP = 15


@dataclass(frozen=True)
class Prefer:
    changes: dict[str, Any]


class Wish(Enum):
    SHOW_POOL = auto()
    REMATCH = auto()
    NEW_NIGHT = auto()


Response = Choice | Move | Setup | Prefer | Wish | None  # None drops the choice


def respond(snapshot: Snapshot, choice: Choice | None, gesture: Gesture) -> Response:
    if snapshot.preferences.locked:
        raise Illegal("buttons-locked")
    if gesture.leaned_on:
        raise Illegal("one-button")
    game, button, held = snapshot.game, gesture.button, gesture.held
    if choice and choice.what == "seats":
        return _set_up(snapshot, choice, gesture)
    if button == UNDO and held:
        return None if choice and choice.opened else Move("undo")
    if choice and choice.what == "variant":
        return _choose_variant(choice, gesture)
    assert game is not None
    if button in CARD_BUTTONS:
        return _card(game, button)
    if button == UNDO:
        return _back(snapshot, choice)
    opens_the_menu = button == PASSO and held
    if game.phase is Phase.OVER and not choice and not (opens_the_menu and snapshot.undecided):
        return _after_the_game(game, gesture)
    if opens_the_menu:
        menu = choices.menu_choice(snapshot, game)
        return None if choice and choice.opened else menu
    if choice is None:
        return Move("showdown" if held else button)
    if button == PASSO:
        return choice.stepped(+1)
    if choice.what == "menu":
        return _menu_item(snapshot, game, choice, held)
    return _seat_chosen(choice, held)


def _set_up(snapshot: Snapshot, choice: Choice, gesture: Gesture) -> Response:
    preferences = snapshot.preferences
    if gesture.button == STO and gesture.held:
        assert choice.pointed is not None
        last = snapshot.next_setup
        if len(last.players) == choice.pointed:
            return last
        return replace(last, players=numbered_players(choice.pointed))
    if gesture.button == STO:
        return Prefer({"rotation": (preferences.rotation + ROTATION_STEP) % 360})
    if gesture.button == PASSO and gesture.held:
        return Prefer({"spread": (preferences.spread + 1) % SPREADS})
    if gesture.button == UNDO and gesture.held:
        return choices.variant_choice(snapshot, back=choice)
    return _stepped(choice, gesture)


def _choose_variant(choice: Choice, gesture: Gesture) -> Response:
    assert choice.index is not None
    if gesture.button == STO:
        return Prefer({"variant": offered_variants()[choice.index].name})
    return choice.back if gesture.held else _stepped(choice, gesture)


def _stepped(choice: Choice, gesture: Gesture) -> Choice:
    if gesture.button in CARD_BUTTONS:
        raise Illegal("no-game")
    return choice.stepped(+1 if gesture.button == PASSO else -1)


def _after_the_game(game: Game, gesture: Gesture) -> Response:
    if not gesture.held:
        return Wish.SHOW_POOL
    if gesture.button == STO:
        return Wish.REMATCH
    return choices.seats_choice(len(game.seats), opened=True)


def _card(game: Game, button: str) -> Move:
    move = move_for(game, button)
    if move is None:
        raise Illegal("no-such-card")
    return move


def _back(snapshot: Snapshot, choice: Choice | None) -> Response:
    if choice and choice.index is not None:
        return choice.stepped(-1) if choice.index or choice.what == "dealer" else None
    assert snapshot.history is not None
    game, before = snapshot.history.game, snapshot.history.before_last_step
    if before and (before.result is not game.result or game.phase is Phase.OVER):
        raise Illegal("hold-undo")
    return Move("undo")


def _menu_item(snapshot: Snapshot, game: Game, menu: Choice, held: bool) -> Response:
    assert menu.pointed is not None
    if menu.pointed in choices.CARD_ITEMS:
        return _card(game, choices.CARD_ITEMS[menu.pointed])
    match item := choices.MENU[menu.pointed]:
        case "pool":
            return Wish.SHOW_POOL
        case "redeal" | "cover":
            return Move(item)
        case "nobody":
            return nobody_pays(game)
        case "halves":
            return Move("agree", shares=tuple((seat, 50) for seat in game.still_in))
        case "tracking":
            return Prefer({"tracking": not snapshot.preferences.tracking})
        case "night":
            _require_hold(held)
            return Wish.NEW_NIGHT
        case "finish":
            _require_hold(held)
            return Move("sweep" if game.awaits_sweep else "abandon")
    seats = choices.seats_for(item, game)
    if not seats:
        raise Illegal("nobody-out")
    return Choice(item, seats, opened=True)


def _seat_chosen(choice: Choice, held: bool) -> Response:
    seat = choice.pointed
    if choice.what == "buyback" and held and not choice.opened:
        return Move("sweep")
    if seat is None:
        raise Illegal("point-first")
    if choice.what == "lose":
        if held:
            # The seat pointed at counts, so that one loser takes no marking.
            return Move("lose", tuple(sorted(choice.marked or {seat})))
        return replace(choice, marked=choice.marked ^ {seat})
    if choice.what == "credit":
        return Move("adjust", (seat,), amount=+1)
    return Move(choice.what, (seat,))


def _require_hold(held: bool) -> None:
    if not held:
        raise Illegal("hold-sto")
