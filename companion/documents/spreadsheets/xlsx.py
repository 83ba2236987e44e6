"""Excel's workbooks since 2007, through openpyxl."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader

from companion.documents.spreadsheets.archive import open_archive, refuse_doctype, xml_parts
from companion.documents.spreadsheets.rows import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_SHEETS,
    Kind,
    Line,
    Oversize,
    Row,
    cell_text,
    filled_rows,
)

_MAX_KEPT_ELEMENTS = 100_000
_STREAMED = ("row", "si")  # openpyxl lets go of what these hold, and keeps all else in memory
_CONTENTS = ("v", "is", "f")  # of a cell
_ESCAPE = re.compile(r"_x(000D|005F|FFF[EF])_")
_UNCOMPUTED = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class _Extent(NamedTuple):
    """What openpyxl does not say of a sheet that it streams."""

    hidden: set[int]
    last_filled: int


def xlsx_sheets(data: bytes, kind: Kind) -> dict[str, list[Row]]:
    census, uncomputed, extents = _Census(kind), False, {}
    for path, part in xml_parts(open_archive(data, kind)):
        extents[path] = census.take(part)
        uncomputed = uncomputed or bool(_UNCOMPUTED.search(part))

    # A formula with no stored result would read as a blank, and its person would vanish.
    reader = ExcelReader(
        io.BytesIO(data), read_only=True, data_only=not uncomputed, keep_links=False
    )
    reader.read()
    book = reader.wb
    paths = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    if len(book.worksheets) > MAX_SHEETS:
        raise Oversize
    sheets = {}
    for sheet in book.worksheets:
        hidden, last_filled = extents.get(paths[sheet.title], (set(), MAX_ROWS + 1))
        if sheet.sheet_state == "visible" and last_filled:
            sheet.reset_dimensions()  # the stated ones can be wrong
            lines = census.lines(sheet.iter_rows(values_only=True), last_filled)
            sheets[sheet.title] = filled_rows(lines, kind, hidden)
    return sheets


class _Census:
    """Counts what a workbook would cost, before and while openpyxl reads it."""

    def __init__(self, kind: Kind) -> None:
        self._most_elements = kind.most_elements
        self._elements = self._kept = self._held = self._cells = self._streaming = 0
        self._row = self._last_filled = 0
        self._hidden: set[int] = set()

    def take(self, xml: bytes) -> _Extent:
        self._row, self._last_filled, self._hidden = 0, 0, set()
        self._elements += xml.count(b"<") - xml.count(b"</")
        if self._elements > self._most_elements:
            raise Oversize
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = refuse_doctype
        parser.StartElementHandler = self._opened
        parser.EndElementHandler = self._closed
        parser.Parse(xml, True)
        return _Extent(self._hidden, self._last_filled)

    def lines(self, values: Iterable[tuple[object, ...]], last_filled: int) -> Iterator[Line]:
        for number, row in zip(range(1, last_filled + 1), values, strict=False):
            self._cells += len(row)
            if self._cells > MAX_CELLS:
                raise Oversize
            yield number, [_unescaped(v) if type(v) is str else cell_text(v) for v in row]

    def _opened(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "row":
            self._row = int(float(attributes.get("r", self._row + 1)))
            if attributes.get("hidden") in ("1", "true") or float(attributes.get("ht") or 1) == 0:
                self._hidden.add(self._row)
        elif self._row > self._last_filled and tag in _CONTENTS:
            self._last_filled = self._row
        if self._streaming:
            self._held += 1
        elif tag not in _STREAMED:
            self._kept += 1
        if self._streaming or tag in _STREAMED:
            self._streaming += 1
        if self._kept + self._held > _MAX_KEPT_ELEMENTS:
            raise Oversize

    def _closed(self, _: str) -> None:
        if self._streaming:
            self._streaming -= 1
        if not self._streaming:
            self._held = 0


def _unescaped(text: str) -> str:
    """Excel stores a carriage return as `_x000D_`, and that text itself as `_x005F_x000D_`."""
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
