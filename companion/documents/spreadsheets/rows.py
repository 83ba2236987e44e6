"""The rows that every format is read into, and the bounds on what they can cost."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.names import tidy

MAX_SHEETS = 50
MAX_ROWS = 100_000  # blank ones too, as far as the last that is filled
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000  # of a workbook, blank ones too
_CHARACTERS_A_CELL = 8

Line = tuple[int, Sequence[str]]  # a row's number, and all its cells


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: dict[int, str]  # the filled ones, by column
    is_hidden: bool = False  # by a spreadsheet's filter, a folded group, or by hand
    is_title: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


class Number(str):
    """A cell that a workbook holds as a number, so the point of its `1.125` is a decimal one."""

    __slots__ = ()


class Kind(NamedTuple):
    """What the reader must know of a roster, or of a sheet of results."""

    are_headings: Callable[[Iterable[str]], bool]
    too_many: Callable[[], Unreadable]
    oversize: Callable[[], Unreadable]
    most_rows: int  # of one sheet, that are filled
    most_cells: int  # likewise
    most_unpacked_bytes: int
    most_elements: int  # of XML
    most_columns: int = MAX_COLUMNS


class Oversize(Exception):
    """The file would cost too much. Each kind of sheet has its own words for that."""


def filled_rows(lines: Iterable[Line], kind: Kind, hidden: Container[int] = ()) -> list[Row]:
    rows: list[Row] = []
    characters = filled = 0
    tidied = lru_cache(maxsize=4096, typed=True)(_tidied)  # what recurs is then held once
    for number, raw in lines:
        cells = {column: text for column, cell in enumerate(raw) if cell and (text := tidied(cell))}
        characters += sum(map(len, raw))
        filled += len(cells)
        if (
            max(cells, default=0) >= kind.most_columns
            or number > MAX_ROWS
            or characters > _CHARACTERS_A_CELL * kind.most_cells
            or filled > kind.most_cells
        ):
            raise Oversize
        if cells:
            rows.append(Row(number, cells, number in hidden))
        if len(rows) > kind.most_rows:
            raise kind.too_many()
    return rows


def cell_text(value: object) -> str:
    """A workbook's value, whatever the format. A date comes out as in ISO 8601."""
    if type(value) is float and value.is_integer() and abs(value) < 1e15:
        return Number(int(value))
    if type(value) in (int, float):
        return Number(value)
    return "" if value is None else str(value)


def _tidied(cell: str) -> str:
    return cell if isinstance(cell, Number) else tidy(cell)
