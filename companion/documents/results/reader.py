"""Reads a club's results from a sheet that has a row for each player in each game."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from companion.club.paper.results import MAX_RESULTS_BYTES, PaperGame, PaperSeat, Results
from companion.common.errors import Unreadable
from companion.common.money import EURO
from companion.common.text import excerpt, fold, keyword
from companion.documents.results.cells import (
    is_not_played_out,
    is_total,
    place_in,
    says_nothing,
    yes_or_no,
)
from companion.documents.results.columns import Layout, are_headings, find_layout, repeats_headings
from companion.documents.results.dates import DateOrder, is_date, read_dates
from companion.documents.results.money import MONEY_COLUMNS, MoneyReader
from companion.documents.roster import choose_sheet
from companion.documents.spreadsheets import Kind, Row, read_sheets
from companion.documents.spreadsheets.rows import MAX_ROWS
from companion.documents.vocabulary import is_remark
from companion.game.setup import MAX_NAME_LENGTH, MAX_PLAYERS, MIN_PLAYERS, read_name
from companion.game.variants.loader import all_variants

_DITTO = ('"', "''", "”", "〃", "idem")
_FORMULA = re.compile(r"=|#[A-Z/0_]+[!?]?$|Err:\d+$")
_CAPTION = re.compile(r"(partita|game|match|giornata|night)\W+(\d|n\b|del\b)|\d+\S* (partita|game)")
_WORDS = re.compile(r"[^\s_=*~`.+–—-]")
_BETWEEN_NAMES = re.compile(r" ?[,;/&+] ?| (?:e|ed|and) ")


def _oversize() -> Unreadable:
    return Unreadable("results-oversize", high=MAX_ROWS)


_RESULTS = Kind(
    are_headings=are_headings,
    too_many=_oversize,
    oversize=_oversize,
    most_rows=MAX_ROWS,
    most_cells=1_500_000,
    most_unpacked_bytes=96 * 1024 * 1024,
    most_elements=3_000_000,
    most_columns=16_384,  # our workbook's attendance has one for each night
)


class _Which(NamedTuple):
    """What tells a game from the others."""

    date: str = ""
    night: str = ""
    round: str = ""
    table: str = ""
    game: str = ""


def read_results(
    data: bytes, *, sheet: str | None = None, dates: DateOrder | None = None, unit: str = EURO
) -> Results:
    """Rows that a filter hides are read too: it changes the view, and not who played."""
    if len(data) > MAX_RESULTS_BYTES:
        raise Unreadable("results-too-large", high=MAX_RESULTS_BYTES // 2**20)
    sheets = read_sheets(data, _RESULTS)
    title, layout = _sheet_of_results(sheets, sheet)
    rows, left_out = _sort_rows(sheets[title], layout)
    games = _by_game(rows, _filled_down(rows, layout, dates, left_out), layout)
    money = MoneyReader(layout.headings, layout.columns, rows, unit)
    played = []
    for which, its_rows in games.items():
        if any(map(is_not_played_out, _cells(its_rows, layout, "status"))):
            left_out += its_rows
        else:
            played.append(_game(which, its_rows, layout, money))
    if not games:
        raise Unreadable("results-empty", row=layout.headings.number)
    return Results(
        played,
        title,
        {key: layout.heading(key) for key in layout.columns},
        sorted((row.number, excerpt(row.text)) for row in left_out),
        money.assumes_unit,
    )


def _sheet_of_results(sheets: dict[str, list[Row]], chosen: str | None) -> tuple[str, Layout]:
    layouts: dict[str, Layout | Unreadable] = {}
    refusals = []
    for title in [choose_sheet(sheets, chosen)] if chosen else sheets:
        try:
            layouts[title] = find_layout(sheets[title])
        except Unreadable as refusal:
            if not refusal.code.startswith("results-no-"):
                layouts[title] = refusal  # it has results, which is all that the choice asks
            refusals.append(refusal)
    if not layouts:
        raise max(refusals, key=lambda refusal: len(refusal.details.get("text", "")))
    # Our workbook has a sheet of nights and one of money, which only look like results.
    read = {title: found for title, found in layouts.items() if isinstance(found, Layout)}
    titles = list(layouts)
    if any(found.is_export for found in read.values()):
        titles = [title for title, found in read.items() if "game" in found.columns]
    if len(titles) > 1:
        text = ", ".join(map(excerpt, titles))
        raise Unreadable("results-several-sheets", text=text, sheets=titles)
    if isinstance(layout := layouts[titles[0]], Unreadable):
        raise layout
    return titles[0], layout


# Rows into games


def _sort_rows(rows: Sequence[Row], layout: Layout) -> tuple[list[Row], list[Row]]:
    """The rows of games, and those that are left out: titles, totals, notes and headings."""
    columns = layout.columns
    labels = [columns[key] for key in (*_Which._fields, "player", "surname") if key in columns]
    if layout.is_export:
        labels.remove(columns["player"])  # who can have any name
    footer = _footer(rows)
    kept: list[Row] = []
    left_out: list[Row] = []
    for row in rows:
        if row is layout.headings:
            continue
        cells = row.cells
        is_other = (
            not layout.headings.number < row.number < footer
            or repeats_headings(row, layout)
            or any(is_total(cells[column]) for column in labels if column in cells)
            or _is_note(row, layout)
        )
        (left_out if is_other else kept).append(row)
    return kept, left_out


def _footer(rows: Sequence[Row]) -> int:
    """The row from which there are only lone cells, set off by a blank row."""
    start = rows[-1].number + 1
    for row, before in pairwise(reversed(rows)):
        if len(row.cells) > 1:
            break
        if row.number > before.number + 1:
            start = row.number
    return start


def _is_note(row: Row, layout: Layout) -> bool:
    cells, columns = row.cells, layout.columns
    if not any(_WORDS.search(cell) for cell in cells.values()):  # a rule of dashes
        return True
    if len(cells) == 1:
        date = cells.get(columns["date"], "")
        if is_date(date):
            return False
        if columns.get("game") in cells or columns.get("table") in cells:
            return len(row.text.split()) > 2 or (is_remark(row.text) and not row.text[-1].isdigit())
        is_caption = is_remark(row.text) or is_date(row.text) or _CAPTION.match(fold(row.text))
        return bool(is_caption) or not _has_name(row, layout)
    if _has_name(row, layout):
        return False
    # Sums with no word beside them.
    sums = all(columns.get(key) not in cells for key in (*_Which._fields, "place", "winner"))
    return sums or is_total(next(iter(cells.values())))


def _has_name(row: Row, layout: Layout) -> bool:
    return layout.columns["player"] in row.cells or layout.columns.get("surname") in row.cells


def _cells(rows: Sequence[Row], layout: Layout, key: str) -> list[str]:
    column = layout.columns.get(key)
    return [""] * len(rows) if column is None else [row.cells.get(column, "") for row in rows]


def _by_game(
    rows: Sequence[Row], whiches: Iterable[_Which], layout: Layout
) -> dict[_Which, list[Row]]:
    games: dict[_Which, list[Row]] = {}
    outcome = [layout.columns.get(key) for key in ("place", "winner", *MONEY_COLUMNS)]
    for row, which in zip(rows, whiches, strict=True):
        if not _has_name(row, layout):
            if not any(column in row.cells for column in outcome):
                continue  # it only heads the rows below
            if not layout.is_export:
                raise Unreadable("results-no-name", row=row.number, text=excerpt(row.text))
        if not (which.date or layout.is_export):
            raise Unreadable("results-no-date", row=row.number, text=excerpt(row.text))
        games.setdefault(which, []).append(row)
    return games


def _filled_down(
    rows: Sequence[Row], layout: Layout, order: DateOrder | None, left_out: Sequence[Row]
) -> Iterator[_Which]:
    """Each row's game. A blank repeats the cell above it, as merged cells do."""
    dates, *labels = (
        ["" if cell in _DITTO else cell for cell in _cells(rows, layout, key)]
        for key in _Which._fields
    )
    iso = read_dates(((r.number, d) for r, d in zip(rows, dates, strict=True) if d), order)
    columns = [[iso.get(date, "") for date in dates], *(list(map(_label, c)) for c in labels)]
    # A last row that names its game, or has nothing but a name, may not belong with those above.
    is_closed = any(columns[-1][-1:]) or any(len(row.cells) == 1 for row in rows[-1:])
    for key, column in zip(_Which._fields, columns, strict=True):
        if key == "game" or (key == "date" and not layout.is_export):
            _refuse_slips(rows, column, key, is_closed)
    # A note such as `Serata del 4/12` may begin another night, so nothing is carried past it.
    notes = (row for row in left_out if len(row.cells) == 1 and re.search(r"\d", row.text))
    numbers = [row.number for row in rows]
    fresh = {bisect(numbers, note.number) for note in notes}
    above = _Which()
    for at, (date, night, round_, table, game) in enumerate(zip(*columns, strict=True)):
        if at in fresh:
            above = _Which()
        if not date:
            is_another = (
                night != above.night if night else layout.is_export and game not in ("", above.game)
            )
            date = "" if is_another else above.date
        if date != above.date:
            above = _Which()
        own = zip((date, night, round_, table, game), above, strict=True)
        above = _Which(*(cell or cell_above for cell, cell_above in own))
        yield above


def _refuse_slips(rows: Sequence[Row], column: Sequence[str], key: str, is_closed: bool) -> None:
    """Where nearly every row has its own, a blank between two that differ could be either."""
    if not 0 < 4 * column.count("") < len(rows):
        return
    above, blank = "", None
    for row, cell in zip([*rows, rows[-1]], [*column, "the end" if is_closed else ""], strict=True):
        if not cell:
            blank = blank or (row if len(row.cells) > 1 or key == "date" else None)
        elif blank and cell != above:
            raise Unreadable(f"results-no-{key}", row=blank.number, text=excerpt(blank.text))
        else:
            above, blank = cell, None


@lru_cache(maxsize=1024)
def _label(cell: str) -> str:
    """`01`, `1.0` and `1°` are game 1."""
    number = re.fullmatch(r"0*(\d+)(?:[.,]0+|[.°oa])?", plain := fold(cell))
    return number[1] if number else plain


# One game


def _game(which: _Which, rows: Sequence[Row], layout: Layout, money: MoneyReader) -> PaperGame:
    names = _names(rows, layout)
    count = len({name.casefold() or at for at, name in enumerate(names)})
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        code = "results-one-player" if count < MIN_PLAYERS else "results-too-many-players"
        raise Unreadable(code, row=rows[0].number, count=count, high=MAX_PLAYERS)
    places = _places(rows, layout)
    winners = _winners(rows, layout, names, places)
    account = money.account(rows, winners)
    seats = list(map(PaperSeat, names, winners, places, account.paid, account.won))
    variant = next(filter(None, _cells(rows, layout, "variant")), "")
    night = "" if layout.is_export else which.night  # an export numbers its games right through
    return PaperGame(
        which.date or None,
        seats if count == len(seats) else _one_seat_each(seats, count),
        account.unit,
        _variant(variant, count),
        "/".join(filter(None, (night, which.round, which.table, which.game))),
        "" if which.date else which.night,
        rows[0].number,
    )


def _names(rows: Sequence[Row], layout: Layout) -> list[str]:
    names = []
    is_export = layout.is_export
    is_guarded = is_export and "seat" in layout.headings.cells.values()  # our CSV
    seen: dict[str, int] = {}
    parts = zip(_cells(rows, layout, "player"), _cells(rows, layout, "surname"), strict=True)
    for row, (first, last) in zip(rows, parts, strict=True):
        written = f"{first} {last}".strip()
        try:
            name = written and _name(written, is_export, is_guarded)
        except Unreadable as refusal:
            details = {"row": row.number, "text": excerpt(written), "high": MAX_NAME_LENGTH}
            code = "roster-long-name" if refusal.code == "long-name" else "results-bad-name"
            raise Unreadable(code, **details) from None
        first_row = seen.setdefault(name.casefold(), row.number)
        if first_row != row.number and not is_export:
            code = "results-name-twice" if "game" in layout.columns else "results-which-game"
            raise Unreadable(code, row=row.number, text=excerpt(name), first_row=first_row)
        names.append(name)
    return names


@lru_cache(maxsize=4096)
def _name(written: str, is_export: bool, is_guarded: bool) -> str:
    # 'Ntoni keeps his apostrophe, and our CSV gives him two.
    if written.startswith("'") and (is_guarded or not (is_export or written[1:2].isalpha())):
        written = written[1:]
    elif not is_export and (
        _FORMULA.match(written)
        or "\ufffd" in written
        or written in _DITTO
        or not written.strip("-–—?/. ")
    ):
        raise Unreadable("blank-name", number=1)
    return read_name(written, 1)


def _places(rows: Sequence[Row], layout: Layout) -> list[int | None]:
    places = []
    for row, cell in zip(rows, _cells(rows, layout, "place"), strict=True):
        place = place_in(cell)
        if not (place or says_nothing(cell)):
            raise Unreadable("results-bad-place", row=row.number, text=excerpt(cell))
        if place and place > len(rows):
            raise Unreadable("results-place-too-low", row=row.number, place=place, count=len(rows))
        places.append(place)
    return places


def _winners(
    rows: Sequence[Row], layout: Layout, names: Sequence[str], places: Sequence[int | None]
) -> list[bool]:
    cells = _cells(rows, layout, "winner")
    said = list(map(yes_or_no, cells))
    for at, cell in enumerate(cells):
        if yes_or_no(cell) is None and not says_nothing(cell):
            for seat in _named(cell, names, rows[at]):
                said[seat] = True
    winners = []
    for row, is_said, place in zip(rows, said, places, strict=True):
        if place and is_said is not None and is_said != (place == 1):
            raise Unreadable("results-winner-or-place", row=row.number, place=place)
        winners.append(is_said or place == 1)
    if not any(winners):
        raise Unreadable("results-no-winner", row=rows[0].number)
    if sum(winners) > 1 and not layout.columns.keys() & {"game", "table"}:
        first, second, *_ = (at for at, is_winner in enumerate(winners) if is_winner)
        if second > first + 1:  # as two games would look
            details = {"row": rows[second].number, "first_row": rows[first].number}
            raise Unreadable("results-which-game", **details)
    return winners


def _named(cell: str, names: Sequence[str], row: Row) -> list[int]:
    """The seats of the winners that a cell names, each in full."""
    seats = {fold(name): at for at, name in enumerate(names)}
    named = [fold(cell)] if fold(cell) in seats else _BETWEEN_NAMES.split(fold(cell))
    if len(seats) < len(names) or not seats.keys() >= set(named):
        raise Unreadable("results-bad-winner", row=row.number, text=excerpt(cell))
    return [seats[name] for name in named]


def _one_seat_each(seats: Sequence[PaperSeat], count: int) -> list[PaperSeat]:
    """In our export, someone who left and came back has two."""
    merged: dict[str | int, PaperSeat] = {}
    for at, seat in enumerate(seats):
        before = merged.get(key := seat.name.casefold() or at, PaperSeat(seat.name, False))
        places = [min(place, count) for place in (before.place, seat.place) if place]
        merged[key] = before._replace(
            winner=before.winner or seat.winner,
            place=min(places, default=None),
            paid=before.paid + seat.paid,
            won=before.won + seat.won,
        )
    return list(merged.values())


@lru_cache(maxsize=256)
def _variant(written: str, players: int) -> str | None:
    for variant in all_variants() if written else ():
        titles: Mapping[str, str] = variant.title
        if keyword(written) in (variant.name, *map(keyword, titles.values())):
            return variant.name if players in variant.players else None
    return None
