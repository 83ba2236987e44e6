"""Which of a roster's rows are people, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low

from companion.common.errors import Unreadable
from companion.common.names import bare_name, bare_names, has_marker, is_numbered
from companion.common.text import excerpt
from companion.documents.roster_columns import (
    chosen_column,
    headed_columns,
    heading_index,
    heads_a_detail,
    is_heading,
    is_heading_row,
    is_unknown_heading,
    other_heading_index,
    top_index,
    unheaded_columns,
)
from companion.documents.spreadsheets import MAX_ENTRANTS, Row, too_many
from companion.documents.vocabulary import (
    could_be_name,
    has_first_name,
    heads_names,
    is_remark,
    is_several_headings,
    may_be_a_surname,
)
from companion.game.setup import MAX_NAME_LENGTH, read_name

_MOST_TITLE_ROWS = 3
_SAMPLE_ROWS = 50
_DATE = re.compile(r"\b(?:19|20)\d\d\b|\b\d\d?/\d\d?\b")
_FULL_DATE = re.compile(r"\b\d{1,4}[/.-]\d\d?[/.-]\d{2,4}\b|\b\d\d? \w+ 20\d\d\b")
_FORMULA = re.compile(r"#(?:[A-Z/0]+[!?]|N/[AD])$|=.*(?:[A-Z]\$?\d|\()")
# What accents turn into when a DOS, Mac or UTF-8 file is taken for a Windows one.
_GARBLED = re.compile(r"\ufffd|[a-z][ˆ˜•‚]|[a-z][ŠŽ…—“](?: |$)|Ã[¡-¿]|[a-z]Ã(?: |$)|â€")


@dataclass
class People:
    names: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)
    top: Row | None = None  # a table's headings
    rows: list[Row] = field(default_factory=list)  # one for each name
    skipped: list[Row] = field(default_factory=list)
    faults: list[tuple[Row, Unreadable]] = field(default_factory=list)  # for a person to put right

    def add(self, row: Row, parts: Sequence[str]) -> None:
        if row.is_hidden or row.is_title:
            self.skipped.append(row)
            return
        if len(self.names) + len(self.faults) == MAX_ENTRANTS:
            raise too_many()
        try:
            self.names.append(_name(row, parts))
        except Unreadable as refusal:
            self.faults.append((row, refusal))
        else:
            self.rows.append(row)


def read_people(rows: Sequence[Row]) -> People:
    """Works out the layout: a list, or a table with or without headings."""
    if all(len(row.cells) == 1 for row in rows) and not _has_notes_beside(rows):
        return _from_list(rows)
    if (index := heading_index(rows)) is not None:
        return _from_headed_table(rows, index)
    return _from_unheaded_table(rows)


def read_chosen(rows: Sequence[Row], chosen: Sequence[str]) -> People:
    """Reads the columns that a person has chosen, each by its heading or its number from 1."""
    found = [chosen_column(rows, choice) for choice in chosen]
    named = [row for row, _ in found if row is not None]
    top = max(named) if named else top_index(rows)
    people = People(columns=list(dict.fromkeys(column for _, column in found)))
    if top is not None:
        people.top = rows[top]
        people.headings = [rows[top].cells.get(column, "") for column in people.columns]
    for index, row in enumerate(rows):
        if top is not None and (index <= top or row.cells == rows[top].cells):
            people.skipped.append(row)
        else:
            _take(people, row, people.columns)
    return people


def name_parts(row: Row, columns: Sequence[int]) -> list[str]:
    """Without the dash that stands for a missing surname."""
    cells = (bare_name(row.cells.get(column, "")) for column in columns)
    return [cell for cell in cells if cell.strip("-–—/?.")]


def with_titles_marked(rows: list[Row]) -> list[Row]:
    """Marks the titles and footers that no word gives away, but that blank lines set off."""
    titles = {row.number for row in _titles(rows)} if len(rows) > 2 else set()
    return [row._replace(is_title=True) if row.number in titles else row for row in rows]


def _has_notes_beside(rows: Sequence[Row]) -> bool:
    """A heading over one column, and stray notes in another."""
    return heading_index(rows) is not None and len({min(row.cells) for row in rows}) > 1


def _from_list(rows: Sequence[Row]) -> People:
    people = People(columns=sorted({min(row.cells) for row in rows}))
    top = heading_index(rows[: _MOST_TITLE_ROWS + 2])
    if top is not None and any(_looks_like_person(row.text) for row in rows[:top]):
        top = None
    if top is not None:
        people.headings = [rows[top].text]
    elif (other := other_heading_index(rows)) is not None:
        raise _no_name_column(rows[other])
    lines = [row.text for row in rows]
    start = 0 if top is None else top + 1
    if is_numbered(lines):
        first = next(index for index, line in enumerate(lines) if has_marker(line))
        if not any(map(_looks_like_person, lines[:first])):
            start = max(start, first)  # what stands above the first item is its title
    texts = bare_names(lines)
    notes = _dated_edges(texts) | {n for n, row in enumerate(rows) if row.is_hidden or row.is_title}
    one_column = top is not None and not is_remark(rows[top].text)
    pairs = 2 * sum(map(_is_two_first_names, texts[:_SAMPLE_ROWS])) > len(texts[:_SAMPLE_ROWS])
    for index, (row, text) in enumerate(zip(rows, texts, strict=True)):
        remark = is_remark(text) and not _is_among_people(rows, index, text, people)
        if index < start or index in notes or remark or not _is_entry(text):
            people.skipped.append(row)
        elif is_several_headings(text):
            raise Unreadable("roster-no-separator", row=row.number, text=excerpt(text))
        elif not one_column and _holds_several(text, pairs):
            several = Unreadable("roster-several-names", row=row.number, text=excerpt(text))
            people.faults.append((row, several))
        else:
            people.add(row, [text])
    return people


def _is_among_people(rows: Sequence[Row], index: int, text: str, people: People) -> bool:
    """`Sagra Berardo` is no title where surnames come first, nor `Somma` a total in mid-list."""
    if not may_be_a_surname(text) or not people.rows:
        return False
    if " " in text:
        return any(
            has_first_name(name.partition(" ")[2]) for name in people.names[:_SAMPLE_ROWS]
        ) and not any(
            has_first_name(name.partition(" ")[0]) for name in people.names[:_SAMPLE_ROWS]
        )
    unbroken = people.rows[-1].number + 1 == rows[index].number
    return unbroken and index + 1 < len(rows) and _is_entry(rows[index + 1].text)


def _from_headed_table(rows: Sequence[Row], index: int) -> People:
    top = rows[index]
    columns = headed_columns(top, rows[index + 1 :])
    people = People(headings=[top.cells[c] for c in columns], columns=columns, top=top)
    people.skipped += rows[: index + 1]
    above = [row for row in rows[:index] if row.cells.keys() == top.cells.keys()]
    if any(_looks_like_person(" ".join(name_parts(row, columns))) for row in above):
        raise Unreadable("roster-late-heading", row=top.number, text=excerpt(top.text))
    for position, row in enumerate(rows[index + 1 :], index + 1):
        if position >= len(rows) - _MOST_TITLE_ROWS and _is_dated_note(row, top):
            people.skipped.append(row)
        elif starts_new_layout(row, top):
            top, columns = row, headed_columns(row, rows[position + 1 : position + 50])
            people.skipped.append(row)
        else:
            _take(people, row, columns)
    return people


def _is_dated_note(row: Row, top: Row) -> bool:
    return len(row.cells) == 1 < len(top.cells) and bool(_FULL_DATE.search(row.text))


def starts_new_layout(row: Row, top: Row) -> bool:
    """A second list, pasted below the first with its columns in another order."""
    if len(row.cells) < 2 or row.cells == top.cells:
        return False
    first, second, *_ = row.cells.values()
    if first.isdigit():
        return False
    return (is_heading(first) or first == "#") and is_heading(second) and is_heading_row(row)


def _from_unheaded_table(rows: Sequence[Row]) -> People:
    columns = unheaded_columns(rows)
    people = People(columns=columns)
    start = next(index for index, row in enumerate(rows) if len(row.cells) > 1)
    notes = _dated_edges([" ".join(name_parts(row, columns)) for row in rows])
    if is_unknown_heading(rows[start], rows[start + 1 : start + 20]):
        top = people.top = rows[start]
        if any(map(heads_a_detail, name_parts(top, columns))):
            raise _no_name_column(top)
        notes.update(range(start + 1))
    for index, row in enumerate(rows):
        if index in notes:
            people.skipped.append(row)
        else:
            _take(people, row, columns)
    return people


def _no_name_column(top: Row) -> Unreadable:
    return Unreadable("roster-no-name-column", row=top.number, text=excerpt(top.text))


def _take(people: People, row: Row, columns: Sequence[int]) -> None:
    """Adds a table's row to the people, unless it is a total or a remark."""
    parts = name_parts(row, columns)
    column, first = next(iter(row.cells.items()))
    labelled_total = column < min(columns) and first.lower().startswith(("total", "tot."))
    # Torneo is a surname too, when a first name or other details stand beside it.
    remarks = [part for part in parts if is_remark(part)]
    surnames = (
        remarks
        and all(map(may_be_a_surname, remarks))
        and (" " in remarks[0] or sum(map(could_be_name, row.cells.values())) > 1)
        and len(row.cells) > 1
    )
    remark = remarks and not surnames and not (len(parts) > 1 and has_first_name(parts[0]))
    if labelled_total or remark or not any(map(_is_entry, parts)):
        people.skipped.append(row)
    else:
        people.add(row, parts)


def _is_entry(text: str) -> bool:
    return any(map(str.isalpha, text)) and not heads_names(text)


def _looks_like_person(text: str) -> bool:
    return has_first_name(text) and not is_remark(text) and ":" not in text and text.count(" ") < 4


def _dated_edges(texts: Sequence[str]) -> set[int]:
    """A dated line at either end is a title or a footer, unless the names carry numbers too."""
    edges: set[int] = set()
    if 2 * sum(bool(re.search(r"\d", text)) for text in texts) > len(texts):
        return edges
    for order in (range(len(texts)), range(len(texts))[::-1]):
        for index in order[:_MOST_TITLE_ROWS]:
            text = texts[index]
            if _DATE.search(text) and not _looks_like_person(text):
                edges.add(index)
            elif _is_entry(text) and not is_remark(text):
                break
    return edges


def _is_two_first_names(text: str) -> bool:
    return "," in text and all(map(has_first_name, text.split(",")))


def _holds_several(text: str, among_pairs: bool) -> bool:
    """One comma is `Rossi, Mario`, unless a whole name stands on each side of it."""
    sides = re.sub(r"\([^()]*\)", "", text).split(",")
    if len(sides) == 2 and all(" " in side.strip() and has_first_name(side) for side in sides):
        return True
    return len(sides) > (1 if among_pairs else 2) or ";" in text


def _name(row: Row, parts: Sequence[str]) -> str:
    typed = " ".join(_unguarded(row, part) for part in parts)
    if not typed.isascii() and _GARBLED.search(typed):
        raise Unreadable("roster-garbled", row=row.number, text=excerpt(typed))
    try:
        return read_name(typed, row.number)
    except Unreadable as refusal:
        if refusal.code == "long-name":
            raise Unreadable(
                "roster-long-name", row=row.number, text=excerpt(typed), high=MAX_NAME_LENGTH
            ) from None
        raise Unreadable("roster-garbled", row=row.number, text=excerpt(typed)) from None


def _unguarded(row: Row, cell: str) -> str:
    """Exports guard a name that looks like a formula. The apostrophe of 'Ntoni is his own."""
    if cell[0] not in "'=#":
        return cell
    if guarded := re.fullmatch(r"""'([=+@-].*)|="([^"]+)\"""", cell):
        return guarded[1] or guarded[2]
    if _FORMULA.match(cell):
        raise Unreadable("roster-formula", row=row.number, text=excerpt(cell))
    return cell


def _titles(rows: Sequence[Row]) -> Iterator[Row]:
    """Above the list, one line may be written like a name. Elsewhere, such a line is a name."""
    blocks = _blocks(rows)
    longest = max(reversed(blocks), key=len)
    cells = [bare_name(cell) for row in longest[:_SAMPLE_ROWS] for cell in row.cells.values()]
    styles = set(map(_style, cells))
    surnames_first = any(has_first_name(cell) and not _begins_as_person(cell) for cell in cells)

    def is_of_the_list(row: Row) -> bool:
        if len(row.cells) > 1 or heads_names(row.text) or row.text.endswith(":"):
            return True
        is_person = has_first_name if surnames_first else _begins_as_person
        return not is_remark(row.text) and (has_marker(row.text) or is_person(row.text))

    at_top, like_names = True, 0
    for block in blocks:
        if block is longest or len(block) > _MOST_TITLE_ROWS or any(map(is_of_the_list, block)):
            at_top = False
            continue
        texts = [bare_name(row.text) for row in block if not is_remark(row.text)]
        count = sum(_style(text) in styles for text in texts)
        like_names += count
        at_top = at_top and like_names <= 1
        if at_top or (len(block) == 1 and not count):
            yield from block


def _blocks(rows: Sequence[Row]) -> list[list[Row]]:
    """Cut at each gap that is wider than usual, since some lists have a blank after every name."""
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    usual = max(median_low(gaps[1:]), 1)
    blocks = [[rows[0]]]
    for gap, row in zip(gaps, rows[1:], strict=True):
        if gap > usual:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _style(text: str) -> tuple[bool, bool]:
    """Whether it is one word, and whether it is written as a sentence."""
    first, _, last = text.partition("(")[0].strip().rpartition(" ")
    return not first, first[:1].isupper() and last.islower()


def _begins_as_person(text: str) -> bool:
    return has_first_name(bare_name(text).partition(" ")[0])
