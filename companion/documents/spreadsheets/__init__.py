"""The one reader of spreadsheets: pasted text, CSV, TSV or a workbook, into sheets of rows.

It bounds what a file can cost, and leaves what the rows mean to its caller. Its refusals' codes
begin with `roster`, and their words serve for results too.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Callable

from companion.common.errors import Unreadable
from companion.documents.spreadsheets.ods import ods_sheets
from companion.documents.spreadsheets.rows import Kind, Number, Oversize, Row
from companion.documents.spreadsheets.text import resplit, text_rows
from companion.documents.vocabulary import heads_names

__all__ = ["MAX_ENTRANTS", "Kind", "Number", "Row", "read_sheets", "too_many"]

MAX_ENTRANTS = 10_000
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", re.S)


def too_many() -> Unreadable:
    return Unreadable("roster-too-many", high=MAX_ENTRANTS)


_ROSTER = Kind(
    are_headings=lambda cells: any(map(heads_names, cells)),
    too_many=too_many,
    oversize=lambda: Unreadable("roster-oversize", high=MAX_ENTRANTS),
    most_rows=2 * MAX_ENTRANTS,
    most_cells=1_000_000,
    most_unpacked_bytes=32 * 1024 * 1024,
    most_elements=1_500_000,
)


def read_sheets(data: bytes, kind: Kind = _ROSTER) -> dict[str, list[Row]]:
    """The filled rows of each visible sheet, by its title. Text is one sheet with no title."""
    try:
        if not data.startswith((_ZIP, _OLD_OFFICE)):
            _refuse_other_formats(data)
            return {"": text_rows(data, kind)}
        sheets = _workbook_sheets(data, kind)
        return {title: resplit(rows, kind) for title, rows in sheets.items() if rows} or {"": []}
    except (Oversize, MemoryError):
        raise kind.oversize() from None


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"%PDF"):
        raise Unreadable("roster-pdf")
    if data.startswith(b"{\\rtf"):
        raise Unreadable("roster-other-document")
    if _PICTURE.match(data):
        raise Unreadable("roster-picture")


def _workbook_sheets(data: bytes, kind: Kind) -> dict[str, list[Row]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _reader_of(data)(data, kind)
    except (Unreadable, Oversize, MemoryError):
        raise
    except Exception:  # the libraries meet damage with errors of every kind
        raise Unreadable("roster-damaged") from None


def _reader_of(data: bytes) -> Callable[[bytes, Kind], dict[str, list[Row]]]:
    """Each format's library is loaded only for a file that needs it."""
    if data.startswith(_OLD_OFFICE):
        from companion.documents.spreadsheets.xls import xls_sheets

        return xls_sheets
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.namelist()
    if "mimetype" in parts and archive.open("mimetype").read(len(_ODS)) == _ODS:
        return ods_sheets
    if "xl/workbook.xml" in parts:
        from companion.documents.spreadsheets.xlsx import xlsx_sheets

        return xlsx_sheets
    raise Unreadable("roster-other-document")
