"""A roster as the organiser's page shows it: every row, with what the reader proposes for it."""

import json
from collections.abc import Mapping, Sequence

from companion.common.errors import Unreadable
from companion.common.json_converter import JsonObject
from companion.common.likeness import Likeness
from companion.common.text import excerpt
from companion.documents.roster.reader import choose_sheet, open_sheets, people_in, repeats
from companion.documents.roster_people import People, name_parts
from companion.documents.spreadsheets import MAX_ENTRANTS
from companion.words.wording import Wording

_COLUMNS_SHOWN = 40


def preview(
    data: bytes, sheet: str | None, columns: Sequence[str], entered: Sequence[str], language: str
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
    shown = sorted({*filled[:_COLUMNS_SHOWN], *people.columns})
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
            "rows": [
                {
                    "row": row.number,
                    "cells": [excerpt(row.cells.get(column, "")) for column in shown],
                    "name": name,
                    "taken": id(row) in names,
                    "hidden": row.is_hidden,
                    "fault": faults.get(id(row)),
                }
                for row, name in zip(rows, proposed, strict=True)
            ],
            "repeats": _repeats(entered, {line: proposed[line] for line in compared}),
        }
    )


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
