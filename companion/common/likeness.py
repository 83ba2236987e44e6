"""Names that are alike. Likeness finds a name or raises a question, and never answers one."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Generic, TypeVar

from companion.common.text import fold

Who = TypeVar("Who", bound=Hashable)

_NO_APOSTROPHES = str.maketrans("", "", "'’‘`´ʼ′")
_WORD = re.compile(r"\w+")
_NOTE = re.compile(r" (#\d+|\(.*\))$")
_DOUBLED = re.compile(r"(.)(?=\1)")
_MOST_WORDS = 6
_MOST_LETTERS = 32
_SHORT = range(3, 6)  # letters, of which one makes another name as often as a slip


class Likeness(IntEnum):
    """How two names differ, from the least to the most."""

    SAME = 0  # in capitals, accents, punctuation or order
    CLOSE = 1  # by one letter, an initial or a note
    FAINT = 2  # one is the other's first words, or by double letters, or a short name's letter


class Matcher(Generic[Who]):
    """Finds whose names are like a name, without comparing it with each.

    Two names match if they share a spelling, or a spelling of one is a short form of the other.
    A faint likeness is worth offering to someone who types one name, but would flood a long list.
    """

    def __init__(self, names: Iterable[tuple[Who, str]], up_to: Likeness) -> None:
        self._indexes: dict[Likeness, tuple[dict[str, list[Who]], dict[str, list[Who]]]] = {
            likeness: ({}, {}) for likeness in Likeness if likeness <= up_to
        }
        for who, name in names:
            self.add(who, name)

    def add(self, who: Who, name: str) -> None:
        for indexes, forms in zip(self._indexes.values(), _forms(name), strict=False):
            for index, keys in zip(indexes, forms, strict=True):
                for key in keys:
                    index.setdefault(key, []).append(who)

    def matches(self, name: str) -> Iterator[tuple[Who, Likeness]]:
        """Each of them once, the most alike first."""
        seen: set[Who] = set()
        for (likeness, indexes), forms in zip(self._indexes.items(), _forms(name), strict=False):
            (by_spelling, by_short_form), (spellings, short_forms) = indexes, forms
            for index, keys in (
                (by_short_form, spellings),
                (by_spelling, short_forms),
                (by_spelling, spellings),
            ):
                for who in (who for key in keys for who in index.get(key, ())):
                    if who not in seen:
                        seen.add(who)
                        yield who, likeness


def searchable(name: str) -> str:
    """Folded, and without the apostrophes that each keyboard types in its own way."""
    return fold(name.translate(_NO_APOSTROPHES))


def alike(names: Mapping[int, str]) -> dict[int, set[int]]:
    """For each name, the others that are the same or close."""
    matcher = Matcher(names.items(), Likeness.CLOSE)
    return {
        number: {other for other, _ in matcher.matches(name) if other != number}
        for number, name in names.items()
    }


def _forms(name: str) -> Iterator[tuple[list[str], list[str]]]:
    """The name's spellings and its short forms, for each likeness in turn."""
    words = _words(name)
    spellings = _spellings(words)
    yield spellings, []

    if note := _NOTE.search(name):
        words = _words(name[: note.start()])
        spellings = _spellings(words)
    words = words[:_MOST_WORDS]
    letters = "".join(sorted(words))[:_MOST_LETTERS]
    beginnings = ["".join(words[:count]) for count in range(len(words) - 1, 0, -1)]
    if not letters.isalpha():  # `Player 1` is no slip for `Player 2`
        yield spellings, []
        yield spellings, beginnings
        return
    slips = [letters[:at] + letters[at + 1 :] for at in range(len(letters))]
    initials = [[*words[:at], word[0], *words[at + 1 :]] for at, word in enumerate(words)]
    yield (
        spellings + (slips if len(letters) >= _SHORT.stop else []),
        ["".join(short) for short in initials if len(short) > 1],
    )
    undoubled = _DOUBLED.sub("", letters)
    yield [*spellings, undoubled, *(slips if len(letters) in _SHORT else [])], beginnings


def _words(name: str) -> list[str]:
    return _WORD.findall(searchable(name)) or [name]


def _spellings(words: list[str]) -> list[str]:
    """With any word first. Spaces count only beside a digit, or `A1 11` would be `A11 1`."""
    if not "".join(words).isalpha():
        return [" ".join(sorted(words))]
    orders = [words[at:] + words[:at] for at in range(min(len(words), _MOST_WORDS))]
    return list(dict.fromkeys(map("".join, [*orders, sorted(words)])))
