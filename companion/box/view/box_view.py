"""The box at one moment. The ring, the screen and the voice are all functions of this."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from companion.box.inputs.controls import seat_button_count
from companion.box.view.bearings import way_round
from companion.box.view.choices import USUAL_SEATS, Choice, nearest_count
from companion.box.view.join_codes import JoinCode
from companion.box.view.press_feedback import Presses
from companion.box.view.recent_changes import RecentChanges
from companion.box.view.seat_buttons import SeatButtons, homes_of, seat_buttons
from companion.box.wiring import Wiring
from companion.common.errors import Refusal
from companion.game.rules import Variant
from companion.game.state import Game, Phase
from companion.table.showdown import Showdown
from companion.table.snapshot import Snapshot


class Stage(StrEnum):
    """The phases as the box tells them apart. Each has its own name and its own look."""

    LOBBY = "lobby"
    SETUP = "setup"
    DRAW = "draw"
    HAND = "hand"
    SHOWDOWN = "showdown"
    ONE_LEFT = "alone"
    OVER = "over"
    MENU = "menu"


@dataclass(frozen=True)
class BoxView:
    """Two views are equal if they differ only in what the ring animates."""

    wiring: Wiring
    snapshot: Snapshot
    choice: Choice | None
    open_showdown: Showdown | None
    refusal: Refusal | None  # for as long as its cause is shown
    alert: str | None  # the code of what is wrong with the box, while it is being shown
    codes: tuple[JoinCode, ...]  # the one whose turn it is comes first
    has_display: bool
    self_test_step: str | None
    wanted_place: int | None  # of the seat button that the self-test is waiting for
    now: float = field(compare=False)
    changes: RecentChanges = field(compare=False)
    presses: Presses = field(compare=False)

    @property
    def game(self) -> Game | None:
        return self.snapshot.game

    @property
    def next_variant(self) -> Variant:
        return self.snapshot.lobby.variant

    @property
    def stage(self) -> Stage:
        game, choice = self.game, self.choice
        if choice and choice.what in ("menu", "codes"):
            return Stage.MENU
        if choice and choice.what in ("seats", "pack", "variant"):
            return Stage.SETUP
        if game is None or self.in_the_lobby:
            return Stage.LOBBY
        if game.phase is Phase.EXCHANGE:
            return Stage.ONE_LEFT if game.awaits_sweep else Stage.HAND
        return Stage(game.phase.value)

    @cached_property
    def seat_buttons(self) -> SeatButtons:
        return seat_buttons(self.snapshot, seat_button_count(self.wiring))

    @property
    def seat_buttons_are_off(self) -> bool:
        """The game has more seats than the box has buttons."""
        has_buttons = self.wiring.seat_buttons is not None
        return has_buttons and self.snapshot.under_way and not self.seat_buttons.homes

    @property
    def in_the_lobby(self) -> bool:
        """The seat buttons are choosing who plays next."""
        return bool(self.wiring.seat_buttons) and self.snapshot.lobby_is_open

    @property
    def guests_homes(self) -> tuple[int, ...]:
        """The button that each guest would have, if the game began now."""
        places = [guest.place for guest in self.snapshot.lobby.guests]
        count, way = seat_button_count(self.wiring), way_round(self.next_variant)
        return homes_of(places, self.snapshot.preferences, count, way)

    @property
    def counted_seats(self) -> int | None:
        """How many seats set-up shows, also while a list that it opened is showing."""
        choice = self.choice
        while choice and choice.what != "seats":
            choice = choice.back
        usual = nearest_count(USUAL_SEATS, self.next_variant)
        return len(self.snapshot.lobby.guests) or usual if choice else None
