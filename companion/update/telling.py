"""Saying what became of each file. The daemon tells the table, and a file on the card keeps it."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from companion.store.copies.small_files import read_plain
from companion.system.update_report import REPORT, UpdateReport
from companion.update.places import Places
from companion.update.update_file import version_text
from companion.words.wording import LANGUAGES, Wording


def tell(places: Places, installed: str | None, passed_over: Mapping[Path, str]) -> None:
    """`installed` is the outcome of an update that this boot has finished."""
    running = version_text(places.installed_version())
    reports = [UpdateReport(installed, "", running)] if installed else []
    reports += [
        UpdateReport(why, _name(places, path), running) for path, why in passed_over.items()
    ]
    if not reports:
        return
    said = {
        language: [report.finding().worded(Wording(language))["text"] for report in reports]
        for language in LANGUAGES
    }
    print(*said["en"], sep="\n", flush=True)
    for_daemon = places.root / REPORT.lstrip("/")
    for_daemon.parent.mkdir(parents=True, exist_ok=True)
    for_daemon.write_text(json.dumps([report.to_json() for report in reports]))
    note = places.boot / "cuccu-update.txt"
    lines = "\r\n\r\n".join(map("\r\n".join, said.values())) + "\r\n"
    content = lines.encode("utf-8-sig")  # for Notepad
    with suppress(OSError):  # the boot partition may be full
        if read_plain(note) != content:
            note.write_bytes(content)
            os.sync()


def _name(places: Places, path: Path) -> str:
    """With its drive, since the card and a stick may hold the same name."""
    if path.is_relative_to(places.boot):
        name = Path("SD", path.relative_to(places.boot))
    else:
        name = Path("USB", *path.relative_to(places.sticks).parts[1:])
    return "".join(letter if letter.isprintable() else "?" for letter in str(name))
