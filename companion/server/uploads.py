"""A backup on its way in. It arrives in parts, so that a large one never fills the memory."""

import shutil
from pathlib import Path

from flask import request

from companion.common.errors import Unreadable
from companion.server import current

MAX_BACKUP_BYTES = 2_000_000_000


def receive_part(file: Path) -> bool:
    """Adds the request's part, and says if it was the last. The first empties the file's folder."""
    part, offset, size = request.get_data(), current.number("offset"), current.number("size")
    if size > MAX_BACKUP_BYTES:
        raise Unreadable("too-large", high=MAX_BACKUP_BYTES)
    if not offset:
        shutil.rmtree(file.parent, ignore_errors=True)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("ab") as arriving:
        if arriving.tell() != offset or offset + len(part) > size:
            raise Unreadable("part-missing")
        arriving.write(part)
    return offset + len(part) == size
