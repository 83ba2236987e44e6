"""Building a release beside the one in use, as the installer does, but with no network."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from companion.update.places import Places

_UNITS = "etc/systemd/system"
# What the installer copies out of a release, beside the units.
_SYSTEM_FILES = {
    "50-cuccu.rules": "etc/polkit-1/rules.d/50-cuccu.rules",
    "cuccu": "usr/local/bin/cuccu",
    "journal.conf": "etc/systemd/journald.conf.d/90-cuccu.conf",
    "replace-sign": "opt/cuccu/replace-sign",
}
_FOR_GOING_BACK = ("cuccu.service", "50-cuccu.rules", "cuccu")  # the installer's go_live
_STEP_SECONDS = 1800


def run(*command: str | Path) -> None:
    subprocess.run(command, stdin=subprocess.DEVNULL, check=True, timeout=_STEP_SECONDS)


def build_release(places: Places, wheels: Path) -> Path:
    release = Path(tempfile.mkdtemp(dir=places.releases, prefix=""))
    release.chmod(0o755)
    python, share = release / "bin/python", release / "share"
    run(places.root / "usr/bin/python3", "-m", "venv", "--system-site-packages", release)
    offline = ("--isolated", "--no-index", "--no-cache-dir", "--disable-pip-version-check")
    (ours,) = wheels.glob("cuccu_companion-*.whl")
    run(python, "-I", "-m", "pip", "install", "--quiet", *offline, "--find-links", wheels, ours)
    shutil.rmtree(share, ignore_errors=True)  # the dependencies' manual pages
    (package,) = release.glob("lib/python3*/site-packages/companion")
    share.symlink_to(package.relative_to(release))
    run(python, "-I", share / "systemd/check_imports.py")
    (release / "system").mkdir()
    for name in _FOR_GOING_BACK:
        shutil.copyfile(share / "systemd" / name, release / "system" / name)
    return release


def switch_to(places: Places, release: Path) -> None:
    """One rename, so the box has either the old release or the new one."""
    link = places.current.with_name("current~")
    link.unlink(missing_ok=True)
    link.symlink_to(release)
    os.sync()
    link.replace(places.current)
    os.sync()


def renew_system_files(places: Places) -> None:
    """Only those that this box has: a hub's unit, for one, is on no other box."""
    source = places.current / "share/systemd"
    units = {unit.name: f"{_UNITS}/{unit.name}" for unit in source.glob("cuccu*.*")}
    for name, place in (units | _SYSTEM_FILES).items():
        target = places.root / place
        if target.is_file() and target.read_bytes() != (source / name).read_bytes():
            draft = target.with_name(f"{target.name}~")
            shutil.copyfile(source / name, draft)
            shutil.copymode(target, draft)
            os.sync()
            draft.replace(target)
    run("systemctl", "daemon-reload")


def discard_unused_releases(places: Places) -> None:
    for release in places.releases.iterdir():
        if not release.samefile(places.current):
            shutil.rmtree(release)
