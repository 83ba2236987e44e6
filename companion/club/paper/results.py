"""The results of games that were played on paper, as a sheet or the host gives them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.common.money import EURO

MAX_RESULTS_BYTES = 8 * 1024 * 1024


class PaperSeat(NamedTuple):
    name: str  # empty for a seat that had none
    winner: bool
    place: int | None = None  # None if it was not written down
    paid: int = 0
    won: int = 0  # what it took from the pool


class PaperGame(NamedTuple):
    """It has a winner, and pays out no more than was paid in. What is left went to the club."""

    date: str | None  # only our own export can lack it
    seats: Sequence[PaperSeat]
    unit: str = EURO
    variant: str | None = None  # if the sheet names one that takes this many players
    label: str = ""  # what tells it from the sheet's other games of that date
    night: str = ""  # what tells its night from others, if it has no date
    row: int = 0  # its first


class Results(NamedTuple):
    """What was understood of a sheet."""

    games: Sequence[PaperGame]  # in the sheet's order
    sheet: str  # its title, which text has none of
    columns: Mapping[str, str]  # the heading of each column that was read, by what it holds
    left_out: Sequence[tuple[int, str]]  # each row's number, and an excerpt
    assumes_unit: bool  # it has money, and does not say in what currency
