"""The update file: a line with the checksum of the rest, a signature, and the zip that it signs.

The zip holds wheels and a manifest. Every installed box reads this format, so it can never change.
`ssh-keygen -Y` makes and checks the signature. The updater of 0.2.0 knows none, and skips it as any
reader of zips does.
"""

import hashlib
import io
import json
import re
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from companion.common.errors import Refusal
from companion.common.json_converter import read_json, to_json
from companion.update.release import Version, read_version

MANIFEST = "cuccu-update.json"

_HEADER = b"cuccu-update 1 sha256 %b\n"
_HEADER_BYTES = len(_HEADER % bytes(64))
_SIGNATURE = re.compile(
    rb"-----BEGIN SSH SIGNATURE-----\n[^-]{1,8000}-----END SSH SIGNATURE-----\n"
)
_OUR_WHEEL = re.compile(r"cuccu_companion-(\d+(?:\.\d+)*)-py3-none-any\.whl")
_MIGRATION = re.compile(r"companion/store/migrations/\d+\.sql")
_MOST_BYTES = 50_000_000  # it is held in memory, and a real one has 8 MB
# A signature that the same key made for anything else does not count.
_PURPOSE = ("-n", "cuccu-update")
_PUBLIC_KEY = re.compile(rb"(?m)^[^#\w\n]*((?:ssh|ecdsa|sk)-\S+)[ \t]+(AAAA[\w+/=]+)")


class PassedOver(Refusal):
    """Why a file is not installed. Its code is a finding's."""


@dataclass(frozen=True)
class Manifest:
    id: str  # the same for the same wheels
    data_format: int  # the latest that its release can open


@dataclass(frozen=True)
class UpdateFile:
    path: Path
    version: Version
    manifest: Manifest
    # The bytes that were verified. The file is never read again, since a stick could change it.
    archive: bytes = field(repr=False)

    def unpack(self, folder: Path) -> None:
        with zipfile.ZipFile(io.BytesIO(self.archive)) as archive:
            archive.extractall(folder)


def write_update(path: Path, wheels: Iterable[Path], private_key: Path) -> None:
    contents = {wheel.name: wheel.read_bytes() for wheel in sorted(wheels)}
    (ours,) = filter(_OUR_WHEEL.fullmatch, contents)
    with zipfile.ZipFile(io.BytesIO(contents[ours])) as wheel:
        migrations = list(filter(_MIGRATION.fullmatch, wheel.namelist()))
    manifest = Manifest(_checksum(b"".join(contents.values())), data_format=len(migrations))
    contents[MANIFEST] = json.dumps(to_json(manifest)).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    body = _sign(packed.getvalue(), private_key) + packed.getvalue()
    path.write_bytes(_HEADER % _checksum(body).encode() + body)


def read_update(path: Path, maker_key: Path) -> UpdateFile:
    """Raises PassedOver unless the maker signed every byte. The zip is opened only after that."""
    signed = _signed_part(_sound_body(path), maker_key)
    try:
        with zipfile.ZipFile(io.BytesIO(signed)) as archive:
            (ours,) = filter(None, map(_OUR_WHEEL.fullmatch, archive.namelist()))
            manifest = read_json(Manifest, archive.read(MANIFEST))
        return UpdateFile(path, read_version(ours[1]), manifest, signed)
    except (ValueError, KeyError, Refusal, zipfile.BadZipFile) as error:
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
        if not _is_signed(signed, signature[0], keys):
            raise PassedOver("update-other-maker")
    except OSError as error:
        raise PassedOver("update-unchecked") from error
    return signed


def _sign(data: bytes, private_key: Path) -> bytes:
    # From a file: given its input, ssh-keygen may not ask the terminal for a passphrase.
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "update")).write_bytes(data)
        sign_with: list[str | Path] = ["ssh-keygen", "-q", "-Y", "sign", "-f", private_key]
        subprocess.run([*sign_with, *_PURPOSE, file], check=True)
        return file.with_suffix(".sig").read_bytes()


def public_keys(file: Path) -> list[bytes]:
    """Reads one from each line, however an editor has saved the file. UTF-16 only adds NULs."""
    try:
        text = file.read_bytes().replace(b"\0", b"")
    except OSError:
        return []
    return [b" ".join(key) for key in _PUBLIC_KEY.findall(text)]


def _is_signed(data: bytes, signature: bytes, keys: list[bytes]) -> bool:
    """Whether one of `keys` has signed exactly these bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "signers").write_bytes(b"".join(b"maker %b\n" % key for key in keys))
        Path(scratch, "signature").write_bytes(signature)
        files = ("-f", "signers", "-s", "signature")
        command = ["ssh-keygen", "-q", "-Y", "verify", *_PURPOSE, "-I", "maker", *files]
        return subprocess.run(command, input=data, cwd=scratch).returncode == 0


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
