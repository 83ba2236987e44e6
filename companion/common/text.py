"""Text as people type and save it."""

import codecs
import re
import unicodedata

_EXCERPT_LENGTH = 40
_DASHES = "‐‑‒–—−"
_INVISIBLE = "\ufeff\u200b\u200e\u200f"
_PLAIN = str.maketrans(_DASHES, "-" * len(_DASHES), _INVISIBLE)


def fold(text: str) -> str:
    """Lower case, with no accents, plain dashes and single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text).translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())


def keyword(text: str) -> str:
    """`Two Fools`, `two_fools` and `two-fools` are one word."""
    return re.sub(r"[\s_-]+", "-", fold(text))


def excerpt(value: object) -> str:
    """A piece of somebody's input, fit to quote in a one-line message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _EXCERPT_LENGTH + 1]).strip()
    return text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "…"


def decode(data: bytes) -> str:
    """UTF-8, or what Windows saves in its place. Every line ends in a plain newline."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[:2].count(0) == 1:
        text = data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", errors="replace")
    else:
        # Line by line, since a file that was added to in another editor can mix the two.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_decode_line, lines))
    return re.sub(r"\r+\n|\r", "\n", text)


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
