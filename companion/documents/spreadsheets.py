"""The one reader of spreadsheets: pasted text, CSV, TSV or xlsx, into sheets of numbered rows.

It bounds what a file can cost, and leaves what the rows mean to its caller.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from xml.parsers import expat

from companion.common.errors import Unreadable
from companion.common.names import QUOTED, split_line, tidy, unquoted
from companion.common.text import decode, excerpt
from companion.documents.vocabulary import could_be_name, heads_names, is_remark

MAX_ENTRANTS = 10_000
_MAX_ROWS = 100_000  # blank ones too
_MAX_COLUMNS = 200
_MAX_CHARACTERS = 8_000_000
_MAX_FILLED_CELLS = 1_000_000
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", re.S)

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 60
_MAX_SEPARATORS = 1_000_000
_STAMP = r"\d[\d/.:, ]{8,22}(?:\s?[ap]\.?m\.?)?[\d/., ]{0,12}"
_CHAT_LINE = re.compile(rf"\u200e?(?:\[{_STAMP}\]|{_STAMP} -) [^:]{{1,80}}: ", re.IGNORECASE)

_MAX_UNPACKED_BYTES = 32 * 1024 * 1024
_MAX_PARTS = 500
_MAX_SHEETS = 50
_MAX_CELLS = 5_000_000  # blank ones too
_MAX_ELEMENTS = 1_500_000
_MAX_KEPT_ELEMENTS = 100_000
_STREAMED = ("row", "si")  # openpyxl lets go of what these hold, and keeps all else in memory
_UNCOMPUTED = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: dict[int, str]  # the filled ones, by column
    is_hidden: bool = False  # by a spreadsheet's filter, a folded group, or by hand
    is_title: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each sheet, by its title. Text is one sheet with no title."""
    if data.startswith(b"PK\x03\x04"):
        return {title: _resplit(rows) for title, rows in _xlsx_sheets(data).items()} or {"": []}
    _refuse_other_formats(data)
    return {"": _text_rows(data)}


def too_many() -> Unreadable:
    return Unreadable("roster-too-many", high=MAX_ENTRANTS)


def _oversize() -> Unreadable:
    return Unreadable("roster-oversize", high=MAX_ENTRANTS)


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("roster-old-excel")
    if data.startswith(b"%PDF"):
        raise Unreadable("roster-pdf")
    if data.startswith(b"{\\rtf"):
        raise Unreadable("roster-other-document")
    if _PICTURE.match(data):
        raise Unreadable("roster-picture")


def _filled_rows(
    lines: Iterable[tuple[int, Sequence[str]]], hidden: Container[int] = ()
) -> list[Row]:
    rows: list[Row] = []
    characters = filled = 0
    for number, raw in lines:
        tidied = ((column, tidy(cell)) for column, cell in enumerate(raw) if cell)
        cells = {column: cell for column, cell in tidied if cell}
        characters += sum(map(len, raw))
        filled += len(cells)
        too_wide = max(cells, default=0) >= _MAX_COLUMNS
        if (
            too_wide
            or number > _MAX_ROWS
            or characters > _MAX_CHARACTERS
            or filled > _MAX_FILLED_CELLS
        ):
            raise _oversize()
        if cells:
            rows.append(Row(number, cells, number in hidden))
        if len(rows) > 2 * MAX_ENTRANTS:
            raise too_many()
    return rows


# Text


def _text_rows(data: bytes) -> list[Row]:
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_ROWS:
        raise _oversize()
    text = _decoded(data)
    lines = re.split("[\n\v\f\u2028\u2029]", text, maxsplit=_MAX_ROWS + 1)
    if declared := re.fullmatch(r'"?sep=([^\w"])"?[;,\t ]*', lines[0], re.IGNORECASE):
        lines[0] = ""
        return _filled_rows(_records(lines, declared[1]))
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    if sum(bool(_CHAT_LINE.match(line)) for line in sample) > (len(sample) > 1):
        raise Unreadable("roster-chat")
    if separator := _headed_separator(sample):
        return _filled_rows(_records(lines, separator))
    if rows := _names_on_one_line(lines):
        return rows
    if separator := _unheaded_separator(sample):
        return _filled_rows(_records(lines, separator))
    return _filled_rows((n, [_unquoted(line, n)]) for n, line in enumerate(lines, 1))


def _resplit(rows: list[Row]) -> list[Row]:
    """A CSV that a spreadsheet opened with the wrong separator lies whole in one column."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    if not (separator := _headed_separator([row.text for row in rows[:_SAMPLE_LINES]])):
        return rows
    hidden = {row.number for row in rows if row.is_hidden}
    return _filled_rows(((row.number, _split(row.text, separator)) for row in rows), hidden)


def _headed_separator(sample: Sequence[str]) -> str | None:
    """The separator that brings a heading of names to light, in the most columns."""
    widths = {
        separator: len(cells)
        for line in reversed(sample)
        for separator in _SEPARATORS
        if len(cells := _split(line, separator)) > 1 and any(heads_names(tidy(c)) for c in cells)
    }
    return max(widths, key=widths.__getitem__, default=None)


def _decoded(data: bytes) -> str:
    text = decode(data, "mac-roman")  # as Excel saves on a Mac
    text = text.rstrip("\0\x1a")  # how old programs pad and end a file
    if re.match(r'\s*(<[?!\w]|[\[{]\s*["{\[])', text):
        raise Unreadable("roster-unknown-format")
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise Unreadable("roster-not-text", row=text.count("\n", 0, control.start()) + 1)
    return text


def _split(line: str, separator: str) -> list[str]:
    start = line[: 50 * _MAX_COLUMNS]
    return next(csv.reader([start], delimiter=separator, skipinitialspace=True), [])


def _unheaded_separator(sample: Sequence[str]) -> str | None:
    lines = [line[: 50 * _MAX_COLUMNS] for line in sample]
    bare = [QUOTED.sub("q", line).strip(" ") for line in lines if not is_remark(tidy(line))]
    for separator in "\t;|":
        if 2 * sum(separator in line for line in bare) > len(bare):
            return separator
    if any(heads_names(tidy(line)) and not is_remark(tidy(line)) for line in lines):
        return None  # one heading, so one column
    # People write `Rossi, Mario`; programs leave the space out, and add numbers.
    tabular = sum(
        bool(re.search(r",(?! )", line))
        or ("," in line and not all(could_be_name(tidy(cell)) for cell in line.split(",")))
        for line in bare
    )
    return "," if 2 * tabular > len(bare) else None


def _names_on_one_line(lines: Sequence[str]) -> list[Row]:
    """`Anna, Bruno e Carla`, perhaps under a title."""
    filled = list(islice(((n, line) for n, line in enumerate(lines, 1) if line.strip()), 4))
    if not 0 < len(filled) < 4:
        return []
    *titles, (number, line) = filled
    if not all(is_remark(tidy(title)) for _, title in titles):
        return []
    label, colon, rest = line.partition(":")
    if colon and is_remark(tidy(label)):
        titles, line = [*titles, (number, label + colon)], rest
    line = line.strip()
    if line.count(",") + line.count(";") + line.count("\t") > 2 * MAX_ENTRANTS:
        raise too_many()
    names = split_line(line)
    if len(names) < 2 or not all(could_be_name(tidy(name)) for name in names):
        return []
    entries = [*titles, *((number, name) for name in names)]
    return _filled_rows((n, [text]) for n, text in entries)


def _unquoted(line: str, number: int) -> str:
    line = tidy(line).rstrip(",; ")
    if line.startswith('"') and line.count('"') % 2:
        raise Unreadable("roster-quotes", row=number, text=excerpt(line))
    return unquoted(line)


def _records(lines: Sequence[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    counts = [line.count(separator) for line in lines]
    if max(counts) > 100 * _MAX_COLUMNS or sum(counts) > _MAX_SEPARATORS:
        raise _oversize()
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = headed_width = 0
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):
                _check_quotes(lines[start : reader.line_num], cells, separator)
            seeking = not headed_width and start < _SAMPLE_LINES and len(cells) > 1
            if seeking and any(heads_names(tidy(cell)) for cell in cells if cell):
                headed_width = len(cells)
            # A comma inside a name pushes the rest of its row along.
            extra = cells[headed_width:] if headed_width else []
            overflows = any(map(str.strip, extra)) or (extra and _has_prose_comma(lines[start]))
            if separator == "," and overflows and not is_remark(tidy(cells[0])):
                raise Unreadable("roster-extra-cells", row=start + 1, text=excerpt(lines[start]))
            yield start + 1, cells
            start = reader.line_num
    except csv.Error:
        raise Unreadable("roster-quotes", row=start + 1, text=excerpt(lines[start])) from None


def _has_prose_comma(line: str) -> bool:
    return bool(re.search(r", \w", QUOTED.sub("", line)))


def _check_quotes(lines: Sequence[str], cells: Sequence[str], separator: str) -> None:
    """A cell may span lines, but a stray quotation mark must not swallow the people below it."""
    next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    if any(cell.count(separator) >= max(len(cells) - 1, 1) for cell in cells if "\n" in cell):
        raise csv.Error


# Workbooks


def _xlsx_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by title."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _read_workbook(data)
    except Unreadable:
        raise
    except MemoryError:
        raise _oversize() from None
    except Exception:  # zipfile and openpyxl meet damage with errors of every kind
        raise Unreadable("roster-damaged") from None


def _read_workbook(data: bytes) -> dict[str, list[Row]]:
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
    book = reader.wb
    paths = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    if len(book.worksheets) > _MAX_SHEETS:
        raise _oversize()
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # the stated ones can be wrong
            lines = census.lines(sheet.iter_rows(values_only=True))
            sheets[sheet.title] = _filled_rows(lines, hidden.get(paths[sheet.title], ()))
    return {title: rows for title, rows in sheets.items() if rows}


def _xml_parts(data: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in archive.namelist():
            raise Unreadable("roster-other-document")
        if len(parts) > _MAX_PARTS or sum(p.file_size for p in parts) > _MAX_UNPACKED_BYTES:
            raise _oversize()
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
            raise _oversize()
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._opened
        parser.EndElementHandler = self._closed
        parser.Parse(xml, True)
        return self._hidden

    def lines(self, values: Iterable[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        for number, row in enumerate(values, 1):
            self._cells += len(row)
            if self._cells > _MAX_CELLS or number > _MAX_ROWS:
                raise _oversize()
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
            raise _oversize()

    def _closed(self, _: str) -> None:
        if self._streaming:
            self._streaming -= 1
        if not self._streaming:
            self._held = 0


def _unescaped(text: str) -> str:
    return text.replace("_x000D_", " ")  # how Excel stores a carriage return
