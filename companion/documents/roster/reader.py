"""A tournament's entrants, from pasted text, CSV or xlsx."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.json_fields import JsonObject
from companion.common.text import excerpt
from companion.documents.roster.columns import heading_index
from companion.documents.roster.people import People, read_people
from companion.documents.roster.rows import Row
from companion.documents.roster.text import resplit, text_rows
from companion.documents.roster.vocabulary import folded
from companion.documents.roster.xlsx import xlsx_sheets

MAX_ROSTER_BYTES = 4 * 1024 * 1024
_MOST_SKIPPED = 20
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp", re.S)


class Roster(NamedTuple):
    names: list[str]
    columns: list[str]  # the headings of those that were read
    skipped: list[tuple[int, str]]  # each row's number, and an excerpt
    duplicates: list[list[str]]


def read_roster_as_json(data: bytes) -> JsonObject:
    """For the organiser's page, by way of the worker process."""
    roster = read_roster(data)
    return {
        "names": roster.names,
        "columns": roster.columns,
        "skipped": [{"row": row, "text": text} for row, text in roster.skipped],
        "duplicates": roster.duplicates,
    }


def read_roster(data: bytes) -> Roster:
    """The names in file order, with what the host should look at before using them."""
    if len(data) > MAX_ROSTER_BYTES:
        raise Unreadable("roster-too-large", high=MAX_ROSTER_BYTES // 2**20)
    _refuse_other_formats(data)
    if data.startswith(b"PK\x03\x04"):
        people = _from_workbook(xlsx_sheets(data))
    else:
        people = read_people(text_rows(data))
    skipped = people.skipped
    if len(skipped) > _MOST_SKIPPED:
        skipped = skipped[: _MOST_SKIPPED - 1] + skipped[-1:]  # the last shows how far it goes
    excerpts = [(row.number, excerpt(row.text)) for row in skipped]
    return Roster(people.names, people.headings, excerpts, duplicates(people.names))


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


def _from_workbook(workbook: dict[str, list[Row]]) -> People:
    """The one sheet that lists people. A sheet with a heading outranks loose notes."""
    sheets = {title: resplit(rows) for title, rows in workbook.items()}
    headed = {title: rows for title, rows in sheets.items() if _is_headed(rows)}
    if not headed and len(sheets) > 1:
        sheets = {title: rows for title, rows in sheets.items() if _lists_people(rows)} or sheets
    choices = headed or sheets
    if len(choices) > 1:
        raise Unreadable("roster-several-sheets", text=", ".join(map(excerpt, list(choices)[:6])))
    return read_people(next(iter(choices.values()), []))


def _is_headed(rows: Sequence[Row]) -> bool:
    return heading_index(rows) not in (None, len(rows) - 1)


def _lists_people(rows: Sequence[Row]) -> bool:
    with suppress(Unreadable):
        return len(read_people(rows).names) > 1
    return len(rows) > 1
