"""What a gesture can ask for."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.box.view.choices import Choice
from companion.box.view.open_showdown import OpenShowdown
from companion.game.moves import Move
from companion.game.setup import Setup
from companion.table.button_seating import Sitter


@dataclass(frozen=True)
class Prefer:
    name: str
    value: bool | int | str
    then: Choice | None = None


@dataclass(frozen=True)
class Start:
    setup: Setup | None  # None is a rematch
    sitters: tuple[Sitter, ...] = ()


@dataclass(frozen=True)
class AddLoser:
    """Score that showdown again, with one more seat paying."""

    showdown: OpenShowdown
    seat: int


@dataclass(frozen=True)
class Fine:
    """What a card costs, as one step for undo."""

    seat: int
    counters: int


@dataclass(frozen=True)
class SetLobby:
    places: tuple[int, ...]


class Wish(Enum):
    SHOW_POOL = auto()
    NEW_NIGHT = auto()
    NOTHING = auto()


# A choice is shown in place of the last one, and None drops that.
Response = Choice | Move | Prefer | Start | AddLoser | Fine | SetLobby | Wish | None
