"""What the buttons are choosing, when they are not reporting words."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from companion.box.wiring import Wiring
from companion.game.buy_back import offers
from companion.game.rules import Variant
from companion.game.state import Game, Phase
from companion.table.snapshot import Snapshot

USUAL_SEATS = 6
MENU_STOP = 0  # stands after the last seat, in a choice of seats

# What a seat is wanted for. "point" is the knob's pointer, which acts as that seat's button.
SeatPurpose = Literal["dealer", "lose", "buyback", "fine", "credit", "gain", "point"]
# "seats" counts the lobby's guests, and "lobby" waits for them to tap. The table has their number.
Kind = Literal["seats", "lobby", "pack", "variant", "menu", "codes"] | SeatPurpose
_OF_SEATS = get_args(SeatPurpose)
_LISTS = ("menu", "pack", "variant")


@dataclass(frozen=True)
class Choice:
    what: Kind
    options: tuple[int, ...]
    index: int | None = 0
    marked: frozenset[int] = frozenset()
    opened: bool = False  # by a gesture; otherwise the phase itself asks for it
    back: "Choice | None" = None  # the one that this was opened from
    sweeping: bool = False  # Passo is held, and moves the pointer on by itself

    @property
    def pointed(self) -> int | None:
        return None if self.index is None or not self.options else self.options[self.index]

    @property
    def seat(self) -> int | None:
        """The seat that is pointed at, if this is a choice of seats."""
        return self.pointed or None if self.what in _OF_SEATS else None

    @property
    def is_a_list(self) -> bool:
        """Its options are the numbers of entries that have names."""
        return self.what in _LISTS

    @property
    def at_menu_stop(self) -> bool:
        return self.what in _OF_SEATS and self.pointed == MENU_STOP

    def stepped(self, steps: int) -> "Choice":
        index = (-1 if steps > 0 else 0) if self.index is None else self.index
        return replace(self, index=(index + steps) % len(self.options), sweeping=False)

    def swept(self) -> "Choice":
        """One step of a sweep, which ends at the menu."""
        stepped = self.stepped(+1)
        return replace(stepped, sweeping=not stepped.at_menu_stop)

    def pointing_at(self, option: int | None) -> "Choice":
        """Unchanged if that is not one of the options."""
        return replace(self, index=self.options.index(option)) if option in self.options else self


COUNTING = Choice("seats", (), opened=True)


def resting_choice(snapshot: Snapshot, wiring: Wiring) -> Choice | None:
    """What the phase itself asks for."""
    game = snapshot.game
    if game is None or snapshot.lobby_is_open:
        return Choice("lobby" if wiring.seat_buttons else "seats", ())
    if game.phase is Phase.DRAW:
        return Choice("dealer", game.drawing)
    if game.phase is Phase.SHOWDOWN or snapshot.skips_the_exchange:
        return Choice("lose", (*seats_for("lose", game), MENU_STOP), index=None)
    if game.awaits_sweep:
        return Choice("buyback", seats_for("buyback", game), index=None)
    return None


def nearest_count(seats: int, variant: Variant) -> int:
    """That can play that variant."""
    return min(max(seats, variant.players[0]), variant.players[-1])


def seats_for(purpose: SeatPurpose, game: Game) -> tuple[int, ...]:
    """In order of play, from the seat after the dealer."""
    seats = game.order_of_play
    if purpose == "credit":
        return tuple(seats)
    if purpose == "buyback" and (offered := offers(game)):
        return tuple(seat for seat in seats if seat in offered)
    present = (seat for seat in seats if seat not in game.left)
    return tuple(seat for seat in present if game.is_in(seat) != (purpose == "buyback"))


def moment(snapshot: Snapshot) -> object:
    """A choice lapses when this changes, as when a phone moves the game on."""
    game = snapshot.game
    if game is None:
        return None
    playing = (game.still_in, game.entrants, game.drawing, snapshot.preferences.tracking)
    return (snapshot.game_id, game.hand.number, game.phase, game.turn, playing)
