"""Text as people type it, and as they save it in files."""

import re
import unicodedata

_EXCERPT_LENGTH = 40
_DASHES = "‐‑‒–—−"
_INVISIBLE = "\ufeff\u200b\u200e\u200f"
_PLAIN = str.maketrans(_DASHES, "-" * len(_DASHES), _INVISIBLE)

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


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


def decode(data: bytes, *also: str) -> str:
    """Reads Unicode, Windows-1252 and any encoding in `also`. Every line ends in a plain newline.

    A few accents are too little to tell two one-byte encodings apart, so add one only where a
    person is shown the result.
    """
    import chardet  # it takes 36 MB

    found = chardet.detect(data, include_encodings=_ENCODINGS + also, max_bytes=len(data) + 1)
    return re.sub(r"\r+\n|\r", "\n", data.decode(found["encoding"] or "utf-8", errors="replace"))
