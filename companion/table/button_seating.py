"""Who sat down at which of the box's seat buttons. A place counts from 0, anticlockwise."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.common.json_fields import Fields, JsonObject


@dataclass(frozen=True)
class Sitter:
    """Someone who starts a game at a seat button."""

    place: int
    player: str | None  # the id of whoever had that place in the last game


@dataclass(frozen=True)
class ButtonSeating:
    places: tuple[int, ...] = ()  # of each seat as the game began, if they sat down by tapping
    lobby: tuple[int, ...] | None = None  # those who play next, once anybody has tapped

    def for_game(self, last: Sequence[str], players: Sequence[str]) -> "ButtonSeating":
        """Players keep their buttons if they all played the `last` game, in the same order."""
        staying = [player for player in last if player in players]
        if len(last) != len(self.places) or staying != list(players):
            return ButtonSeating()
        return ButtonSeating(tuple(self.places[last.index(player)] for player in staying))

    def to_json(self) -> JsonObject:
        return {"places": self.places, "lobby": self.lobby}

    @classmethod
    def from_json(cls, fields: Fields) -> "ButtonSeating":
        tapped = fields.optional("lobby", list) is not None
        lobby = tuple(fields.list_of("lobby", int)) if tapped else None
        return cls(tuple(fields.list_of("places", int)), lobby)
