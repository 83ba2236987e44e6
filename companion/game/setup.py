"""What a game begins with: players, stake and house rules."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.common.errors import Unreadable
from companion.common.money import MAX_STAKE
from companion.common.text import excerpt, keyword
from companion.game.rules import Rules
from companion.game.variants.loader import unnamed_rules

MIN_PLAYERS = 2
MAX_PLAYERS = 20
MAX_NAME_LENGTH = 80


UNITS = ("euro", "points")
CAUSES = ("club", "charity")
TERMS = ("unit", "share", "cause")


@dataclass(frozen=True)
class Terms:
    """What the stake is counted in, and how much of the pool goes to a good cause."""

    unit: str = UNITS[0]  # points are held in hundredths, as euros are
    share: int = 0  # percent
    cause: str = CAUSES[0]

    def to_json(self) -> dict[str, int | str]:
        return {"unit": self.unit, "share": self.share, "cause": self.cause}

    def with_term(self, name: str, value: object) -> "Terms":
        word = keyword(str(value))
        if name == "share":
            digits = word.removesuffix("%").rstrip("-") or "0"
            if not re.fullmatch(r"[0-9]{1,2}|100", digits):
                raise Unreadable("bad-number", rule=name, text=excerpt(value), low=0, high=100)
            return replace(self, share=int(digits))
        choices = {"unit": UNITS, "cause": CAUSES}[name]
        if word not in choices:
            raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=", ".join(choices))
        return replace(self, unit=word) if name == "unit" else replace(self, cause=word)


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]  # in seat order
    stake: int = 0
    rules: Rules = field(default_factory=unnamed_rules)
    terms: Terms = field(default_factory=Terms)
    qualifiers: int = 0  # in a tournament's heat, how many go through


def read_players(names: Sequence[str]) -> tuple[str, ...]:
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Unreadable("player-count", low=MIN_PLAYERS, high=MAX_PLAYERS, number=len(names))
    return tuple(read_name(name, seat) for seat, name in enumerate(names, 1))


def numbered_players(count: int) -> tuple[str, ...]:
    """Players who gave no names. Each language words a bare seat number for itself."""
    return tuple(str(seat) for seat in range(1, count + 1))


def reseated(names: Sequence[str], seats: Sequence[int]) -> tuple[str, ...]:
    """The names at those seats, in that order. A player with none takes the new seat's number."""
    return tuple(
        str(new) if names[old - 1] == str(old) else names[old - 1]
        for new, old in enumerate(seats, 1)
    )


def check_stake(cents: int) -> int:
    if not 0 <= cents <= MAX_STAKE:
        raise Unreadable("stake-range", money=MAX_STAKE)
    return cents


def read_name(typed: str, seat: int) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise Unreadable("blank-name", number=seat)
    if len(name) > MAX_NAME_LENGTH:
        raise Unreadable("long-name", text=excerpt(name), high=MAX_NAME_LENGTH)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Unreadable("unprintable-name", number=seat)
    return name
