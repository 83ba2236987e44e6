"""The text of a file that a person saved. The daemon leaves this to its worker process."""

import re

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes, *also: str) -> str:
    """Reads Unicode, Windows-1252 and any encoding in `also`. Every line ends in a plain newline.

    A few accents are too little to tell two one-byte encodings apart, so add one only where a
    person is shown the result.
    """
    import chardet  # it takes 36 MB

    found = chardet.detect(data, include_encodings=_ENCODINGS + also, max_bytes=len(data) + 1)
    return re.sub(r"\r+\n|\r", "\n", data.decode(found["encoding"] or "utf-8", errors="replace"))
