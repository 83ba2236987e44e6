"""CSV for an Italian Excel: UTF-8 with its mark, semicolons and decimal commas."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

Cell = str | int | Decimal | None

_MONTHS = "gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic|jan|may|jun|jul|aug|sep|oct|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"(?is)[\W\d].*|true|false|vero|falso|({_MONTHS})[ ./-]*\d+")


class Plain(str):
    """Text of our own, such as a date, that a spreadsheet is welcome to interpret."""


def euros(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=";").writerow(map(_written, row))
        yield line.getvalue()


def _written(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return str(cell).replace(".", ",")
    return f"'{cell}" if type(cell) is str and _NOT_TEXT.fullmatch(cell) else cell
