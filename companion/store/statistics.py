"""A night, as its page shows it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Night:
    number: int
    table: int  # 0 holds the heats that none of this box's tables played
    date: str | None
    closed: bool
    games: int
    # These two tell it from the other nights of its date.
    names_table: bool
    twin: int  # 2 for that table's second night
