"""Pasted text, CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from companion.common.errors import Unreadable
from companion.common.names import QUOTED, split_line, tidy, unquoted
from companion.common.text import decode, excerpt
from companion.documents.spreadsheets.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    Kind,
    Oversize,
    Row,
    filled_rows,
)
from companion.documents.vocabulary import could_be_name, heads_names, is_remark

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 60
_STAMP = r"\d[\d/.:, ]{8,22}(?:\s?[ap]\.?m\.?)?[\d/., ]{0,12}"
_CHAT_LINE = re.compile(rf"\u200e?(?:\[{_STAMP}\]|{_STAMP} -) [^:]{{1,80}}: ", re.IGNORECASE)


def text_rows(data: bytes, kind: Kind) -> list[Row]:
    data = _without_empty_end(data)
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_ROWS:
        raise Oversize
    text = _decoded(data)
    lines = re.split("[\n\v\f\u2028\u2029]", text, maxsplit=MAX_ROWS + 1)
    if declared := re.fullmatch(r'"?sep=([^\w"])"?[;,\t ]*', lines[0], re.IGNORECASE):
        lines[0] = ""
        return filled_rows(_records(lines, declared[1], kind), kind)
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    if sum(bool(_CHAT_LINE.match(line)) for line in sample) > (len(sample) > 1):
        raise Unreadable("roster-chat")
    if separator := _headed_separator(sample, kind):
        return filled_rows(_records(lines, separator, kind), kind)
    if rows := _names_on_one_line(lines, kind):
        return rows
    if separator := _unheaded_separator(sample):
        return filled_rows(_records(lines, separator, kind), kind)
    return filled_rows(((n, [_unquoted(line, n)]) for n, line in enumerate(lines, 1)), kind)


def resplit(rows: list[Row], kind: Kind) -> list[Row]:
    """A CSV that a spreadsheet opened with the wrong separator lies whole in one column."""
    if any(len(row.cells) > 1 for row in rows):
        return rows
    if not (separator := _headed_separator([row.text for row in rows[:_SAMPLE_LINES]], kind)):
        return rows
    hidden = {row.number for row in rows if row.is_hidden}
    return filled_rows(((row.number, _split(row.text, separator)) for row in rows), kind, hidden)


def _without_empty_end(data: bytes) -> bytes:
    """A spreadsheet may save every empty row that it has, as a line of separators."""
    filled = data.rstrip(b"\r\n\t;, ")
    end = re.compile(rb"[\r\n]").search(data, len(filled))
    return data[: end.end()] if filled and end else data


def _headed_separator(sample: Sequence[str], kind: Kind) -> str | None:
    """The separator that brings the headings to light, in the most columns."""
    widths = {
        separator: len(cells)
        for line in reversed(sample)
        for separator in _SEPARATORS
        if len(cells := _split(line, separator)) > 1 and kind.are_headings(map(tidy, cells))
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
    start = line[: 50 * MAX_COLUMNS]
    return next(csv.reader([start], delimiter=separator, skipinitialspace=True), [])


def _unheaded_separator(sample: Sequence[str]) -> str | None:
    lines = [line[: 50 * MAX_COLUMNS] for line in sample]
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


def _names_on_one_line(lines: Sequence[str], kind: Kind) -> list[Row]:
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
    if line.count(",") + line.count(";") + line.count("\t") > kind.most_rows:
        raise kind.too_many()
    names = split_line(line)
    if len(names) < 2 or not all(could_be_name(tidy(name)) for name in names):
        return []
    entries = [*titles, *((number, name) for name in names)]
    return filled_rows(((n, [text]) for n, text in entries), kind)


def _unquoted(line: str, number: int) -> str:
    line = tidy(line).rstrip(",; ")
    if line.startswith('"') and line.count('"') % 2:
        raise Unreadable("roster-quotes", row=number, text=excerpt(line))
    return unquoted(line)


def _records(lines: Sequence[str], separator: str, kind: Kind) -> Iterator[tuple[int, list[str]]]:
    counts = [line.count(separator) for line in lines]
    if max(counts) > 100 * MAX_COLUMNS or sum(counts) > kind.most_cells:
        raise Oversize
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = headed_width = 0
    try:
        for cells in reader:
            if "\n" in "".join(cells):
                _check_quotes(lines[start : reader.line_num], cells, separator)
            seeking = not headed_width and start < _SAMPLE_LINES and len(cells) > 1
            if seeking and kind.are_headings(map(tidy, filter(None, cells))):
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
