"""Which of a roster's columns has the family, club or town, and what it says of each row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.common.text import excerpt
from companion.documents.roster_columns import chosen_column
from companion.documents.roster_people import People, starts_new_layout
from companion.documents.spreadsheets import Row
from companion.documents.vocabulary import could_be_name, folded, group_heading, says_no_group

NO_COLUMN = "none"


class Groups(NamedTuple):
    column: int | None
    heading: str  # or the column's number, where it has none
    others: list[str]  # the headings that were passed over, when nobody chose
    by_row: Mapping[int, str]  # by the row's number

    def of(self, row: Row) -> str:
        return self.by_row.get(row.number, "")


def read_groups(rows: Sequence[Row], people: People, choice: str | None) -> Groups:
    """`choice` is a heading, a number from 1, or `NO_COLUMN`.

    With no choice, a family comes before a club and a club before a town: the closer the tie, the
    likelier that people help each other.
    """
    top = people.top
    headings = top.cells if top else {}
    if not choice:
        kinds = {column: group_heading(cell) for column, cell in headings.items()}
        found = sorted((kind, c) for c, kind in kinds.items() if kind and c not in people.columns)
        columns = [column for _, column in found if _lists_groups(people, column)]
    else:
        columns = [] if folded(choice) == NO_COLUMN else [chosen_column(rows, choice)[1]]
    if not columns:
        return Groups(None, "", [], {})
    first, *others = (excerpt(headings.get(column, column + 1)) for column in columns)
    return Groups(columns[0], first, others, _cells(rows, top, columns[0]))


def _lists_groups(people: People, column: int) -> bool:
    """Not one that was left empty, nor `Club` over yes and no. A family may have a number."""
    cells = (row.cells.get(column, "") for row in people.rows)
    return any(cell.isdigit() or could_be_name(cell) for cell in cells if not says_no_group(cell))


def _cells(rows: Sequence[Row], top: Row | None, column: int) -> dict[int, str]:
    """A second list below the first may have the column elsewhere, or not at all."""
    wanted = top.cells.get(column, "") if top else ""
    at: int | None = column
    cells = {}
    for row in rows:
        if top and row.number > top.number and starts_new_layout(row, top):
            top = row
            at = next((c for c, cell in row.cells.items() if _heads_alike(cell, wanted)), None)
        elif at in row.cells and not says_no_group(row.cells[at]):
            cells[row.number] = row.cells[at]
    return cells


def _heads_alike(one: str, other: str) -> bool:
    return (group_heading(one) or folded(one)) == (group_heading(other) or folded(other))
