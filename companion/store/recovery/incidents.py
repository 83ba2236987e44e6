"""What was mended or lost. It is kept until the host has seen it."""

import json
import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.store.copies import small_files
from companion.store.data_folder import DataFolder

MENDED = "mended"  # files were made again, and nothing is missing
MOVES_LOST = "moves-lost"  # and they are counted
RECOVERED = "recovered"  # from what was left, with no count of what there had been
STARTED_AFRESH = "started-afresh"
UNCHECKED = "unchecked"  # tables whose rows no checksum vouches for
KEYS_LOST = "keys-lost"
NOTES_LOST = "notes-lost"
SYNC_FAILED = "sync-failed"  # the card did not confirm a write
LOSSES_OF_GAMES = (MOVES_LOST, RECOVERED, STARTED_AFRESH, UNCHECKED)
KINDS = (MENDED, *LOSSES_OF_GAMES, KEYS_LOST, NOTES_LOST, SYNC_FAILED)

_MOST_KEPT = 20

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Incident:
    kind: str
    names: tuple[str, ...] = ()  # of files, or for UNCHECKED of tables
    games: int = 0
    moves: int = 0
    commits: int = 0  # how far the box had got, which tells one loss from the next

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "names": list(self.names),
            "games": self.games,
            "moves": self.moves,
            "commits": self.commits,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Incident":
        names = tuple(stored["names"])
        return cls(stored["kind"], names, stored["games"], stored["moves"], stored["commits"])


def about_files(kind: str, folder: DataFolder, files: Iterable[Path]) -> Incident:
    return Incident(kind, tuple(str(file.relative_to(folder.path)) for file in files))


def report(folder: DataFolder, *incidents: Incident) -> None:
    """Called before the mending, so that a pulled plug cannot make that silent."""
    for incident in incidents:
        _log.error("Stored files were damaged or missing: %s", incident.to_json())
    kept = list(dict.fromkeys([*_noted(folder), *incidents]))[-_MOST_KEPT:]
    note = {"incidents": [incident.to_json() for incident in kept]}
    with suppress(OSError):  # a full disk must not keep the box from starting
        small_files.write(file_in(folder), json.dumps(note).encode())


def report_failed_sync(folder: DataFolder) -> None:
    """As an empty file, since a note needs the very sync that has failed."""
    with suppress(OSError):
        (folder.path / SYNC_FAILED).touch()


def file_in(folder: DataFolder) -> Path:
    return folder.path / "recovery.json"


def unseen(folder: DataFolder) -> list[Incident]:
    return _noted(folder) + [Incident(SYNC_FAILED)] * (folder.path / SYNC_FAILED).exists()


def mark_seen(folder: DataFolder) -> None:
    folder.forget("recovery")
    with suppress(OSError):
        (folder.path / SYNC_FAILED).unlink()


def _noted(folder: DataFolder) -> list[Incident]:
    noted = folder.noted("recovery")
    if "restored" in noted:  # as the first release wrote it
        return [Incident(RECOVERED if noted["restored"] else STARTED_AFRESH)]
    return [Incident.from_json(one) for one in noted.get("incidents", ())]
