"""LibreOffice's workbooks, streamed through expat.

odfpy has no wheel, so no box could install it, and it holds a whole workbook in memory.
"""

from collections.abc import Mapping
from datetime import datetime
from xml.parsers import expat

from companion.common.errors import Unreadable
from companion.documents.spreadsheets.archive import open_archive, refuse_doctype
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

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0 "
    for name in ("office", "style", "table", "text")
)
_SHEET, _ROW, _CELL = (_TABLE + name for name in ("table", "table-row", "table-cell"))
_COVERED = _TABLE + "covered-table-cell"  # by a merged cell
_PARAGRAPH = _TEXT + "p"
_SPACES = {_TEXT + name for name in ("p", "s", "tab", "line-break")}
_ROWS_REPEATED, _COLUMNS_REPEATED = (f"{_TABLE}number-{s}-repeated" for s in ("rows", "columns"))
_MAX_DEPTH = 100
_PIECE_BYTES = 1024 * 1024

Attributes = Mapping[str, str]


def ods_sheets(data: bytes, kind: Kind) -> dict[str, list[Row]]:
    archive = open_archive(data, kind)
    if b"encryption-data" in archive.open("META-INF/manifest.xml").read(_PIECE_BYTES):
        raise Unreadable("roster-old-excel")
    content = _Content(kind)
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse_doctype
    parser.StartElementHandler = content.opened
    parser.EndElementHandler = content.closed
    parser.CharacterDataHandler = content.characters
    with archive.open("content.xml") as file:
        while piece := file.read(_PIECE_BYTES):
            parser.Parse(piece)
    parser.Parse(b"", True)
    return content.sheets


class _Content:
    """Gathers the sheets. A run of empty rows or cells is only counted, however long it is."""

    def __init__(self, kind: Kind) -> None:
        self.sheets: dict[str, list[Row]] = {}
        self._kind = kind
        self._elements = self._sheet_count = self._cell_count = 0
        self._open: list[tuple[str, Attributes]] = [("", {})]
        self._hidden_styles: set[str] = set()
        self._lines: list[Line] = []
        self._hidden: set[int] = set()
        self._cells: list[str] = []
        self._text: list[str] = []
        self._row = self._column = 0
        self._cell_depth = 0  # while one is open

    def opened(self, tag: str, attributes: Attributes) -> None:
        self._elements += 1
        if self._elements > self._kind.most_elements or len(self._open) > _MAX_DEPTH:
            raise Oversize
        self._open.append((tag, attributes))
        if self._cell_depth:
            if tag in _SPACES and self._text:
                self.characters(" ")
        elif tag in (_CELL, _COVERED):
            self._cell_depth, self._text = len(self._open), []
        elif tag == _STYLE + "table-properties" and attributes.get(_TABLE + "display") == "false":
            self._hidden_styles.add(self._open[-2][1][_STYLE + "name"])

    def characters(self, text: str) -> None:
        # A comment or a drawing has paragraphs too, one level further in.
        depth = self._cell_depth
        if 0 < depth < len(self._open) and self._open[depth][0] == _PARAGRAPH:
            self._text.append(text)

    def closed(self, _: str) -> None:
        tag, attributes = self._open.pop()
        if self._cell_depth:
            if len(self._open) < self._cell_depth:
                self._cell_depth = 0
                text = _value(attributes, "".join(self._text)) if tag == _CELL else ""
                self._end_cell(text, _repeats(attributes, _COLUMNS_REPEATED))
        elif tag == _ROW:
            self._end_row(attributes)
        elif tag == _SHEET:
            self._end_sheet(attributes)

    def _end_cell(self, text: str, repeats: int) -> None:
        if text:
            if self._column + repeats > self._kind.most_columns:
                raise Oversize
            self._cells += [""] * (self._column - len(self._cells)) + [text] * repeats
        self._column += repeats

    def _end_row(self, attributes: Attributes) -> None:
        repeats = _repeats(attributes, _ROWS_REPEATED)
        if self._cells:
            self._cell_count += repeats * len(self._cells)
            if self._row + repeats > MAX_ROWS or self._cell_count > MAX_CELLS:
                raise Oversize
            numbers = range(self._row + 1, self._row + repeats + 1)
            self._lines += [(number, self._cells) for number in numbers]
            if attributes.get(_TABLE + "visibility") in ("collapse", "filter"):
                self._hidden.update(numbers)
        self._row += repeats
        self._cells, self._column = [], 0

    def _end_sheet(self, attributes: Attributes) -> None:
        self._sheet_count += 1
        if self._sheet_count > MAX_SHEETS:
            raise Oversize
        is_sheet = self._open[-1][0] == _OFFICE + "spreadsheet"  # and not a link's copy of one
        if is_sheet and attributes.get(_TABLE + "style-name") not in self._hidden_styles:
            title = attributes.get(_TABLE + "name") or str(self._sheet_count)
            self.sheets[title] = filled_rows(self._lines, self._kind, self._hidden)
        self._lines, self._hidden, self._row = [], set(), 0


def _repeats(attributes: Attributes, name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


def _value(attributes: Attributes, shown: str) -> str:
    """What the cell holds, however it is shown."""
    if shown.startswith(("#", "Err:")):  # a formula that failed may hold a zero
        return shown
    match attributes.get(_OFFICE + "value-type"):
        case "float" | "currency" | "percentage":
            return cell_text(float(attributes[_OFFICE + "value"]))
        case "date":
            return cell_text(datetime.fromisoformat(attributes[_OFFICE + "date-value"]))
        case "boolean":
            return cell_text(attributes[_OFFICE + "boolean-value"] == "true")
    return shown or attributes.get(_OFFICE + "string-value", "")
