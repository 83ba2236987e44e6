"""Carries a gesture's response out, by the commands that the phones send."""

from companion.box.inputs.responses import EditLobby, Fine, Lost, Prefer, Response, Start, Wish
from companion.game.moves import Move
from companion.table.commands import Change, Request
from companion.table.showdown import hands_scored
from companion.table.snapshot import Snapshot
from companion.table.table import Table


def carry_out(table: Table, response: Response, seen: Snapshot, request: Request) -> None:
    source = request.source
    match response:
        case Move():
            table.play(response, request)
        case Fine(seat, counters):
            table.play(Move("fine", (seat,)), request, times=counters)
        case Lost(hand, seats):
            table.report_losers(seen.game_id, hand, seats, request)
        case EditLobby(edit):
            table.edit_lobby(edit, source)
        case Start(seats):
            if seats:
                seen = table.edit_lobby(
                    lambda lobby: lobby if lobby.guests else lobby.counted(seats), source
                )
            table.start_next_game(request, seen.lobby_revision)
        case Prefer(name, value):
            table.prefer(lambda now: now.preferences.changed({name: value}), source)
        case Wish.NEXT_HAND if seen.game:
            table.next_hand(seen.game_id, hands_scored(seen.game), source)
        case Wish.NEW_NIGHT:
            table.change(request, Change.close_night)
        case Wish.SHOW_POOL:
            table.show_pool(source)
