"""Small files that are whole or absent, whenever the plug is pulled."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path


def write_whole(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Readable by its owner alone. Without `overwrite`, the first of two writers wins."""
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        if overwrite:
            put_in_place(draft, path)
        else:
            sync(draft)
            with suppress(FileExistsError):
                os.link(draft, path)
            sync(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
