"""Excel's workbooks from before 2007, through xlrd."""

import io
from collections.abc import Iterator

import xlrd
from xlrd.compdoc import CompDoc, CompDocError
from xlrd.sheet import Sheet

from companion.common.errors import Unreadable
from companion.documents.spreadsheets.rows import (
    MAX_CELLS,
    MAX_SHEETS,
    Kind,
    Line,
    Oversize,
    Row,
    cell_text,
    filled_rows,
)

_LAST_DAY = 2_950_000  # in the year 9976: a phone number may be dressed as a date


def xls_sheets(data: bytes, kind: Kind) -> dict[str, list[Row]]:
    try:
        _refuse_a_loop(CompDoc(data, logfile=io.StringIO()))
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),  # or it warns on standard output, which carries the answer
            formatting_info=True,  # which says what is hidden
            on_demand=True,
            ragged_rows=True,
        )
    except (xlrd.XLRDError, CompDocError):  # Word's files and locked ones begin alike
        raise Unreadable("roster-old-excel") from None
    if book.nsheets > MAX_SHEETS:
        raise Oversize
    sheets, cells = {}, 0
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        cells += sum(map(sheet.row_len, range(sheet.nrows)))
        if cells > MAX_CELLS:
            raise Oversize
        if not sheet.visibility:
            hidden = {at + 1 for at, row in sheet.rowinfo_map.items() if row.hidden}
            sheets[sheet.name] = filled_rows(_lines(sheet, book.datemode), kind, hidden)
        book.unload_sheet(index)
    return sheets


def _refuse_a_loop(file: CompDoc) -> None:
    """xlrd follows a small workbook's chain of sectors for ever, if damage has closed it."""
    seen = set()
    for entry in file.dirlist:
        if entry.name.lower() in ("workbook", "book") and entry.tot_size < file.min_size_std_stream:
            sector = entry.first_SID
            while sector >= 0:
                if sector in seen:
                    raise Unreadable("roster-damaged")
                seen.add(sector)
                sector = file.SSAT[sector]


def _lines(sheet: Sheet, datemode: int) -> Iterator[Line]:
    for at in range(sheet.nrows):
        cells = zip(sheet.row_types(at), sheet.row_values(at), strict=True)
        yield at + 1, [_text(cell_type, value, datemode) for cell_type, value in cells]


def _text(cell_type: int, value: str | float, datemode: int) -> str:
    if isinstance(value, str):
        return value
    if cell_type == xlrd.XL_CELL_BOOLEAN:
        return cell_text(bool(value))
    if cell_type == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[int(value)])
    if cell_type == xlrd.XL_CELL_DATE and 0 <= value < _LAST_DAY:
        moment = xlrd.xldate_as_datetime(value, datemode)
        return cell_text(moment if value >= 1 else moment.time())
    return cell_text(value)
