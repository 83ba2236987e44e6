"""Starting a new release on a copy of the data, so that its failure leaves nothing to undo."""

import os
import shutil
import subprocess
from pathlib import Path

from companion.update.places import Places
from companion.update.release import run

_UNIT = "cuccu-trial.service"
# Added to the release's own unit, whose sandbox and devices it keeps. No phone or hub can reach
# the copy, and the trial cannot change the Wi-Fi or the real data.
_OVERRIDES = """
[Service]
Restart=no
StateDirectory=
StateDirectory={state}
Environment=CUCCU_DATA_DIR={data}
PrivateNetwork=yes
InaccessiblePaths=-/run/dbus
"""
# The new copy is whole before the old one goes.
_BACK_UP = """
mkdir -p set-aside && rm -rf set-aside/before-update~ && mkdir set-aside/before-update~
find . -mindepth 1 -maxdepth 1 ! -name set-aside -exec cp -a -t set-aside/before-update~ {} +
sync && rm -rf set-aside/before-update && mv set-aside/before-update~ set-aside/before-update
"""


def back_up(places: Places) -> Path:
    """Copies the whole data folder, so the database, its mirror and the keys stay in step."""
    _as_the_daemon(places, "sh", "-ec", _BACK_UP)
    return places.data / "set-aside/before-update"


def try_release(places: Places, release: Path, backup: Path) -> None:
    """Raises unless it gets as far as serving every page, its migrations included."""
    copy, owner = places.trial_data, places.data.stat()
    copy.mkdir(mode=0o700)
    os.chown(copy, owner.st_uid, owner.st_gid)
    _as_the_daemon(places, "cp", "-a", "--no-target-directory", backup, copy)
    text = (release / "share/systemd/cuccu.service").read_text(encoding="utf-8")
    # Without [Unit], whose ordering could have the trial wait for the update that waits for it.
    text = text[text.index("[Service]") :].replace("/opt/cuccu/current", str(release))
    text += _OVERRIDES.format(state=copy.relative_to(places.state.parent), data=copy)
    unit = places.root / "run/systemd/system" / _UNIT
    unit.parent.mkdir(parents=True, exist_ok=True)
    unit.write_text(text, encoding="utf-8")
    try:
        run("systemctl", "daemon-reload")
        run("systemctl", "start", _UNIT)
    finally:
        run("systemctl", "stop", _UNIT)
        unit.unlink()
    shutil.rmtree(copy)


def _as_the_daemon(places: Places, *command: str | Path) -> None:
    """Root never follows a path in the daemon's folder, where it could be a planted link."""
    owner = places.data.stat()
    subprocess.run(command, cwd=places.data, user=owner.st_uid, group=owner.st_gid, check=True)
