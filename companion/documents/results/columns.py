"""Which column of a sheet of results holds what."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt
from companion.documents.results.cells import (
    is_total,
    meaning,
    place_in,
    says_nothing,
    yes_or_no,
)
from companion.documents.results.dates import is_date
from companion.documents.results.money import is_negative
from companion.documents.spreadsheets import Row
from companion.documents.vocabulary import could_be_name

_ROWS_ABOVE = 50
_NAMES = ("player", "name", "surname")
_EXPORTED = {"date", "game", "table", "player", "winner", "unit", "paid", "won", "balance"}


class Layout(NamedTuple):
    headings: Row
    columns: dict[str, int]  # by what they hold

    @property
    def is_export(self) -> bool:
        """It has every column of our own exports, in which a seat or a night may lack a name."""
        return self.columns.keys() >= _EXPORTED

    def heading(self, key: str) -> str:
        return self.headings.cells[self.columns[key]]


def are_headings(cells: Iterable[str]) -> bool:
    return len(set(map(meaning, cells)) - {None}) > 1


def repeats_headings(row: Row, layout: Layout) -> bool:
    cell = row.cells.get(layout.columns["player"])
    if cell is None or not meaning(cell) or _known(row) < 3:
        return False
    for column in layout.columns.values():
        if meaning(row.cells.get(column, "")) != meaning(layout.headings.cells[column]):
            raise Unreadable("results-other-headings", row=row.number, text=excerpt(row.text))
    return True


def find_layout(rows: Sequence[Row]) -> Layout:
    """Refuses a sheet that lacks a column which results need."""
    top = max(rows[:_ROWS_ABOVE], key=_known, default=None)
    if not top or not are_headings(top.cells.values()):
        raise Unreadable("results-no-headings")
    found = _Found(top, rows)
    found.settle_names()
    found.settle_games()
    found.settle_outcome()
    for needed in (("player",), ("date",), ("place", "winner", "won?")):
        if not any(map(found.has, needed)):
            raise found.lacking(needed[0])
    found.settle_money()
    if not (found.has("place") or found.has("winner")):
        raise found.lacking("place")
    return Layout(top, found.columns())


def _known(row: Row) -> int:
    return len(set(map(meaning, row.cells.values())) - {None})


class _Found:
    """The columns whose headings are known, as their values narrow down what they mean."""

    def __init__(self, headings: Row, rows: Sequence[Row]) -> None:
        self._headings = headings
        self._below = [row for row in rows if row.number > headings.number]
        # A row with one cell is a note, or the date of the games below it.
        self._body = [
            row
            for row in self._below
            if len(row.cells) > 1 and not is_total(next(iter(row.cells.values())))
        ]
        self._columns: dict[str, list[int]] = defaultdict(list)
        for column, cell in headings.cells.items():
            if key := meaning(cell):
                self._columns[key].append(column)

    def has(self, key: str) -> bool:
        return bool(self._columns.get(key))

    def lacking(self, key: str) -> Unreadable:
        text = ", ".join(map(excerpt, list(self._headings.cells.values())[:20]))
        return Unreadable(f"results-no-{key}-column", row=self._headings.number, text=text)

    def columns(self) -> dict[str, int]:
        for columns in self._columns.values():
            if len(columns) > 1:
                text = ", ".join(excerpt(self._headings.cells[column]) for column in columns)
                raise Unreadable("results-several-columns", row=self._headings.number, text=text)
        found = {key: columns[0] for key, columns in self._columns.items() if columns}
        return dict(sorted(found.items(), key=lambda item: item[1]))

    def settle_names(self) -> None:
        if sum(len(self._columns[key]) for key in _NAMES) > 1:
            for key in _NAMES:  # `Players` may count them, and `Socio` say yes or no
                self._columns[key] = [c for c in self._columns[key] if self._has_names(c)]
        if self.has("name") and self.has("surname"):
            self._drop("player")
        self._move("name", "player")
        if not self.has("player"):
            self._move("surname", "player")

    def settle_games(self) -> None:
        # `Giorno` may be the day of the week, and `Serata` a number or a date.
        if dated := list(filter(self._has_dates, self._columns["date"])):
            self._columns["date"] = dated
        elif any(map(self._has_dates, self._columns["night"])):
            self._drop("date")
            self._move("night", "date")
        if not self.has("game"):
            self._move("round", "game")

    def settle_outcome(self) -> None:
        self._stand_in("posto", "place")
        results = self._values("result?")
        if any(map(is_negative, results)):
            self._stand_in("result?", "balance")
        elif all(yes_or_no(value) is not None for value in results):
            self._stand_in("result?", "winner")
        elif self.has("winner"):
            self._drop("result?")
        else:
            self._stand_in("result?", "place")
        places = self._values("place")
        if (
            self.has("winner")
            and places
            and not any(re.search(r"\d", v) or place_in(v) for v in places)
        ):
            self._drop("place")  # where the game was played

    def settle_money(self) -> None:
        if self._only_ticks("paid"):
            if not self._only_figures("paid"):
                self._drop("paid")  # whether the player has paid up
            elif self.has("stake") and not self._only_ticks("stake"):
                raise self._unclear("paid", "results-money-or-tick")

        costs = self.has("paid") or self.has("stake")
        if self._only_ticks("won?") and not self.has("winner"):
            if self.has("place") and costs and self._only_figures("won?") and not self.has("won"):
                raise self._unclear("won?", "results-money-or-tick")
            self._move("won?", "winner")
        self._move("won?", "won")

        # No balance is all gains, so a column with no minus sign is not one.
        if any(map(is_negative, self._values("money?"))):
            self._move("money?", "balance")
        elif self.has("balance") or (costs and self.has("won")) or not self._values("money?"):
            self._drop("money?")
        elif self.has("won"):
            self._move("money?", "paid")
        elif costs and self._is_for_few("money?"):
            self._move("money?", "won")
        elif not costs and len(self._values("money?")) == 1 and not self._is_for_few("money?"):
            self._move("money?", "stake")
        else:
            raise self._unclear("money?", "results-unclear-money")
        if any(map(is_negative, self._values("won"))) and not (costs or self.has("balance")):
            self._move("won", "balance")

    def _values_at(self, column: int) -> set[str]:
        """Without what repeated headings put there."""
        heading = self._headings.cells[column]
        values = {row.cells.get(column, "") for row in self._body} - {heading}
        return {value for value in values if not says_nothing(value)}

    def _values(self, key: str) -> set[str]:
        return {value for column in self._columns[key] for value in self._values_at(column)}

    def _has_dates(self, column: int) -> bool:
        return any(is_date(row.cells.get(column, "")) for row in self._below)

    def _has_names(self, column: int) -> bool:
        return any(map(could_be_name, self._values_at(column)))

    def _only_ticks(self, key: str) -> bool:
        answers = set(map(yes_or_no, self._values(key)))
        return True in answers and None not in answers

    def _only_figures(self, key: str) -> bool:
        return all(value[0].isdigit() for value in self._values(key))

    def _is_for_few(self, key: str) -> bool:
        """Some of the players have nothing in it."""
        column = self._columns[key][0]
        players = (row for row in self._body if self._columns["player"][0] in row.cells)
        return any(
            not re.search("[1-9]", row.cells.get(column, "")) and _known(row) < 3 for row in players
        )

    def _move(self, key: str, to: str) -> None:
        self._columns[to] += self._columns.pop(key, [])

    def _drop(self, key: str) -> None:
        self._columns.pop(key, None)

    def _stand_in(self, key: str, other: str) -> None:
        if self.has(other):
            self._drop(key)
        self._move(key, other)

    def _unclear(self, key: str, code: str) -> Unreadable:
        text = excerpt(self._headings.cells[self._columns[key][0]])
        return Unreadable(code, row=self._headings.number, text=text)
