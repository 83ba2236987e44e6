"""People's names: reading them from a typed list, and telling how alike two are."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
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

_LONGEST = 300  # far above any name, so a cut one is still refused as too long
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a\u202c\u00ad]")
_MARKER = re.compile(
    r"""[#(]?\d{1,5}\ ?(?:[.)°º:]+|[-–—](?!\d)) | (?:\d\ufe0f?\u20e3)+
    | [-–—*+>](?=\ ) | [•·▪◦●‣☐✓✔\uf0b7]""",
    re.VERBOSE,
)
_LOOSE_MARKER = re.compile(r"#?\d{1,5} |[-–—*]")  # a marker only where most lines have one
_CONTACT = re.compile(r"(?<![^ ,;:(])(?:\+?\d(?:[ ./-]?\d){8,14}|[\w.+-]+@[\w.-]+)\)?")
_EMOJI = "\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\U000e0020-\U000e007f"
_TICKS = re.compile(f"^[{_EMOJI}][{_EMOJI}\ufe0f\u200d ]*| ?[{_EMOJI}][{_EMOJI}\ufe0f\u200d ]*$")
QUOTED = re.compile(r'"(?:[^"]++|"")*+"')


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


def names_in(text: str) -> list[str]:
    """The names of a list that has one on each line, or all of them on one line."""
    lines = [line for line in text.splitlines() if tidy(line)]
    items = split_line(lines[0]) if len(lines) == 1 else lines
    names = bare_names([tidy(item) for item in items])
    return [name for name in names if any(map(str.isalnum, name))]


def split_line(line: str) -> list[str]:
    """`Anna, Bruno e Carla` is three items, and `Rossi, Anna; Verdi, Bruno` is two."""
    items = _split(line, ";" if ";" in line.strip("; ") else "\t")
    if len(items) == 1 or any(item.count(",") != 1 for item in items):
        items = [part for item in items for part in _split(item, ",")]
    if len(items) > 1 and '"' not in items[-1]:
        items[-1:] = re.split(r"(?:^| )(?:e|ed|and) ", items[-1], maxsplit=1)
    return [unquoted(item) for item in items if item]


def bare_names(items: Sequence[str]) -> list[str]:
    """The name in each tidy item of a list. It is empty where there is none."""
    if is_numbered(items):
        items = [item if _MARKER.match(item) else _after(_LOOSE_MARKER, item) for item in items]
    return [bare_name(item) for item in items]


def bare_name(item: str) -> str:
    if item.isalpha():
        return item
    name = _after(_MARKER, _without_ticks(item.strip(" ,;")))
    # A phone number or an address must not reach the hall board.
    rest, contacts = _CONTACT.subn("", name)
    return _without_ticks(rest.rstrip(" ,;:(–—-") if contacts else name).strip(" ,;")


def is_numbered(items: Sequence[str]) -> bool:
    """Whether most items begin with a number or a bullet."""
    return 2 * sum(map(has_marker, items)) > len(items)


def has_marker(item: str) -> bool:
    return bool(_MARKER.match(item) or _LOOSE_MARKER.match(item))


def tidy(text: str) -> str:
    """With single spaces, and nothing invisible."""
    if text.isalnum():  # most are, and need nothing
        return text[:_LONGEST]
    return " ".join(_INVISIBLE.sub("", text.strip()[:_LONGEST]).split())


def unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if QUOTED.fullmatch(text) else text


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


def _split(line: str, separator: str) -> list[str]:
    """A separator between quotation marks is part of the name."""
    found = re.findall(f'(?:"[^"]*+"|[^{separator}])++', line)
    return [item.strip() for item in found if item.strip()]


def _after(marker: re.Pattern[str], item: str) -> str:
    return item[found.end() :].lstrip() if (found := marker.match(item)) else item


def _without_ticks(text: str) -> str:
    """Emoji at either end, with which a list in a chat marks who has paid."""
    return text if text.isascii() else _TICKS.sub("", text)
