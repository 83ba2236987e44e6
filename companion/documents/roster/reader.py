"""Reads a tournament's entrants from pasted text, CSV or xlsx."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.likeness import Likeness, Matcher
from companion.common.text import excerpt
from companion.documents.roster_columns import column_choices, heading_index
from companion.documents.roster_people import People, read_chosen, read_people, with_titles_marked
from companion.documents.spreadsheets import Row, read_sheets
from companion.documents.vocabulary import folded

MAX_ROSTER_BYTES = 4 * 1024 * 1024
# The refusals that choosing a column answers.
_UNCLEAR_COLUMNS = ("several-columns", "empty-column", "no-heading", "no-name-column")


class Roster(NamedTuple):
    names: list[str]
    columns: list[str]  # the headings of those that were read
    skipped: list[tuple[int, str]]  # each row's number, and an excerpt
    hidden: list[tuple[int, str]]  # likewise, of those that the spreadsheet does not show
    duplicates: list[list[str]]


class Repeats(NamedTuple):
    """Names that may be one person's, by their places in a list."""

    first: int
    later: list[int]
    likeness: Likeness


def read_roster(data: bytes, sheet: str | None = None, columns: Sequence[str] = ()) -> Roster:
    """The names in file order, with what the host should look at before using them."""
    sheets = open_sheets(data)
    people = people_in(sheets[choose_sheet(sheets, sheet)], columns)
    if people.faults:
        raise people.faults[0][1]
    names, skipped = people.names, people.skipped
    return Roster(
        names,
        people.headings,
        [(row.number, excerpt(row.text)) for row in skipped if not row.is_hidden],
        [(row.number, excerpt(row.text)) for row in skipped if row.is_hidden],
        [[names[at] for at in (first, *later)] for first, later, _ in repeats(names)],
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


def _is_headed(rows: Sequence[Row]) -> bool:
    return heading_index(rows) not in (None, len(rows) - 1)


def _lists_people(rows: Sequence[Row]) -> bool:
    with suppress(Unreadable):
        return len(read_people(rows).names) > 1
    return len(rows) > 1
