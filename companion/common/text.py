"""Text as people type it."""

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
