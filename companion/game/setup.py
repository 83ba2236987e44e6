"""What a game begins with: players, stake and house rules."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from companion.common.errors import Unreadable
from companion.common.money import EURO, MAX_STAKE, read_unit
from companion.common.text import excerpt, keyword
from companion.game.rules import Rules, Variant
from companion.game.variants import loader

MIN_PLAYERS, MAX_PLAYERS = loader.MIN_PLAYERS, loader.MAX_PLAYERS  # of any variant
MAX_NAME_LENGTH = 80


CAUSES = ("club", "charity")
TERMS = ("unit", "share", "cause")


@dataclass(frozen=True)
class Terms:
    """What the stake is counted in, and how much of the pool goes to a good cause."""

    unit: str = EURO
    share: int = 0  # percent
    cause: str = CAUSES[0]

    def changed(self, given: Mapping[str, object]) -> "Terms":
        """With each term that is `given`, as it was typed."""
        terms = self
        for name in TERMS:
            if given.get(name) is not None:
                terms = terms.with_term(name, given[name])
        return terms

    def with_term(self, name: str, value: object) -> "Terms":
        word = keyword(str(value))
        if name == "share":
            digits = word.removesuffix("%").rstrip("-") or "0"
            if not re.fullmatch(r"[0-9]{1,2}|100", digits):
                raise Unreadable("bad-number", rule=name, text=excerpt(value), low=0, high=100)
            return replace(self, share=int(digits))
        if name == "unit":
            return replace(self, unit=read_unit(value))
        if word not in CAUSES:
            raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=", ".join(CAUSES))
        return replace(self, cause=word)


@dataclass(frozen=True)
class Setup:
    players: tuple[str, ...]  # in seat order
    stake: int = 0
    rules: Rules = field(default_factory=loader.default_rules)
    terms: Terms = field(default_factory=Terms)
    qualifiers: int = 0  # in a tournament's heat, how many go through


def check_table_size(count: int, variant: Variant) -> int:
    if count not in (sizes := variant.players):
        raise Unreadable("player-count", low=sizes[0], high=sizes[-1], number=count)
    return count


def check_has_heats(variant: Variant) -> None:
    if variant.sides:
        raise Unreadable("no-heats", variant=variant.name)


def read_players(names: Sequence[str], variant: Variant) -> tuple[str, ...]:
    check_table_size(len(names), variant)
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


def check_stake(amount: int, unit: str = EURO) -> int:
    if not 0 <= amount <= MAX_STAKE:
        raise Unreadable("stake-range", money=MAX_STAKE, unit=unit)
    return amount


def read_name(typed: str, seat: int) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not name:
        raise Unreadable("blank-name", number=seat)
    if len(name) > MAX_NAME_LENGTH:
        raise Unreadable("long-name", text=excerpt(name), high=MAX_NAME_LENGTH)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Unreadable("unprintable-name", number=seat)
    return name


Name = Annotated[str, lambda typed: read_name(typed, 1)]  # as a field of JSON
