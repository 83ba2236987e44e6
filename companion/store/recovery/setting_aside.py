"""Keeping a file that is being replaced, in a numbered folder under `set-aside`."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.store.atomic_files import sync
from companion.store.data_folder import DataFolder

# The database goes last, so that its log can never meet the one that takes its place.
_ENDINGS = ("-shm", "-wal", "-journal", "")


def parts_of(database: Path) -> list[Path]:
    """Whichever of SQLite's files there are for this database."""
    parts = (database.with_name(database.name + ending) for ending in _ENDINGS)
    return [part for part in parts if part.exists()]


def set_aside(folder: DataFolder, files: Iterable[Path]) -> Path | None:
    """Returns the folder that they went to, if there were any."""
    files = [file for file in files if file.exists()]
    if not files:
        return None
    aside = _next_folder(folder, files)
    for file in files:
        kept = aside / file.relative_to(folder.path)
        kept.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            file.rename(kept)
        sync(file.parent)
    return aside


def _next_folder(folder: DataFolder, files: list[Path]) -> Path:
    """A new one, unless a pulled plug has left the log of one of these files in the last."""
    number = 1
    while (folder.set_aside / str(number)).exists():
        number += 1
    there = [folder.set_aside / str(number - 1) / file.name for file in files]
    is_unfinished = any(map(parts_of, there)) and not any(file.exists() for file in there)
    return folder.set_aside / str(number - is_unfinished)
