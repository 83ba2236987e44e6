"""What a gesture can ask of the table. It is carried out by the commands that the phones send."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.box.modes.scene import Scene
from companion.common.errors import Refusal
from companion.game.moves import Move
from companion.table.between_games import LobbyEdit
from companion.table.commands import Change, Request
from companion.table.showdown import hands_scored
from companion.table.snapshot import Snapshot
from companion.table.table import Table


@dataclass(frozen=True)
class Prefer:
    name: str
    value: bool | int | str


@dataclass(frozen=True)
class EditLobby:
    edit: LobbyEdit


@dataclass(frozen=True)
class Start:
    seats: int = 0  # that set-up shows, which are counted first if nobody is in the lobby


@dataclass(frozen=True)
class Lost:
    hand: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Fine:
    """What a card costs, as one step for undo."""

    seat: int
    counters: int


class Wish(Enum):
    SHOW_POOL = auto()
    NEW_NIGHT = auto()
    NEXT_HAND = auto()


Command = Move | Prefer | EditLobby | Start | Lost | Fine | Wish


def carry_out(table: Table, command: Command | None, seen: Snapshot, request: Request) -> None:
    source = request.source
    match command:
        case Move():
            table.play(command, request)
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


def would_count(scene: Scene, command: Command | None) -> bool:
    """Whether the rules would take it now. It is tried on the snapshot, so nothing changes."""
    snapshot, showdown = scene.snapshot, scene.open_showdown
    if isinstance(command, Lost) and showdown:
        return bool(set(command.seats) & set(showdown.could_also_lose))
    move = Move("lose", command.seats) if isinstance(command, Lost) else command
    if not isinstance(move, Move):
        return True
    if snapshot.history is None or snapshot.refuses_moves:
        return False
    try:
        snapshot.history.play(*snapshot.with_implied(move, always=True))
    except Refusal:
        return False
    return True
