"""Reads a tournament's entrants from pasted text or a spreadsheet."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.json_converter import JsonObject
from companion.common.names import Likeness, Matcher
from companion.common.text import excerpt
from companion.documents.roster_columns import column_choices, heading_index
from companion.documents.roster_groups import read_groups
from companion.documents.roster_people import (
    People,
    name_parts,
    read_chosen,
    read_people,
    with_titles_marked,
)
from companion.documents.spreadsheets import MAX_ENTRANTS, Row, read_sheets
from companion.documents.vocabulary import folded
from companion.words.wording import Wording

MAX_ROSTER_BYTES = 4 * 1024 * 1024
# The refusals that choosing a column answers.
_UNCLEAR_COLUMNS = ("several-columns", "empty-column", "no-heading", "no-name-column")

_COLUMNS_SHOWN = 40


class Grouping(NamedTuple):
    """The column of families, clubs or towns. Its heading is empty if there is none."""

    heading: str
    others: list[str]  # the headings of more such columns
    names: list[str]  # one for each entrant


class Roster(NamedTuple):
    names: list[str]
    columns: list[str]  # the headings of those that were read
    skipped: list[tuple[int, str]]  # each row's number, and an excerpt
    hidden: list[tuple[int, str]]  # likewise, of those that the spreadsheet does not show
    duplicates: list[list[str]]
    groups: Grouping


class Repeats(NamedTuple):
    """Names that may be one person's, by their places in a list."""

    first: int
    later: list[int]
    likeness: Likeness


def read_roster(
    data: bytes, sheet: str | None = None, columns: Sequence[str] = (), apart: str | None = None
) -> Roster:
    """The names in file order, with what the host should look at before using them."""
    sheets = open_sheets(data)
    rows = sheets[choose_sheet(sheets, sheet)]
    people = people_in(rows, columns)
    if people.faults:
        raise people.faults[0][1]
    names, skipped, groups = people.names, people.skipped, read_groups(rows, people, apart)
    return Roster(
        names,
        people.headings,
        [(row.number, excerpt(row.text)) for row in skipped if not row.is_hidden],
        [(row.number, excerpt(row.text)) for row in skipped if row.is_hidden],
        [[names[at] for at in (first, *later)] for first, later, _ in repeats(names)],
        Grouping(groups.heading, groups.others, list(map(groups.of, people.rows))),
    )


def open_sheets(data: bytes) -> dict[str, list[Row]]:
    if len(data) > MAX_ROSTER_BYTES:
        raise Unreadable("roster-too-large", high=MAX_ROSTER_BYTES // 2**20)
    return {title: with_titles_marked(rows) for title, rows in read_sheets(data).items()}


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
        raise Unreadable("roster-hidden" if any(row.is_hidden for row in rows) else "roster-empty")
    return people


def repeats(names: Sequence[str], start: int = 0) -> list[Repeats]:
    """Groups each name from `start` on with the earlier one that is most like it, surest first."""
    earlier = Matcher(enumerate(names[:start]), Likeness.CLOSE)
    groups = defaultdict(list)
    for place, name in enumerate(names[start:], start):
        if match := next(earlier.matches(name), None):
            groups[match].append(place)
        earlier.add(place, name)
    found = (Repeats(first, later, likeness) for (first, likeness), later in groups.items())
    return sorted(found, key=lambda group: (group.likeness, group.first))


def preview(
    data: bytes,
    sheet: str | None,
    columns: Sequence[str],
    entered: Sequence[str],
    language: str,
    apart: str | None = None,
) -> str:
    """JSON, which the daemon passes on unread. Where the reader cannot tell, it ticks no row."""
    words, sheets = Wording(language), open_sheets(data)
    people, problem = People(), None
    try:
        sheet = choose_sheet(sheets, sheet)
        people = people_in(sheets[sheet], columns)
    except Unreadable as refusal:
        if not any(sheets.values()):
            raise
        problem = words.refusal(refusal)
    rows = sheets.get(sheet, []) if sheet is not None else []
    filled = sorted({column for row in rows for column in row.cells})
    groups = read_groups(rows, people, apart if rows else None)
    apart_by = [] if groups.column is None else [groups.column]
    shown = sorted({*filled[:_COLUMNS_SHOWN], *people.columns, *apart_by})
    names = dict(zip(map(id, people.rows), people.names, strict=True))
    faults = {id(row): words.refusal(refusal) for row, refusal in people.faults}
    proposed = [
        names.get(id(row)) or " ".join(name_parts(row, people.columns or list(row.cells)[:1]))
        for row in rows
    ]
    # Whoever is left out may yet be ticked, so is compared too, after those who are taken.
    compared = sorted(
        (line for line, name in enumerate(proposed) if name),
        key=lambda line: id(rows[line]) not in names,
    )[:MAX_ENTRANTS]
    return json.dumps(
        {
            "sheets": list(sheets) if len(sheets) > 1 else [],
            "sheet": sheet,
            "problem": problem,
            "columns": [column + 1 for column in shown],
            "chosen": [column + 1 for column in people.columns],
            "headings": [excerpt(people.top.cells.get(c, "")) for c in shown] if people.top else [],
            "apart": None if groups.column is None else groups.column + 1,
            "also_apart": groups.others,
            "rows": [
                {
                    "row": row.number,
                    "cells": [excerpt(row.cells.get(column, "")) for column in shown],
                    "name": name,
                    "group": groups.of(row),
                    "taken": id(row) in names,
                    "hidden": row.is_hidden,
                    "fault": faults.get(id(row)),
                }
                for row, name in zip(rows, proposed, strict=True)
            ],
            "repeats": _repeats(entered, {line: proposed[line] for line in compared}),
        }
    )


def _is_headed(rows: Sequence[Row]) -> bool:
    return heading_index(rows) not in (None, len(rows) - 1)


def _lists_people(rows: Sequence[Row]) -> bool:
    with suppress(Unreadable):
        return len(read_people(rows).names) > 1
    return len(rows) > 1


def _repeats(entered: Sequence[str], names: Mapping[int, str]) -> list[JsonObject]:
    """The `lines` of the table that may be one person, and as whom they are `entered` already."""
    lines = dict(enumerate(names, len(entered)))
    return [
        {
            "entered": None if first in lines else entered[first],
            "lines": [lines[place] for place in (first, *later) if place in lines],
            "same": likeness is Likeness.SAME,
        }
        for first, later, likeness in repeats([*entered, *names.values()], len(entered))
    ]
