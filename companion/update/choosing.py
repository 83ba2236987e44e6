"""Which of the files on the card and the sticks to install, and why not the others.

A version says nothing of what is wanted, since going back is installing an earlier file. So the box
takes the one signed file that is new to it, and remembers the others under their names.
"""

import json
import os
import subprocess
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from companion.common.errors import Refusal
from companion.common.json_converter import read_json
from companion.store.small_files import write_whole
from companion.update.places import Places
from companion.update.update_file import MANIFEST, Manifest, PassedOver, UpdateFile, read_update


@dataclass(frozen=True)
class Choice:
    files: list[UpdateFile]  # the one to install, and any copies of it
    passed_over: dict[Path, str]  # with the outcome of each


def choose(places: Places) -> Choice:
    signed, passed_over = _read_all(places)
    remembered, installed = _remembered(places), _installed(places)
    new = []
    for file in signed:
        if file.manifest == installed:
            passed_over[file.path] = "update-installed"
        elif outcome := remembered.get(_identity(file)):
            passed_over[file.path] = outcome
        else:
            new.append(file)
    if len({file.manifest.id for file in new}) > 1:
        return Choice([], passed_over | {file.path: "update-several" for file in new})
    return Choice(new, passed_over)


def remember_refusal(places: Places, files: list[UpdateFile], outcome: str) -> None:
    """Trying again would hold up every start by minutes. Renaming the file asks for that."""
    remembered = _remembered(places) | {_identity(file): outcome for file in files}
    write_whole(places.remembered, json.dumps(remembered).encode())


def remember_update(places: Places) -> None:
    """Whatever is there now must not take the new release's place at a later boot."""
    write_whole(places.current / MANIFEST, (places.unpacked / MANIFEST).read_bytes())
    left = {_identity(file): "update-left" for file in _read_all(places)[0]}
    write_whole(places.remembered, json.dumps(left).encode())


def _read_all(places: Places) -> tuple[list[UpdateFile], dict[Path, str]]:
    """The files that the maker has signed, and what is wrong with each of the rest."""
    script = places.current / "share/systemd/find-updates"
    listed = subprocess.check_output(["bash", script, places.root]).split(b"\0")[:-1]
    signed, passed_over = [], {}
    for path in (Path(os.fsdecode(name)) for name in listed):
        try:
            _check_name(places, path)
            signed.append(read_update(path, places.maker_key))
        except PassedOver as refusal:
            passed_over[path] = refusal.code
    return signed, passed_over


def _check_name(places: Places, path: Path) -> None:
    is_at_the_top = path.parent == places.boot or path.parent.parent == places.sticks
    if not (is_at_the_top and fnmatchcase(path.name.lower(), "cuccu-*.update")):
        raise PassedOver("update-misnamed")


def _identity(file: UpdateFile) -> str:
    return f"{file.manifest.id} {file.path.name}"


def _remembered(places: Places) -> dict[str, str]:
    """The outcome of each file that is not new, by its identity."""
    try:
        return read_json(dict[str, str], places.remembered.read_bytes())
    except (OSError, Refusal):
        return {}


def _installed(places: Places) -> Manifest | None:
    """Of the file that the release in use came from. The installer's releases have none."""
    try:
        return read_json(Manifest, (places.current / MANIFEST).read_bytes())
    except (OSError, Refusal):
        return None
