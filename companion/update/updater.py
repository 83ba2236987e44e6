"""An update from start to end. The plug may be pulled anywhere: docs/updating.md has the order."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from companion.box.drivers.spi_leds import SpiStrip
from companion.box.profile import ProfileError, load_profile
from companion.box.ring import renderer, signals
from companion.store.atomic_files import write_whole
from companion.system.workers import Workers
from companion.update.choosing import choose, remember_refusal, remember_update
from companion.update.data_copies import (
    back_up,
    copy_for_trial,
    discard_trial_copy,
    trial_copy_format,
)
from companion.update.places import Places
from companion.update.release import (
    build_release,
    discard_unused_releases,
    renew_system_files,
    switch_to,
)
from companion.update.signature import public_keys
from companion.update.telling import tell
from companion.update.trial import try_release
from companion.update.update_file import PassedOver, UpdateFile, version_text

_RELEASE_BYTES = 300_000_000  # a venv and its wheels, with room to spare


def update(places: Places) -> bool:
    """True if it has switched to another release, whose own updater must now finish the job."""
    installed = _finish(places)
    choice = choose(places)
    passed_over = choice.passed_over
    if installed:  # the file that it came from was not passed over
        passed_over = {path: why for path, why in passed_over.items() if why != "update-installed"}
    if choice.files:
        try:
            _install(places, choice.files)
            return True
        except PassedOver as refusal:
            passed_over |= {file.path: refusal.outcome for file in choice.files}
    tell(places, installed, passed_over)
    return False


def _install(places: Places, copies: list[UpdateFile]) -> None:
    if not _has_room(places):
        raise PassedOver("update-no-room")
    file = copies[0]
    is_earlier = file.version < places.installed_version()
    places.work.mkdir(parents=True)
    try:
        release = _try(places, file)
        with _ring_says_wait(places):
            discard_trial_copy(places)
            if not is_earlier:  # or the copy from before a bad update would go when most needed
                print("Backing up the data", flush=True)
                back_up(places)
    except Exception as error:  # whatever a release gets wrong, the old one stays and says so
        print(error, flush=True)
        outcome = error.outcome if isinstance(error, PassedOver) else "update-failed"
        _finish(places)
        remember_refusal(places, copies, outcome)
        raise PassedOver(outcome) from error
    (places.work / release.name).write_text("went-back" if is_earlier else "updated")
    switch_to(places, release)


def _try(places: Places, file: UpdateFile) -> Path:
    """A release that has passed its trial."""
    version = version_text(file.version)
    with _ring_says_wait(places):
        copy_for_trial(places)
        if trial_copy_format(places) > file.data_format:
            raise PassedOver("update-too-old")
        print(f"Building {version}", flush=True)
        file.unpack(places.unpacked)
        release = build_release(places, places.unpacked)
    print(f"Trying {version} on a copy of the data", flush=True)
    try_release(places, release)
    return release


def _finish(places: Places) -> str | None:
    """Ends whatever update was begun, by making the system match the release now in use.

    Returns the update's outcome, if it got as far as the switch.
    """
    if not places.work.exists():
        return None
    discard_trial_copy(places)
    discard_unused_releases(places)
    renew_system_files(places)
    outcome = None
    # The updater of 0.2.0 names its mark for the version, and leaves it empty.
    names = (places.current.resolve().name, version_text(places.installed_version()))
    if mark := next((places.work / name for name in names if (places.work / name).exists()), None):
        outcome = mark.read_text() or "updated"
        _take_the_key(places)
        remember_update(places)
        tell(places, outcome, {})
        mark.unlink()
    os.sync()
    shutil.rmtree(places.work)
    return outcome


def _take_the_key(places: Places) -> None:
    """A box of 0.2.0 has none, and gets that of the maker whose file it has just installed."""
    if not public_keys(places.maker_key):
        carried = places.current / "share/systemd" / places.maker_key.name
        with suppress(OSError):  # the box then says that it has no key
            write_whole(places.maker_key, carried.read_bytes())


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
