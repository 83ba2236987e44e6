"""A roster as the organiser's page shows it: every row, with what the reader proposes for it."""

import json
from collections.abc import Sequence

from companion.common.errors import Unreadable
from companion.common.likeness import searchable
from companion.common.text import excerpt
from companion.documents.roster.people import People, name_parts
from companion.documents.roster.reader import choose_sheet, duplicates, open_sheets, people_in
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
    known = set(map(searchable, entered))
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
                    "name": names.get(id(row))
                    or " ".join(name_parts(row, people.columns or list(row.cells)[:1])),
                    "taken": id(row) in names,
                    "fault": faults.get(id(row)),
                }
                for row in rows
            ],
            "duplicates": duplicates(people.names),
            "entered": [name for name in people.names if searchable(name) in known],
        }
    )
