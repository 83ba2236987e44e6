"""An xlsx workbook into rows, sheet by sheet."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from xml.parsers import expat

from companion.common.errors import Unreadable
from companion.documents.roster.rows import MAX_ROWS, Row, filled_rows, oversize

MAX_UNPACKED_BYTES = 32 * 1024 * 1024
_MAX_PARTS = 500
_MAX_SHEETS = 50
_MAX_CELLS = 5_000_000  # blank ones too
_MAX_ELEMENTS = 1_500_000
_MAX_KEPT_ELEMENTS = 100_000
_STREAMED = ("row", "si")  # openpyxl lets go of what these hold, and keeps all else in memory
_UNCOMPUTED = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def xlsx_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by title."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Unreadable:
        raise
    except MemoryError:
        raise oversize() from None
    except Exception:  # zipfile and openpyxl meet damage with errors of every kind
        raise Unreadable("roster-damaged") from None


def _sheets(data: bytes) -> dict[str, list[Row]]:
    census, uncomputed, hidden = _Census(), False, {}
    for path, part in _xml_parts(data):
        hidden[path] = census.take(part)
        uncomputed = uncomputed or bool(_UNCOMPUTED.search(part))

    from openpyxl.reader.excel import ExcelReader

    # A formula with no stored result would read as a blank, and its person would vanish.
    reader = ExcelReader(
        io.BytesIO(data), read_only=True, data_only=not uncomputed, keep_links=False
    )
    reader.read()
    book, paths = (
        reader.wb,
        {sheet.name: part.target for sheet, part in reader.parser.find_sheets()},
    )
    if len(book.worksheets) > _MAX_SHEETS:
        raise oversize()
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones can be wrong
            lines = census.lines(sheet.iter_rows(values_only=True))
            sheets[sheet.title] = filled_rows(lines, hidden.get(paths[sheet.title], ()))
    return {title: rows for title, rows in sheets.items() if rows}


def _xml_parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable("roster-other-document")
        if len(parts) > _MAX_PARTS or sum(p.file_size for p in parts) > MAX_UNPACKED_BYTES:
            raise oversize()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Unreadable("roster-damaged")
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # a bare read() trusts the stated size
            if part.filename.endswith((".xml", ".rels")):
                yield part.filename, content


class _Census:
    """Counts what a workbook would cost, before and while openpyxl reads it."""

    def __init__(self) -> None:
        self._elements = self._kept = self._held = self._cells = self._streaming = self._row = 0
        self._hidden: set[int] = set()

    def take(self, xml: bytes) -> set[int]:
        """Gives the part's hidden rows, of which openpyxl says nothing when it streams a sheet."""
        self._row, self._hidden = 0, set()
        self._elements += xml.count(b"<") - xml.count(b"</")
        if self._elements > _MAX_ELEMENTS:
            raise oversize()
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._opened
        parser.EndElementHandler = self._closed
        parser.Parse(xml, True)
        return self._hidden

    def lines(self, values: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        for number, row in enumerate(values, 1):
            self._cells += len(row)
            if self._cells > _MAX_CELLS or number > MAX_ROWS:
                raise oversize()
            yield number, ["" if value is None else _unescaped(str(value)) for value in row]

    def _doctype(self, *_: object) -> None:
        raise Unreadable("roster-damaged")  # no spreadsheet writes one, and entities live in it

    def _opened(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "row":
            self._row = int(float(attributes.get("r", self._row + 1)))
            if attributes.get("hidden") in ("1", "true") or float(attributes.get("ht") or 1) == 0:
                self._hidden.add(self._row)
        if self._streaming:
            self._held += 1
        elif tag not in _STREAMED:
            self._kept += 1
        if self._streaming or tag in _STREAMED:
            self._streaming += 1
        if self._kept + self._held > _MAX_KEPT_ELEMENTS:
            raise oversize()

    def _closed(self, _: str) -> None:
        if self._streaming:
            self._streaming -= 1
        if not self._streaming:
            self._held = 0


def _unescaped(text: str) -> str:
    return text.replace("_x000D_", " ")  # how Excel stores a carriage return
