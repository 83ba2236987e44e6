"""The update file: a line with the checksum of the rest, a signature, and the zip that it signs.

The zip holds wheels and a manifest. Every installed box reads this format, so it can never change.
The updater of 0.2.0 knows no signature, and skips it as any reader of zips does.
"""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from companion.update.signature import is_signed, public_keys, sign

MANIFEST = "cuccu-update.json"

_HEADER = b"cuccu-update 1 sha256 %b\n"
_HEADER_BYTES = len(_HEADER % bytes(64))
_SIGNATURE = re.compile(
    rb"-----BEGIN SSH SIGNATURE-----\n[^-]{1,8000}-----END SSH SIGNATURE-----\n"
)
_OUR_WHEEL = re.compile(r"cuccu_companion-(\d+(?:\.\d+)*)-py3-none-any\.whl")
_MIGRATION = re.compile(r"companion/store/migrations/\d+\.sql")
_MOST_BYTES = 50_000_000  # it is held in memory, and a real one has 8 MB

Version = tuple[int, ...]


class PassedOver(Exception):
    """Why a file is not installed, as the code of a finding."""

    def __init__(self, outcome: str) -> None:
        super().__init__(outcome)
        self.outcome = outcome


@dataclass(frozen=True)
class UpdateFile:
    path: Path
    version: Version
    id: str  # the same for the same wheels
    data_format: int  # the latest that its release can open
    # The bytes that were verified. The file is never read again, since a stick could change it.
    archive: bytes = field(repr=False)

    def unpack(self, folder: Path) -> None:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            archive.extractall(folder)


def read_version(text: str) -> Version:
    return tuple(map(int, text.split(".")))


def version_text(version: Version) -> str:
    return ".".join(map(str, version))


def write_update(path: Path, wheels: Iterable[Path], private_key: Path) -> None:
    contents = {wheel.name: wheel.read_bytes() for wheel in sorted(wheels)}
    (ours,) = filter(_OUR_WHEEL.fullmatch, contents)
    with zipfile.ZipFile(io.BytesIO(contents[ours])) as wheel:
        migrations = list(filter(_MIGRATION.fullmatch, wheel.namelist()))
    manifest = {"id": _checksum(b"".join(contents.values())), "data_format": len(migrations)}
    contents[MANIFEST] = json.dumps(manifest).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    body = sign(packed.getvalue(), private_key) + packed.getvalue()
    path.write_bytes(_HEADER % _checksum(body).encode() + body)


def read_update(path: Path, maker_key: Path) -> UpdateFile:
    """Raises PassedOver unless the maker signed every byte. The zip is opened only after that."""
    signed = _signed_part(_sound_body(path), maker_key)
    try:
        with zipfile.ZipFile(io.BytesIO(signed)) as archive:
            (ours,) = filter(None, map(_OUR_WHEEL.fullmatch, archive.namelist()))
            manifest = json.loads(archive.read(MANIFEST))
        version = read_version(ours[1])
        return UpdateFile(path, version, manifest["id"], manifest["data_format"], signed)
    except (ValueError, KeyError, zipfile.BadZipFile) as error:
        raise PassedOver("update-damaged") from error


def _sound_body(path: Path) -> bytes:
    """The checksum tells a bad copy from a bad signature."""
    try:
        if (size := path.stat().st_size) > _MOST_BYTES:
            raise PassedOver("update-too-large")
        with path.open("rb") as file:
            header, body = file.read(_HEADER_BYTES), file.read(size)
    except OSError as error:
        raise PassedOver("update-damaged") from error
    if header != _HEADER % _checksum(body).encode():
        raise PassedOver("update-damaged")
    return body


def _signed_part(body: bytes, maker_key: Path) -> bytes:
    if not (signature := _SIGNATURE.match(body)):
        raise PassedOver("update-unsigned")
    if not (keys := public_keys(maker_key)):
        raise PassedOver("update-no-key")
    signed = body[signature.end() :]
    try:
        if not is_signed(signed, signature[0], keys):
            raise PassedOver("update-other-maker")
    except OSError as error:
        raise PassedOver("update-unchecked") from error
    return signed


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
