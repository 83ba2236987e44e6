"""What a gesture can ask for."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.box.view.choices import Choice
from companion.game.moves import Move
from companion.table.between_games import LobbyEdit


@dataclass(frozen=True)
class Prefer:
    name: str
    value: bool | int | str
    then: Choice | None = None


@dataclass(frozen=True)
class EditLobby:
    edit: LobbyEdit
    caption: str
    then: Choice | None = None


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
    NOTHING = auto()


# A choice is shown in place of the last one, and None drops that.
Response = Choice | Move | Prefer | EditLobby | Start | Lost | Fine | Wish | None
