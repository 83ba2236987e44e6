"""What each player of a game paid and won, from whichever columns of money a sheet has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.common.errors import Unreadable
from companion.common.money import MAX_STAKE, POINTS, read_money, share, units_named_in
from companion.common.text import excerpt, fold
from companion.documents.results.cells import currency_in_heading, says_nothing
from companion.documents.spreadsheets import Number, Row

MONEY_COLUMNS = ("stake", "paid", "won", "balance")

# A formula leaves fractions of a cent, which are kept in millionths until a game is rounded.
_FINE = 10**6
_UNROUNDED = re.compile(r"\d{1,12}[.,]\d{4,}|\d([.,]\d+)?e[+-]\d{1,3}")
_MOST_FIGURES = 12
_MINUS = re.compile(r"([^\d(]*)-(.*\d.*)|\((.*\d.*)\)|(.*\d) ?-")
_SIGN = re.compile(r"[^\d\s.,:'+()-]+")
_REFUSALS = {"wrong-currency": "results-two-currencies", "no-cents": "results-no-cents"}
_PLAIN_SIGNS = {"£": "GBP", "punti": POINTS, POINTS: POINTS}


class Account(NamedTuple):
    unit: str
    paid: Sequence[int]  # by row
    won: Sequence[int]


def is_negative(cell: str) -> bool:
    return bool(_MINUS.fullmatch(fold(cell)) and re.search("[1-9]", cell))


class MoneyReader:
    """Reads the money of one sheet, a game at a time."""

    def __init__(
        self, headings: Row, columns: Mapping[str, int], rows: Sequence[Row], unit: str
    ) -> None:
        self._columns = {key: columns[key] for key in MONEY_COLUMNS if key in columns}
        self._unit_column = columns.get("unit")
        self._chosen = unit
        self.assumes_unit = False
        cells = {row.cells.get(column, "") for column in self._columns.values() for row in rows}
        self._signs = {cell: sign for cell in cells if (sign := _sign_in(cell))}
        headed = (headings.cells[column] for column in self._columns.values())
        said = {fold(s) for cell in headed for s in currency_in_heading(cell)}
        signs = said or set(self._signs.values())
        self._usual_sign = min(signs) if len({tuple(_units_of(s)) for s in signs}) == 1 else ""

    def account(self, rows: Sequence[Row], winners: Sequence[bool]) -> Account:
        unit, is_assumed = self._unit(rows)
        stake, paid, won, balance = (self._amounts(rows, key, unit) for key in MONEY_COLUMNS)
        # Read as nothing, a winner's blank would give the pool to the club.
        for row, is_winner, taken in zip(rows, winners, won or balance, strict=False):
            if is_winner and taken is None:
                raise Unreadable("results-no-winnings", row=row.number)
        if paid:
            costs = _rounded(paid)
        elif won and balance:
            costs = [w - b for w, b in zip(_rounded(won), _rounded(balance), strict=True)]
        elif stake:
            costs = _stakes(rows, stake)
        else:  # The least loss stands for the stake, which a corrected winner will lose too.
            costs = [min((-net for net in _rounded(balance) if net < 0), default=0)] * len(rows)

        if won:
            gains = _rounded(won)
        elif balance:
            # With no balance written, a player has lost what they put in.
            nets = [
                -c if b is None else n
                for b, n, c in zip(balance, _rounded(balance), costs, strict=True)
            ]
            if not paid:  # whoever lost more than the stake bought back
                costs = [max(cost, -net) for cost, net in zip(costs, nets, strict=True)]
            gains = [cost + net for cost, net in zip(costs, nets, strict=True)]
        else:
            shares = iter(share(sum(costs), sum(winners)))
            gains = [next(shares) if is_winner else 0 for is_winner in winners]

        for at, (cost, gain) in enumerate(zip(costs, gains, strict=True)):
            if cost < 0 or gain < 0 or (balance and not _agrees(balance[at], gain - cost)):
                raise Unreadable("results-wrong-balance", row=rows[at].number)
        if min(costs) > MAX_STAKE:
            raise Unreadable("results-stake-too-high", row=rows[0].number)
        if sum(gains) > sum(costs):
            code = "results-overpaid" if any(costs) else "results-nothing-paid"
            raise Unreadable(code, row=rows[0].number)
        self.assumes_unit |= is_assumed and any(costs)
        return Account(unit, costs, gains)

    def _unit(self, rows: Sequence[Row]) -> tuple[str, bool]:
        """The game's currency, and whether the sheet leaves it to the host."""
        said: dict[str, Row] = {}
        for row in rows:
            if self._unit_column in row.cells:
                said.setdefault(row.cells[self._unit_column], row)
        if not said and self._signs:
            for row in rows:
                for column in self._columns.values():
                    if sign := self._signs.get(row.cells.get(column, "")):
                        said.setdefault(sign, row)
        if not said and self._usual_sign:
            said[self._usual_sign] = rows[0]
        units: dict[str, bool] = {}
        for sign, row in said.items():
            meant = _units_of(sign)
            if len(meant) == 1:
                units.setdefault(meant[0], False)
            elif self._chosen in meant:
                units.setdefault(self._chosen, True)
            else:
                code = "results-which-currency" if meant else "results-bad-currency"
                raise Unreadable(code, row=row.number, text=excerpt(sign), units=meant)
            if len(units) > 1:
                raise Unreadable("results-two-currencies", row=row.number, text=excerpt(sign))
        return next(iter(units.items()), (self._chosen, True))

    def _amounts(self, rows: Sequence[Row], key: str, unit: str) -> list[int | None]:
        """Empty, if the game has none in this column."""
        if (column := self._columns.get(key)) is None:
            return []
        amounts = []
        for row in rows:
            cell = row.cells.get(column, "")
            try:
                amount = _amount(cell, unit)
            except Unreadable as refusal:
                code = _REFUSALS.get(refusal.code, "results-bad-money")
                raise Unreadable(code, row=row.number, text=excerpt(cell), unit=unit) from None
            if amount and amount < 0 and key != "balance":
                raise Unreadable("results-negative-money", row=row.number, text=excerpt(cell))
            amounts.append(amount)
        return amounts if amounts.count(None) < len(amounts) else []


@lru_cache(maxsize=4096, typed=True)
def _amount(cell: str, unit: str) -> int | None:
    if says_nothing(cell) or re.fullmatch(r"€ ?-|- ?€", cell):  # an accountant's zero
        return None
    text, sign = fold(cell).lstrip("'"), 1
    if minus := _MINUS.fullmatch(text):
        text, sign = "".join(filter(None, minus.groups())), -1
    text = re.sub(r"^(\D*)\+", r"\1", text).strip()
    if not (isinstance(cell, Number) or _UNROUNDED.fullmatch(text)):
        return sign * read_money(text, unit) * _FINE
    number = Decimal(text.replace(",", "."))
    if not number.is_finite() or number.adjusted() >= _MOST_FIGURES:
        raise Unreadable("bad-money", text=excerpt(cell))
    return sign * round(number * read_money("1", unit) * _FINE)


def _rounded(amounts: Iterable[int | None]) -> list[int]:
    """So that three thirds of a pool still come to the pool."""
    totals = accumulate((amount or 0 for amount in amounts), initial=_FINE // 2)
    return [after // _FINE - before // _FINE for before, after in pairwise(totals)]


def _agrees(stated: int | None, net: int) -> bool:
    """Where a formula left a fraction, rounding may have moved each amount by a cent."""
    return stated is None or abs(net * _FINE - stated) < (2 * _FINE if stated % _FINE else 1)


def _stakes(rows: Sequence[Row], stakes: Sequence[int | None]) -> list[int]:
    """A stake that is written once is everybody's."""
    written = set(stakes) - {None}
    if len(written) == 1:
        return _rounded(written) * len(rows)
    if None in stakes:
        raise Unreadable("results-no-stake", row=rows[stakes.index(None)].number)
    return _rounded(stakes)


def _sign_in(cell: str) -> str:
    sign = None if isinstance(cell, Number) else _SIGN.search(fold(cell))
    return sign[0] if sign and re.search(r"\d", cell) and _units_of(sign[0]) else ""


@lru_cache(maxsize=256)
def _units_of(sign: str) -> list[str]:
    """Several for `kr` or `$`."""
    return [plain] if (plain := _PLAIN_SIGNS.get(fold(sign))) else units_named_in(sign)
