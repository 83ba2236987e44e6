"""Reading the columns that a person has chosen, where the reader would otherwise propose some."""

from collections.abc import Sequence

from companion.common.errors import Unreadable
from companion.common.text import excerpt
from companion.documents.roster.columns import heading_index
from companion.documents.roster.people import People, is_unknown_heading, take
from companion.documents.roster.rows import Row
from companion.documents.roster.vocabulary import folded

_HEADING_WITHIN = 60
_MOST_LISTED = 20


def read_chosen(rows: Sequence[Row], chosen: Sequence[str]) -> People:
    """Each of `chosen` is a column's heading, or its number from 1."""
    found = [_find(rows, choice) for choice in chosen]
    named = [row for row, _ in found if row is not None]
    top = max(named) if named else top_index(rows)
    people = People(columns=list(dict.fromkeys(column for _, column in found)))
    if top is not None:
        people.headings = [rows[top].cells.get(column, "") for column in people.columns]
    for index, row in enumerate(rows):
        if top is not None and (index <= top or row.cells == rows[top].cells):
            people.skipped.append(row)
        else:
            take(people, row, people.columns)
    return people


def top_index(rows: Sequence[Row]) -> int | None:
    """The row of headings, if there seems to be one."""
    if (index := heading_index(rows)) is not None:
        return index
    wide = next((n for n, row in enumerate(rows) if len(row.cells) > 1), None)
    if wide is not None and is_unknown_heading(rows[wide], rows[wide + 1 : wide + 20]):
        return wide
    return None


def column_choices(rows: Sequence[Row]) -> str:
    """Each column's number, with its heading or else its first cell."""
    top = top_index(rows)
    sample = (
        max(rows[:_HEADING_WITHIN], key=lambda row: len(row.cells)) if top is None else rows[top]
    )
    cells = list(sample.cells.items())[:_MOST_LISTED]
    return ", ".join(f"{column + 1} ({excerpt(cell)})" for column, cell in cells)


def _find(rows: Sequence[Row], choice: str) -> tuple[int | None, int]:
    """The index of the row that has this heading, if it is one, and the column."""
    wanted = folded(" ".join(choice.split()))
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 4:
        if any(int(wanted) - 1 in row.cells for row in rows):
            return None, int(wanted) - 1
    else:
        for index, row in enumerate(rows[:_HEADING_WITHIN]):
            columns = [column for column, cell in row.cells.items() if folded(cell) == wanted]
            if len(columns) == 1:
                return index, columns[0]
            if columns:
                break
    raise Unreadable("roster-no-such-column", text=excerpt(choice), choices=column_choices(rows))
