"""Names that are alike. Likeness finds a name or raises a question, and never answers one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from companion.common.text import fold

_NO_APOSTROPHES = str.maketrans("", "", "'’‘`´ʼ′")
_MOST_WORDS = 6
_TYPOS_FROM = 6  # letters


def searchable(name: str) -> str:
    """Folded, and without the apostrophes that each keyboard types in its own way."""
    return fold(name.translate(_NO_APOSTROPHES))


def alike(names: Mapping[int, str]) -> dict[int, set[int]]:
    """For each name, the others that differ from it only as one person's might.

    That is in capitals, accents, punctuation or order, by one letter, or by an initial.
    """
    keys = {number: _keys(name) for number, name in names.items()}
    index = defaultdict(set)
    for number, (whole, _) in keys.items():
        for key in whole:
            index[key].add(number)
    found: dict[int, set[int]] = {number: set() for number in names}
    for number, (whole, shortened) in keys.items():
        for other in set().union(*(index.get(key, ()) for key in whole | shortened)) - {number}:
            found[number].add(other)
            found[other].add(number)
    return found


def _keys(name: str) -> tuple[set[str], set[str]]:
    """The name's own spellings, and those of a name that has one of its words as an initial."""
    words = re.findall(r"\w+", searchable(re.sub(r" (#\d+|\(.*\))$", "", name)))[:_MOST_WORDS]
    if not words:
        return set(), set()
    if not all(map(str.isalpha, words)):
        return {" ".join(sorted(words))}, set()
    whole = set(_orders(words))
    if len(joined := "".join(sorted(words))) >= _TYPOS_FROM:
        whole |= {joined, *(joined[:at] + joined[at + 1 :] for at in range(len(joined)))}
    initials = ([*words[:at], word[0], *words[at + 1 :]] for at, word in enumerate(words))
    return whole, {"".join(short) for short in initials if len(short) > 1}


def _orders(words: list[str]) -> Iterator[str]:
    return ("".join(words[at:] + words[:at]) for at in range(len(words)))
