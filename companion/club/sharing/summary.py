"""A title and a few lists. The text, the picture and the page are all made from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from companion.common.json_converter import override
from companion.words.wording import Wording

_SHORT_LINES = 20  # of each list, in the text and the picture


@dataclass(frozen=True)
class Line:
    label: str
    value: str = ""
    rank: int | None = None
    is_money: Annotated[bool, override(omit=True)] = False  # whether the value is


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: Sequence[Line]
    # A list of money is never shortened, so that nobody's debt is cut off.
    is_money: Annotated[bool, override(omit=True)] = False
    only_on_the_page: Annotated[bool, override(omit=True)] = False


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
            more = len(listing.lines) - _SHORT_LINES
            if more < 2 or listing.is_money:
                return listing
            rest = Line(words.say("share.more", count=more))
            return Listing(listing.heading, [*listing.lines[:_SHORT_LINES], rest])

        kept = [cut(one) for one in self.listings if one.lines and not one.only_on_the_page]
        return Summary(self.title, self.subtitle, kept)

    def to_text(self) -> str:
        def written(line: Line) -> str:
            rank = f"{line.rank}. " if line.rank else ""
            return f"{rank}{line.label}: {line.value}" if line.value else f"{rank}{line.label}"

        parts = ["\n".join([one.heading, *map(written, one.lines)]) for one in self.listings]
        return "\n\n".join([f"{self.title}\n{self.subtitle}", *parts]) + "\n"
