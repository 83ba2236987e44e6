"""A move: the one vocabulary of buttons, phones, the API and records."""

from dataclasses import dataclass

Entries = tuple[tuple[int, str], ...]  # seats, each with a card's token
UNKNOWN = "?"  # in place of a token, it takes back the card that was entered for a seat
Shares = tuple[tuple[int, int], ...]  # seats, each with a percentage


@dataclass(frozen=True)
class Move:
    verb: str
    seats: tuple[int, ...] = ()
    entries: Entries = ()
    card: str | None = None  # its token
    amount: int = 0
    name: str = ""  # a latecomer's
    shares: Shares = ()
    tally: tuple[int, ...] = ()  # a side's half points, and its recount if there was one

    @property
    def seat(self) -> int:
        return self.seats[0]

    def __str__(self) -> str:
        """As a record and the log spell it. `notation/moves.py` reads it back."""
        words = [self.verb, *map(str, self.seats)]
        words += [f"{seat}={value}" for seat, value in (*self.entries, *self.shares)]
        if self.card is not None:
            words.append(self.card)
        if self.tally:
            words += [f"{self.tally[0] / 2:g}", *map(str, self.tally[1:])]
        if self.amount:
            words.append(f"{self.amount:+}")
        return " ".join([*words, self.name]).rstrip()
