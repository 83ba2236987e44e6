"""A column of dates as people write them, in Italian or English."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.common.errors import Unreadable
from companion.common.text import excerpt, fold

DateOrder = Literal["day-first", "month-first"]

_MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "january february march april may june july august september october november december",
)
_MONTH_NUMBERS = {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, len(name))
}
_WEEKDAY = re.compile(
    r"""^((lun|mar|mer|gio|ven)(t?edi|coledi|vedi|erdi)?|sab(ato)?|dom(enica)?
    |(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?)\b[., ]*""",
    re.VERBOSE,
)
_TIME = re.compile(
    r"""(?<=\d)(t|,?\ (ore\ |alle\ |at\ )?)\d{1,2}(:\d\d|(?<=\d{4}\ \d\d)\.\d\d)([:.,]\d+)*
    \ ?([ap]\.?m\.?)?\ ?(z|utc|[+-]\d\d:?(\d\d)?)?$""",
    re.VERBOSE,
)
_FIGURES = re.compile(r"(\d{1,4}) ?[-/. ] ?(\d{1,2}) ?[-/. ] ?(\d{1,4})\.?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_DAY, _MONTH, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th|[°o])?", r"(?P<m>[a-z]+)", r"(?P<y>\d\d|\d{4})"
_GAP = r"[-/.,' ]"
_WORDED = (
    re.compile(f"{_DAY}{_GAP}*(?:of )?{_MONTH}{_GAP}*{_YEAR}"),
    re.compile(f"{_MONTH}{_GAP}*{_DAY}{_GAP}+{_YEAR}"),
)
_YEARS = range(1900, 2200)


class _Readings(NamedTuple):
    day_first: str | None
    month_first: str | None


def is_date(text: str) -> bool:
    return any(_readings(text))


def read_dates(cells: Iterable[tuple[int, str]], order: DateOrder | None) -> dict[str, str]:
    """The ISO date for each text. One that can be read only one way decides for all the rest."""
    rows: dict[str, int] = {}
    for row, text in cells:
        rows.setdefault(text, row)
    readings = {text: _readings(text) for text in rows}
    for text, both in readings.items():
        if not any(both):
            raise Unreadable("results-bad-date", row=rows[text], text=excerpt(text))

    deciding = next((text for text, both in readings.items() if not all(both)), None)
    if order:
        day_first = order == "day-first"
    elif deciding:
        day_first = bool(readings[deciding].day_first)
    else:
        day_first = True
        for text, both in readings.items():
            if both.day_first != both.month_first:
                raise Unreadable(
                    "results-date-order", row=rows[text], text=excerpt(text), **both._asdict()
                )

    dates = {}
    for text, both in readings.items():
        if iso := both.day_first if day_first else both.month_first:
            dates[text] = iso
        elif order or not deciding:
            raise Unreadable("results-not-in-order", row=rows[text], text=excerpt(text))
        else:
            first = {"first_row": rows[deciding], "first": excerpt(deciding)}
            raise Unreadable("results-mixed-dates", row=rows[text], text=excerpt(text), **first)
    return dates


@lru_cache(maxsize=1024)
def _readings(text: str) -> _Readings:
    timeless = _TIME.sub("", fold(text).lstrip("'"))
    for plain in (timeless, _WEEKDAY.sub("", timeless)):  # `mar` is March as well as martedì
        if figures := _FIGURES.fullmatch(plain) or _COMPACT.fullmatch(plain):
            first, second, last = figures.groups()
            if len(first) == 4:
                return _Readings(iso := _iso(first, int(second), last), iso)
            return _Readings(_iso(last, int(second), first), _iso(last, int(first), second))
        for pattern in _WORDED:
            if (words := pattern.fullmatch(plain)) and words["m"] in _MONTH_NUMBERS:
                iso = _iso(words["y"], _MONTH_NUMBERS[words["m"]], words["d"])
                return _Readings(iso, iso)
    return _Readings(None, None)


def _iso(year: str, month: int, day: str) -> str | None:
    # As a spreadsheet reads two figures.
    whole = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 50 else 1900)
    try:
        return date(whole, month, int(day)).isoformat() if whole in _YEARS else None
    except ValueError:
        return None
