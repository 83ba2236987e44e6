"""Mending the keys and the other small files from their spares, and the spares from them."""

import json
from pathlib import Path

from companion.store.copies import small_files
from companion.store.data_folder import DataFolder
from companion.store.recovery import incidents
from companion.store.recovery.setting_aside import set_aside

# These are looked for even where no spare names them: the first release kept no spares.
_NAMES = (
    *("keys", "hotspot", "venue", "printed", "hub", "identity", "broker", "seat-buttons"),
    *("versions", "recovery", "backup", "listening", "boot"),
)


def mend_notes(folder: DataFolder) -> None:
    had_spares = folder.tally.exists() or folder.mirror.exists()
    names = {f"{name}.json" for name in _NAMES}
    names |= {spare.name for spare in folder.path.glob("spare/*.json")}
    for path in (folder.path / name for name in sorted(names)):
        if small_files.exists(path):
            mend_from_spare(folder, path, had_spare=had_spares)


def give_up_on(folder: DataFolder, path: Path) -> None:
    """Says that neither copy of a small file can be used, and sets both aside."""
    kind = incidents.KEYS_LOST if path == folder.keys else incidents.NOTES_LOST
    incidents.report(folder, incidents.about_files(kind, folder, [path]))
    if path != incidents.file_in(folder):  # which reporting has just written afresh
        set_aside(folder, [path, small_files.spare_of(path)])


def mend_from_spare(folder: DataFolder, path: Path, *, had_spare: bool) -> None:
    spare = small_files.spare_of(path)
    plain, checked = small_files.read_plain(path), small_files.read_checked(spare)
    if checked and plain == checked:
        return
    data = checked or plain
    if not data or not _is_json_object(data):
        give_up_on(folder, path)
        return
    bad = path if checked else spare
    if checked or had_spare or spare.exists():
        incidents.report(folder, incidents.about_files(incidents.MENDED, folder, [bad]))
        if path == incidents.file_in(folder):
            return
        set_aside(folder, [bad])
    small_files.write(path, data)


def _is_json_object(data: bytes) -> bool:
    try:
        return isinstance(json.loads(data), dict)
    except ValueError:
        return False
