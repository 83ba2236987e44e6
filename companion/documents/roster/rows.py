"""A roster's rows, whatever file they came from, and the limits on them."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.typed_names import tidy

MAX_ENTRANTS = 10_000
MAX_ROWS = 100_000  # blank ones too
MAX_COLUMNS = 200
_MAX_CHARACTERS = 8_000_000
_MAX_CELLS = 1_000_000


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: dict[int, str]  # the filled ones, by column
    is_hidden: bool = False  # by a spreadsheet's filter, a folded group, or by hand
    is_title: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


def filled_rows(
    lines: Iterable[tuple[int, Sequence[str]]], hidden: Container[int] = ()
) -> list[Row]:
    rows: list[Row] = []
    characters = filled = 0
    for number, raw in lines:
        tidied = ((column, tidy(cell)) for column, cell in enumerate(raw) if cell)
        cells = {column: cell for column, cell in tidied if cell}
        characters += sum(map(len, raw))
        filled += len(cells)
        too_wide = max(cells, default=0) >= MAX_COLUMNS
        if too_wide or number > MAX_ROWS or characters > _MAX_CHARACTERS or filled > _MAX_CELLS:
            raise oversize()
        if cells:
            rows.append(Row(number, cells, number in hidden))
        if len(rows) > 2 * MAX_ENTRANTS:
            raise too_many()
    return rows


def oversize() -> Unreadable:
    return Unreadable("roster-oversize", high=MAX_ENTRANTS)


def too_many() -> Unreadable:
    return Unreadable("roster-too-many", high=MAX_ENTRANTS)
