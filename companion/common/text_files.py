"""The text of a file that a person saved. The daemon leaves this to its worker process."""

import re
from collections.abc import Sequence

WINDOWS_AND_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
ENCODINGS = (*WINDOWS_AND_UNICODE, "mac-roman")  # the last is how Excel saves on a Mac


def decode(data: bytes, encodings: Sequence[str] = ENCODINGS) -> str:
    """Every line ends in a plain newline."""
    import chardet  # it takes 36 MB

    found = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)
    return re.sub(r"\r+\n|\r", "\n", data.decode(found["encoding"] or "utf-8", errors="replace"))
