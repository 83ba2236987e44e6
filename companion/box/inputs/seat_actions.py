"""What a tap and a hold of a seat button mean."""

from companion.box.inputs.responses import EditLobby, Lost, Response, Start
from companion.box.view.box_view import BoxView
from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.setup import MIN_PLAYERS, check_table_size
from companion.game.state import Phase


def respond(view: BoxView, place: int, *, held: bool) -> Response:
    seat = view.seat_buttons.seat_at(place)
    if not view.snapshot.under_way:
        if held:
            return start_next_game(view)
        if not (seat and view.open_showdown):
            homes = dict(zip(view.snapshot.seated, view.seat_buttons.homes, strict=False))
            return EditLobby(lambda lobby: lobby.tap(place, homes), "sit")
    if view.seat_buttons_are_off:
        raise Illegal("too-many-seats")
    if seat is None:
        raise Illegal("nobody-here")
    return respond_for_seat(view, seat, held=held)


def respond_for_seat(view: BoxView, seat: int, *, held: bool) -> Response:
    """In a game, or just as it has ended. The knob comes here too."""
    game = view.game
    assert game is not None
    if game.phase is Phase.DRAW:
        return Move("dealer", (seat,))
    if not held:
        return lost(view, (seat,))
    if not game.is_in(seat):
        return Move("buyback", (seat,))
    return Move("sweep") if game.awaits_sweep else Move("fine", (seat,))


def lost(view: BoxView, seats: tuple[int, ...]) -> Lost:
    assert view.game is not None
    showdown = view.open_showdown
    return Lost(showdown.result.hand if showdown else view.game.hand.number, seats)


def start_next_game(view: BoxView) -> Start:
    """With whoever is in the lobby, or else with the seats that set-up shows."""
    guests = len(view.snapshot.lobby.guests)
    if view.counted_seats and not (guests and view.snapshot.lobby_is_open):
        return Start(view.counted_seats)
    if view.snapshot.lobby_is_open:
        if guests < MIN_PLAYERS and view.wiring.seat_buttons:
            raise Illegal("too-few-tapped")
        check_table_size(guests, view.next_variant)
    return Start()
