"""An update from start to end. The plug may be pulled anywhere: docs/updating.md has the order."""

import json
import os
import shutil
import subprocess
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from companion.box.drivers.spi_leds import SpiStrip
from companion.box.profile import ProfileError, load_profile
from companion.box.ring import renderer, signals
from companion.store.atomic_files import write_whole
from companion.store.copies.small_files import read_plain
from companion.system.update_report import REPORT, UpdateReport
from companion.system.workers import Workers
from companion.update.places import Places
from companion.update.release import (
    build_release,
    discard_unused_releases,
    renew_system_files,
    switch_to,
)
from companion.update.trial import back_up, try_release
from companion.update.update_file import Damaged, UpdateFile, read_update, version_text
from companion.words.wording import LANGUAGES, Wording

_RELEASE_BYTES = 300_000_000  # a venv and its wheels, with room to spare
_FAILURES = (OSError, subprocess.SubprocessError, zipfile.BadZipFile)


def update(places: Places, files: Sequence[Path]) -> bool:
    """Installs the newest of `files`. True if it did, and the new release must now `finish`."""
    sound, damaged = [], []
    for path in files:
        try:
            sound.append(read_update(path))
        except Damaged as error:
            print(f"{path} is damaged: {error}", flush=True)
            damaged.append(path)
    newer = [one for one in sound if one.version > places.installed_version()]
    if newer:
        return _install(places, max(newer, key=lambda one: one.version))
    if damaged:
        _tell(places, "update-damaged", damaged[0].name)
    return False


def finish(places: Places) -> None:
    """Ends whatever update was begun, by making the system match the release now in use."""
    if not places.work.exists():
        return
    discard_unused_releases(places)
    renew_system_files(places)
    version = version_text(places.installed_version())
    if (places.work / version).exists():
        _tell(places, "updated", version)
    os.sync()
    shutil.rmtree(places.work)


def _install(places: Places, file: UpdateFile) -> bool:
    version = version_text(file.version)
    # Trying again would hold up every start by minutes. Renaming the file asks for that.
    failed = places.state / "failed"
    identity = f"{file.checksum} ".encode() + os.fsencode(file.path.name)
    if failed.exists() and failed.read_bytes() == identity:
        _tell(places, "update-failed", version)
        return False
    if not _has_room(places):
        _tell(places, "update-no-room", version)
        return False
    places.work.mkdir(parents=True)
    try:
        (places.work / version).touch()
        os.sync()
        with _ring_says_wait(places):
            print(f"Building {version}", flush=True)
            release = build_release(places, file)
            print("Backing up the data", flush=True)
            backup = back_up(places)
        print(f"Trying {version} on a copy of the data", flush=True)
        try_release(places, release, backup)
    except _FAILURES as error:
        print(error, flush=True)
        finish(places)
        write_whole(failed, identity)
        _tell(places, "update-failed", version)
        return False
    switch_to(places, release)
    return True


def _has_room(places: Places) -> bool:
    """For the release, the backup, the trial's copy, and the copies that a migration makes."""
    data = sum(entry.lstat().st_size for entry in places.data.iterdir())
    return shutil.disk_usage(places.data).free > _RELEASE_BYTES + 6 * data


@contextmanager
def _ring_says_wait(places: Places) -> Iterator[None]:
    try:
        ring = load_profile(places.profile).wiring.ring
    except ProfileError:  # the new release may read it, and the trial will tell
        yield
        return
    with closing(SpiStrip(ring.spi_hz)) as strip, closing(Workers()) as workers:
        workers.start("starting", partial(renderer.signal, strip, ring, signals.starting))
        yield


def _tell(places: Places, outcome: str, text: str) -> None:
    """The daemon says it, and a file on the boot partition keeps it."""
    report = UpdateReport(outcome, text, version_text(places.installed_version()))
    said = [report.finding().worded(Wording(language))["text"] for language in LANGUAGES]
    print(report.finding().worded(Wording("en"))["text"], flush=True)
    for_daemon = places.root / REPORT.lstrip("/")
    for_daemon.parent.mkdir(parents=True, exist_ok=True)
    for_daemon.write_text(json.dumps(report.to_json()))
    note = places.boot / "cuccu-update.txt"
    lines = ("\r\n\r\n".join(said) + "\r\n").encode("utf-8-sig", "replace")  # for Notepad
    with suppress(OSError):  # the boot partition may be full
        if read_plain(note) != lines:
            note.write_bytes(lines)
            os.sync()
