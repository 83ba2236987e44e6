"""How a table likes to play. None of it changes a score, so none of it is a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from companion.common.errors import Unreadable
from companion.common.json_converter import override
from companion.common.text import excerpt
from companion.game.setup import MAX_PLAYERS
from companion.game.variants.loader import DEFAULT_VARIANT
from companion.words.wording import LANGUAGES

SPREADS = 3  # a round table, a long one, a very long one

WAYS = ("coins", "words", "cards")  # what the phones ask for: who lost, or more

HOSTS_OWN = ("volume", "language", "one_scorer")

_SWITCHES = ("tracking", "locked", "muted", "calm", "one_scorer")
_RANGES = {
    "volume": range(1, 101),
    "rotation": range(360),
    "spread": range(SPREADS),
    "head": range(1, MAX_PLAYERS + 1),
    "brightness": range(1, 101),
    "screen_turns": range(4),
}


@dataclass(frozen=True)
class Preferences:
    way: str = WAYS[0]
    tracking: bool = True  # the centre buttons report words, and so may a program
    # Not stored: with the locking phone gone, a restart must give the buttons back.
    locked: Annotated[bool, override(omit=True)] = False
    rotation: int = 0  # where seat 1 is, in degrees anticlockwise from the front of the box
    spread: int = 0
    head: int = 1  # the seat at one end of a long table
    brightness: int | None = None  # percent; None leaves it to the profile
    screen_turns: int = 0  # quarters, clockwise, on top of the profile's
    calm: bool = False  # nothing on the ring moves or blinks
    one_scorer: bool = False
    muted: bool = False
    volume: int = 80
    language: str = "it"  # of the box's voice and display
    variant: str = DEFAULT_VARIANT  # of the next game
    scorer: str | None = None
    phones: Mapping[str, str] = field(default_factory=dict)  # the device of each player's id
    # The seat button of each seat as the game began, if anybody sat down by tapping.
    places: tuple[int | None, ...] = ()

    def changed(self, changes: Mapping[str, Any]) -> "Preferences":
        for name, value in changes.items():
            if not _can_be(name, value):
                raise Unreadable("bad-preference", rule=excerpt(name), text=excerpt(value))
        changed = replace(self, **changes)
        if changes.get("way") == "words":
            return replace(changed, tracking=True)
        stops_words = changed.way == "words" and not changed.tracking
        return replace(changed, way="coins") if stops_words else changed

    def seating(self, device: str, player: str | None) -> "Preferences":
        """A phone has one seat and a seat one phone, so taking a seat takes it over."""
        phones = {other: phone for other, phone in self.phones.items() if phone != device}
        return replace(self, phones=phones | ({player: device} if player else {}))


def _can_be(name: str, value: object) -> bool:
    if name == "language":
        return value in LANGUAGES
    if name == "way":
        return value in WAYS
    if name in _SWITCHES:
        return isinstance(value, bool)
    return type(value) is int and value in _RANGES.get(name, ())
