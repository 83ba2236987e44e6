"""Writes tables as an .xlsx, in which each value keeps its type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from math import ceil
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

# A Decimal is shown with as many decimals as it has.
Value = str | int | Decimal | date | None

MAX_COLUMNS = 16_384  # Excel's
_FIRST_DATE = date(1900, 3, 1)  # that all spreadsheets agree on
_DATE = "mm-dd-yy"  # the built-in format, which each computer shows in its own order
_DATE_WIDTH = 10
_WIDEST = 50
_MARGIN = 5  # in characters
_AS_TEXT = Alignment(horizontal="left", indent=1)
_AS_FIGURE = Alignment(horizontal="center")
_AS_MONEY = Alignment(horizontal="right")
_LINE_POINTS = 15
_MOST_FROZEN_NOTES = 4  # more would leave a laptop's screen no room for the table
_MOST_PRINTED_ACROSS = 20
# What XML cannot hold, and a name that looks like the escape for it.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{1,4}_)")


@dataclass(frozen=True)
class Sheet:
    title: str
    headings: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    notes: Sequence[str] = ()  # above the headings
    frozen_columns: int = 0


def write_sheets(target: BinaryIO, sheets: Sequence[Sheet]) -> None:
    book = Workbook(write_only=True)
    book.properties.creator = "Cuccù"
    for sheet in sheets:
        _fill(book.create_sheet(sheet.title), sheet)
    book.save(target)


def _fill(page: Any, sheet: Sheet) -> None:
    widths = _widths(sheet)
    _lay_out(page, sheet, widths)
    across = widths[:10]  # which any screen shows
    for number, note in enumerate(sheet.notes, 1):
        page.merged_cells.add(f"A{number}:{get_column_letter(len(across))}{number}")
        # No spreadsheet fits a row to a merged cell.
        page.row_dimensions[number].height = _LINE_POINTS * ceil(len(note) / sum(across)) + 3
        cell = _cell(page, note)
        cell.font = Font(name="Calibri", size=11, italic=True)
        cell.alignment = Alignment(wrap_text=True, vertical="top")
        page.append([cell])
    page.append([_heading(page, sheet, column) for column in range(len(widths))])

    # Styling a cell costs more than writing it, and most values recur.
    @lru_cache(maxsize=8192)
    def styled(value: Value, _as_written: str) -> Cell:
        return _cell(page, value)

    for row in sheet.rows:
        page.append([None if one in (None, "") else styled(one, repr(one)) for one in row])


def _lay_out(page: Any, sheet: Sheet, widths: Sequence[int]) -> None:
    for column, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(column)].width = width
    top = len(sheet.notes) + 1
    if len(sheet.notes) <= _MOST_FROZEN_NOTES:
        page.freeze_panes = f"{get_column_letter(sheet.frozen_columns + 1)}{top + 1}"
    page.auto_filter.ref = f"A{top}:{get_column_letter(len(widths))}{top + len(sheet.rows)}"
    page.print_title_rows = f"{top}:{top}"
    page.page_setup.orientation = "landscape"
    if len(widths) <= _MOST_PRINTED_ACROSS:
        page.sheet_properties.pageSetUpPr.fitToPage = True
        page.page_setup.fitToHeight = 0
    elif sheet.frozen_columns:
        page.print_title_cols = f"A:{get_column_letter(sheet.frozen_columns)}"


def _widths(sheet: Sheet) -> list[int]:
    def width(value: Value) -> int:
        if isinstance(value, date):
            return _DATE_WIDTH
        return len(f"{value:,}" if isinstance(value, Decimal) else str(value or ""))

    columns = zip(sheet.headings, *sheet.rows, strict=True)
    return [min(max(map(width, set(column))) + _MARGIN, _WIDEST) for column in columns]


def _heading(page: Any, sheet: Sheet, column: int) -> Cell:
    cell = _cell(page, sheet.headings[column])
    cell.font = Font(name="Calibri", size=11, bold=True)
    cell.fill = PatternFill("solid", fgColor="FFEFE6D2")
    is_text = any(isinstance(row[column], str) for row in sheet.rows)
    cell.alignment = _AS_TEXT if is_text else _AS_FIGURE
    return cell


def _cell(page: Any, value: Value) -> Cell:
    cell = WriteOnlyCell(page)
    cell.alignment = _AS_FIGURE
    if isinstance(value, int):
        cell.value = value
    elif isinstance(value, Decimal):
        figures = f"#,##0.{'0' * -int(value.as_tuple().exponent)}".rstrip(".")
        cell.value, cell.number_format = value, f"{figures}_W;[Red]-{figures}_W"
        cell.alignment = _AS_MONEY  # `_W` leaves the room of a letter after it
    elif isinstance(value, date) and value >= _FIRST_DATE:
        cell.value, cell.number_format = value, _DATE
    else:
        cell.value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
        # openpyxl takes `=1+1` for a formula. The format keeps it text when it is edited, too.
        cell.data_type, cell.number_format = "s", "@"
        cell.alignment = _AS_TEXT
    return cell
