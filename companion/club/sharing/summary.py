"""What is shared: a title and a few lists. The text, picture and page are made from it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from companion.common.json_fields import JsonObject
from companion.words.wording import Wording

SHORT_LINES = 20  # of each list, in the text and the picture

_DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@dataclass(frozen=True)
class Line:
    label: str
    value: str = ""
    rank: int | None = None
    is_money: bool = False  # its value is


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: Sequence[Line]
    is_money: bool = False  # and is then never shortened, so that nobody's debt is cut off


@dataclass(frozen=True)
class Summary:
    title: str
    subtitle: str
    listings: Sequence[Listing]

    def without_money(self) -> "Summary":
        def plain(line: Line) -> Line:
            return Line(line.label, rank=line.rank) if line.is_money else line

        kept = (one for one in self.listings if not (one.is_money and one.lines))
        listings = [replace(one, lines=list(map(plain, one.lines))) for one in kept]
        return replace(self, listings=listings)

    def shortened(self, words: Wording) -> "Summary":
        def cut(listing: Listing) -> Listing:
            more = len(listing.lines) - SHORT_LINES
            if more < 2 or listing.is_money:
                return listing
            rest = Line(words.say("share.more", count=more))
            return Listing(listing.heading, [*listing.lines[:SHORT_LINES], rest])

        kept = [cut(one) for one in self.listings if one.lines]
        return Summary(self.title, self.subtitle, kept)

    def to_text(self) -> str:
        def written(line: Line) -> str:
            rank = f"{line.rank}. " if line.rank else ""
            return f"{rank}{line.label}: {line.value}" if line.value else f"{rank}{line.label}"

        parts = ["\n".join([one.heading, *map(written, one.lines)]) for one in self.listings]
        return "\n\n".join([f"{self.title}\n{self.subtitle}", *parts]) + "\n"

    def to_json(self) -> JsonObject:
        listings = [
            {
                "heading": one.heading,
                "lines": [
                    {"rank": line.rank, "label": line.label, "value": line.value}
                    for line in one.lines
                ],
            }
            for one in self.listings
        ]
        return {"title": self.title, "subtitle": self.subtitle, "listings": listings}


def isolated(name: str) -> str:
    """Keeps a name from turning round the words and sums beside it."""
    name = name.translate(_DIRECTION_CONTROLS)
    runs_leftwards = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"\u2068{name}\u2069" if runs_leftwards else name


def signed_money(words: Wording, cents: int, unit: str) -> str:
    sign = "+" if cents > 0 else "−" if cents else ""
    return sign + words.money_in(unit, abs(cents))


def day(words: Wording, iso_date: str) -> str:
    when = date.fromisoformat(iso_date)
    return f"{when.day} {words.say('share.months').split()[when.month - 1]} {when.year}"
