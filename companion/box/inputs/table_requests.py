"""Carries a gesture's response out at the table. Each is saved whole, or not at all."""

from contextlib import suppress
from dataclasses import replace

from companion.box.inputs.responses import AddLoser, Fine, Prefer, Response, SetLobby, Start, Wish
from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.store.database import transaction
from companion.table.commands import Change, Conflict, Request
from companion.table.preferences import Preferences
from companion.table.snapshot import Snapshot
from companion.table.table import Table


def carry_out(table: Table, response: Response, request: Request) -> Snapshot | None:
    """Returns None for a response that changes only what the box shows."""
    source = request.source
    match response:
        case Move():
            return table.play(response, request)
        case Start(setup, sitters):
            return table.start(setup, request, chosen=setup is not None, sitters=sitters)
        case AddLoser():
            return table.change(request, lambda change: _add_loser(change, response))
        case Fine():
            return table.change(request, lambda change: _fine(change, response))
        case Prefer(name, value):
            return table.prefer(lambda now: now.preferences.changed({name: value}), source)
        case SetLobby(places):
            return table.prefer(lambda now: _with_lobby(now, places, request), source)
        case Wish.NEW_NIGHT:
            return table.change(request, Change.close_night)
        case Wish.SHOW_POOL:
            return table.show_pool(source)
    return None


def _add_loser(change: Change, added: AddLoser) -> Snapshot:
    """Takes the showdown back and scores it again, so that it stays one step for undo."""
    _check_seen(change.now, change.request)
    showdown = added.showdown
    *implied, lose = showdown.step.moves
    lose = replace(lose, seats=tuple(sorted({*lose.seats, added.seat})))
    with transaction(change.db):
        now = change.play((Move("undo"),) * (1 + len(showdown.since)), "")
        now = replace(change, now=now).play((*implied, lose), "")
        for step in showdown.since:
            with suppress(Illegal):  # such as buying back, if everyone has now returned free
                now = replace(change, now=now).play(step.moves, "")
    return now


def _fine(change: Change, fine: Fine) -> Snapshot:
    _check_seen(change.now, change.request)
    return change.play((Move("fine", (fine.seat,)),) * fine.counters, "")


def _with_lobby(now: Snapshot, places: tuple[int, ...], request: Request) -> Preferences:
    _check_seen(now, request)
    return replace(now.preferences, buttons=replace(now.preferences.buttons, lobby=places))


def _check_seen(now: Snapshot, request: Request) -> None:
    if request.seen != now.version:
        raise Conflict("stale")
