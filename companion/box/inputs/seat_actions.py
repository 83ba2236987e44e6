"""What a tap and a hold of a seat button mean."""

from dataclasses import replace

from companion.box.inputs.responses import AddLoser, Response, SetLobby, Start, Wish
from companion.box.view.box_view import BoxView
from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.setup import MIN_PLAYERS, check_table_size, numbered_players
from companion.game.state import Phase
from companion.table.button_seating import Sitter
from companion.table.commands import Conflict


def respond(view: BoxView, place: int, *, held: bool) -> Response:
    seat = view.seat_buttons.seat_at(place)
    if not view.snapshot.under_way:
        if held:
            return start_next_game(view, by_seat=True)
        if not (seat and view.open_showdown):
            return SetLobby(tuple(sorted({*view.lobby} ^ {place})))
    if view.seat_buttons_are_off:
        raise Illegal("too-many-seats")
    if seat is None:
        raise Illegal("nobody-here")
    return respond_for_seat(view, seat, held=held)


def respond_for_seat(view: BoxView, seat: int, *, held: bool) -> Response:
    """In a game, or just as it has ended. The knob comes here too."""
    game, showdown = view.game, view.open_showdown
    assert game is not None
    if game.phase is Phase.DRAW:
        return Move("dealer", (seat,))
    if held:
        if not game.is_in(seat):
            return Move("buyback", (seat,))
        return Move("sweep") if game.awaits_sweep else Move("fine", (seat,))
    if showdown is None:
        return Move("lose", (seat,))
    if seat in showdown.result.losers:
        return Wish.NOTHING
    if not showdown.takes_more_losers:
        raise Conflict("scored-by-cards")
    return AddLoser(showdown, seat)


def start_next_game(view: BoxView, *, by_seat: bool = False) -> Start:
    """With the seats that set-up has counted, or else with whoever is seated."""
    last, count = view.snapshot.next_setup, view.counted_seats
    if count and not (by_seat and view.lobby):
        same_seats = len(last.players) == check_table_size(count, last.rules.variant)
        return Start(last if same_seats else replace(last, players=numbered_players(count)))
    if not (view.in_the_lobby or view.seat_buttons.tapped or count):
        return Start(None)
    if len(view.lobby) < MIN_PLAYERS:
        raise Illegal("too-few-tapped")
    check_table_size(len(view.lobby), last.rules.variant)
    last_seats = {place: seat for seat, place in enumerate(view.seat_buttons.homes, 1)}
    names, sitters = [], []
    for new_seat, place in enumerate(view.lobby, 1):
        seat = last_seats.get(place)
        if seat is None or (view.game and seat in view.game.left):
            name, player = None, None
        else:
            name, player = last.players[seat - 1], view.snapshot.seated[seat - 1]
        names.append(name if name and name != str(seat) else str(new_seat))
        sitters.append(Sitter(place, player))
    return Start(replace(last, players=tuple(names)), tuple(sitters))
