"""The update file: one line with a checksum, and then a zip of wheels.

Every installed box reads this format, so it can never change.
"""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

_HEADER = b"cuccu-update 1 sha256 %b\n"
_HEADER_BYTES = len(_HEADER % bytes(64))
_OUR_WHEEL = re.compile(r"cuccu_companion-(\d+(?:\.\d+)*)-py3-none-any\.whl")

Version = tuple[int, ...]


class Damaged(Exception):
    pass


@dataclass(frozen=True)
class UpdateFile:
    path: Path
    checksum: str
    version: Version

    def unpack(self, folder: Path) -> None:
        with zipfile.ZipFile(self.path) as wheels:
            wheels.extractall(folder)


def read_version(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def version_text(version: Version) -> str:
    return ".".join(map(str, version))


def write_update(path: Path, wheels: Iterable[Path]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for wheel in sorted(wheels):
            archive.writestr(zipfile.ZipInfo(wheel.name), wheel.read_bytes())
    body = packed.getvalue()
    path.write_bytes(_HEADER % hashlib.sha256(body).hexdigest().encode() + body)


def read_update(path: Path) -> UpdateFile:
    """Raises Damaged unless every byte is as it was made."""
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        if header != _HEADER % checksum.encode():
            raise Damaged("its checksum does not match")
        with zipfile.ZipFile(path) as wheels:
            (ours,) = filter(None, map(_OUR_WHEEL.fullmatch, wheels.namelist()))
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise Damaged(str(error)) from error
    return UpdateFile(path, checksum, read_version(ours[1]))
