"""Names as people type or paste them, without the numbering, ticks and phone numbers around."""

import re
from collections.abc import Sequence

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


def _split(line: str, separator: str) -> list[str]:
    """A separator between quotation marks is part of the name."""
    found = re.findall(f'(?:"[^"]*+"|[^{separator}])++', line)
    return [item.strip() for item in found if item.strip()]


def _after(marker: re.Pattern[str], item: str) -> str:
    return item[found.end() :].lstrip() if (found := marker.match(item)) else item


def _without_ticks(text: str) -> str:
    """Emoji at either end, with which a list in a chat marks who has paid."""
    return text if text.isascii() else _TICKS.sub("", text)
