"""Which of a roster's rows is its heading, and which of its columns hold the names."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from companion.common.errors import Unreadable
from companion.common.text import excerpt
from companion.documents.spreadsheets import Row
from companion.documents.vocabulary import (
    Heading,
    could_be_name,
    folded,
    group_heading,
    has_first_name,
    heading,
    heads_names,
    is_first_name_heading,
    is_remark,
)

_HEADING_WITHIN = 60
_SAMPLE_ROWS = 300
_MOST_LISTED = 20


def heading_index(rows: Sequence[Row]) -> int | None:
    """The row with most headings, since a title such as `Iscritti` looks like one too."""
    scores = {
        index: (sum(map(is_heading, row.cells.values())), not is_remark(row.text))
        for index, row in enumerate(rows[:_HEADING_WITHIN])
        if is_heading_row(row)
    }
    return max(scores, key=scores.__getitem__, default=None)


def is_heading_row(row: Row) -> bool:
    """Not `Anna; iscritta`, where the word is somebody's status, nor `Iscritti; 12`."""
    kinds = [heading(cell) for cell in row.cells.values()]
    if {Heading.NAME, Heading.SURNAME, Heading.FULL_NAME}.intersection(kinds):
        return True
    if Heading.PERSON not in kinds:
        return False
    cells = row.cells.values()
    if any(map(has_first_name, cells)) or any(cell[0].isdigit() for cell in cells):
        return False
    return kinds[0] is not None or next(iter(cells)) == "#" or any(map(heads_a_detail, cells))


def is_heading(cell: str) -> bool:
    return heads_names(cell) or heads_a_detail(cell)


def heads_a_detail(cell: str) -> bool:
    """Something that a roster lists beside the name."""
    return heading(cell) is Heading.OTHER or group_heading(cell) is not None


def is_unknown_heading(row: Row, below: Sequence[Row]) -> bool:
    """`Chi; Recapito`: words, above a column that otherwise has none."""
    if has_first_name(row.text) or any(map(str.isdigit, row.text)):
        return False
    for column, cell in row.cells.items():
        under = [other.cells[column] for other in below if column in other.cells]
        if not could_be_name(cell):
            continue
        if heads_a_detail(cell) or (under and not any(map(could_be_name, under))):
            return True
    return False


def top_index(rows: Sequence[Row]) -> int | None:
    """The row of headings, if there seems to be one, even with no heading for names in it."""
    if (index := heading_index(rows)) is not None:
        return index
    wide = next((n for n, row in enumerate(rows) if len(row.cells) > 1), None)
    if wide is None:
        return other_heading_index(rows)
    return wide if is_unknown_heading(rows[wide], rows[wide + 1 : wide + 20]) else None


def other_heading_index(rows: Sequence[Row]) -> int | None:
    """A list's first row below any title, if it heads something other than names: `Pagato`."""
    for index, row in enumerate(rows):
        if not (row.is_title or is_remark(row.text)):
            return index if heading(row.text) is Heading.OTHER else None
    return None


def headed_columns(top: Row, below: Sequence[Row]) -> list[int]:
    """The columns to join, first name before surname."""
    values = _columns(below)
    found: dict[Heading | None, list[int]] = defaultdict(list)
    for column, cell in top.cells.items():
        if heads_names(cell) and _share(could_be_name, values[column]) >= 0.5:
            alike = found[heading(cell)]
            if all(values[column] != values[other] for other in alike):
                alike.append(column)
    if not found:
        raise Unreadable("roster-empty-column", row=top.number, text=excerpt(top.text))
    names, surnames = found[Heading.NAME], found[Heading.SURNAME]
    given = [column for column in names if is_first_name_heading(top.cells[column])]
    if len(names) == 2 and len(given) == 1 and not surnames:  # `Name; Vorname`
        names, surnames = given, [column for column in names if column not in given]
    if len(names) == len(surnames) == 1:
        rows = [row.cells for row in below[:_SAMPLE_ROWS]]
        pairs = [(row.get(names[0], ""), row.get(surnames[0], "?")) for row in rows]
        already_whole = 2 * sum(name.endswith(f" {surname}") for name, surname in pairs) > len(rows)
        return names if already_whole else names + surnames
    choices = found[Heading.FULL_NAME] or names + surnames + found[Heading.PERSON]
    if len(choices) > 1:
        text = ", ".join(excerpt(top.cells[column]) for column in sorted(choices)[:6])
        raise Unreadable("roster-several-columns", row=top.number, text=text)
    return choices


def unheaded_columns(rows: Sequence[Row]) -> list[int]:
    """With no heading, only a layout that leaves no doubt is read."""
    wide = [row for row in rows if len(row.cells) > 1 and not is_remark(row.text)] or rows
    values = _columns(wide)
    wordy = [column for column in sorted(values) if _share(could_be_name, values[column]) > 0.5]
    if not wordy:
        raise Unreadable("roster-empty")
    if len(wordy) == 1:
        return wordy
    known = {column: _share(has_first_name, values[column]) for column in wordy}
    best, runner_up, *_ = sorted(wordy, key=known.__getitem__, reverse=True)
    if known[best] >= 0.2 and known[best] > 2 * known[runner_up]:
        if _share(lambda cell: " " in cell, values[best]) > 0.8:
            return [best]
        surnames = values[runner_up]
        varied = 2 * len(set(surnames)) > len(surnames) > 0.8 * len(values[best])  # unlike towns
        if len(wordy) == 2 and abs(best - runner_up) == 1 and varied:
            return [best, runner_up]
    raise Unreadable("roster-no-heading", row=wide[0].number, text=excerpt(wide[0].text))


def chosen_column(rows: Sequence[Row], choice: str) -> tuple[int | None, int]:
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


def column_choices(rows: Sequence[Row]) -> str:
    """Each column's number, with its heading or else its first cell."""
    top = top_index(rows)
    sample = (
        max(rows[:_HEADING_WITHIN], key=lambda row: len(row.cells)) if top is None else rows[top]
    )
    cells = list(sample.cells.items())[:_MOST_LISTED]
    return ", ".join(f"{column + 1} ({excerpt(cell)})" for column, cell in cells)


def _columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    values = defaultdict(list)
    for row in rows[:_SAMPLE_ROWS]:
        if not is_heading_row(row):
            for column, cell in row.cells.items():
                values[column].append(cell)
    return values


def _share(test: Callable[[str], bool], cells: Sequence[str]) -> float:
    return sum(map(test, cells)) / max(len(cells), 1)
