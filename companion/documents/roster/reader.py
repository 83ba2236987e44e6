"""A tournament's entrants, from pasted text, CSV or xlsx."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt
from companion.documents.roster.choice import column_choices, read_chosen
from companion.documents.roster.columns import heading_index
from companion.documents.roster.people import People, read_people
from companion.documents.roster.rows import Row
from companion.documents.roster.text import resplit, text_rows
from companion.documents.roster.vocabulary import folded
from companion.documents.roster.xlsx import xlsx_sheets

MAX_ROSTER_BYTES = 4 * 1024 * 1024
# The refusals that choosing a column answers.
_UNCLEAR_COLUMNS = ("several-columns", "empty-column", "no-heading", "no-name-column")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", re.S)


class Roster(NamedTuple):
    names: list[str]
    columns: list[str]  # the headings of those that were read
    skipped: list[tuple[int, str]]  # each row's number, and an excerpt
    duplicates: list[list[str]]


def read_roster(data: bytes, sheet: str | None = None, columns: Sequence[str] = ()) -> Roster:
    """The names in file order, with what the host should look at before using them."""
    sheets = open_sheets(data)
    people = people_in(sheets[choose_sheet(sheets, sheet)], columns)
    if people.faults:
        raise people.faults[0][1]
    excerpts = [(row.number, excerpt(row.text)) for row in people.skipped]
    return Roster(people.names, people.headings, excerpts, duplicates(people.names))


def open_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet, by its title. Text is one sheet with no title."""
    if len(data) > MAX_ROSTER_BYTES:
        raise Unreadable("roster-too-large", high=MAX_ROSTER_BYTES // 2**20)
    _refuse_other_formats(data)
    if data.startswith(b"PK\x03\x04"):
        return {title: resplit(rows) for title, rows in xlsx_sheets(data).items()} or {"": []}
    return {"": text_rows(data)}


def choose_sheet(sheets: dict[str, list[Row]], chosen: str | None) -> str:
    """The chosen one, or else the one that lists people. A heading outranks loose notes."""
    if chosen:
        alike = [title for title in sheets if folded(title).strip() == folded(chosen).strip()]
        if chosen in sheets or len(alike) == 1:
            return chosen if chosen in sheets else alike[0]
        if "" in sheets:
            raise Unreadable("roster-no-sheets")
        listed = ", ".join(map(excerpt, sheets))
        raise Unreadable("roster-no-such-sheet", text=excerpt(chosen), choices=listed)
    titles = [title for title, rows in sheets.items() if _is_headed(rows)]
    if not titles and len(sheets) > 1:
        titles = [title for title, rows in sheets.items() if _lists_people(rows)]
    if len(titles := titles or list(sheets)) > 1:
        raise Unreadable("roster-several-sheets", text=", ".join(map(excerpt, titles)))
    return titles[0]


def people_in(rows: Sequence[Row], columns: Sequence[str]) -> People:
    try:
        people = read_chosen(rows, columns) if columns and rows else read_people(rows)
    except Unreadable as refusal:
        if refusal.code.removeprefix("roster-") in _UNCLEAR_COLUMNS:
            refusal.details["choices"] = column_choices(rows)
        raise
    if not (people.names or people.faults):
        raise Unreadable("roster-empty")
    return people


def duplicates(names: Sequence[str]) -> list[list[str]]:
    """Groups that differ only in case, accents, spacing, punctuation or which part comes first."""
    groups = defaultdict(list)
    group_of: dict[str, int] = {}
    for index, name in enumerate(names):
        words = re.findall(r"\w+", folded(name)) or [name]
        if all(map(str.isalpha, words)):
            spellings = ["".join(words[n:] + words[:n]) for n in range(min(len(words), 8))]
        else:
            spellings = [" ".join(sorted(words))]  # or `A1 11` would be `A11 1`
        group = next((group_of[s] for s in spellings if s in group_of), index)
        group_of |= dict.fromkeys(spellings, group)
        groups[group].append(name)
    return [group for group in groups.values() if len(group) > 1]


def _refuse_other_formats(data: bytes) -> None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("roster-old-excel")
    if data.startswith(b"%PDF"):
        raise Unreadable("roster-pdf")
    if data.startswith(b"{\\rtf"):
        raise Unreadable("roster-other-document")
    if _PICTURE.match(data):
        raise Unreadable("roster-picture")


def _is_headed(rows: Sequence[Row]) -> bool:
    return heading_index(rows) not in (None, len(rows) - 1)


def _lists_people(rows: Sequence[Row]) -> bool:
    with suppress(Unreadable):
        return len(read_people(rows).names) > 1
    return len(rows) > 1
