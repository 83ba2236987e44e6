"""The two copies of the data that an update makes: one for the trial, and one to keep."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from companion.update.places import Places

# The whole data folder, so the database, its mirror and the keys stay in step.
_COPY = 'find . -mindepth 1 -maxdepth 1 ! -name set-aside -exec cp -a -t "$1" {} +'
# The new copy is whole before the old one goes.
_BACK_UP = f"""
mkdir -p set-aside && rm -rf "$1~" && mkdir "$1~"
sh -ec '{_COPY}' - "$1~"
sync && rm -rf "$1" && mv "$1~" "$1"
"""
# A database that is missing or damaged has format 0, and is the daemon's to recover.
_READ_FORMAT = """
import sqlite3, sys
try:
    print(sqlite3.connect(sys.argv[1], uri=True).execute("PRAGMA user_version").fetchone()[0])
except sqlite3.Error:
    print(0)
"""


def back_up(places: Places) -> None:
    _as_the_daemon(places, "sh", "-ec", _BACK_UP, "-", "set-aside/before-update")


def copy_for_trial(places: Places) -> None:
    owner = places.data.stat()
    places.trial_data.mkdir(mode=0o700)
    os.chown(places.trial_data, owner.st_uid, owner.st_gid)
    _as_the_daemon(places, "sh", "-ec", _COPY, "-", places.trial_data)


def trial_copy_format(places: Places) -> int:
    database = f"{(places.trial_data / 'games.sqlite').as_uri()}?mode=ro"
    return int(_as_the_daemon(places, sys.executable, "-I", "-c", _READ_FORMAT, database))


def discard_trial_copy(places: Places) -> None:
    if places.trial_data.exists():
        shutil.rmtree(places.trial_data)


def _as_the_daemon(places: Places, *command: str | Path) -> bytes:
    """Root never follows a path in the daemon's folder, where it could be a planted link."""
    owner = places.data.stat()
    return subprocess.check_output(command, cwd=places.data, user=owner.st_uid, group=owner.st_gid)
