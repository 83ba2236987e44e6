"""The maker's signature, which `ssh-keygen -Y` makes and checks."""

import re
import subprocess
import tempfile
from pathlib import Path

from companion.store.copies.small_files import read_plain

# A signature that the same key made for anything else does not count.
_PURPOSE = ("-n", "cuccu-update")
_PUBLIC_KEY = re.compile(rb"(?m)^[^#\w\n]*((?:ssh|ecdsa|sk)-\S+)[ \t]+(AAAA[\w+/=]+)")


def sign(data: bytes, private_key: Path) -> bytes:
    # From a file: given its input, ssh-keygen may not ask the terminal for a passphrase.
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "update")).write_bytes(data)
        sign_with: list[str | Path] = ["ssh-keygen", "-q", "-Y", "sign", "-f", private_key]
        subprocess.run([*sign_with, *_PURPOSE, file], check=True)
        return file.with_suffix(".sig").read_bytes()


def public_keys(file: Path) -> list[bytes]:
    """One on each line, however an editor has saved the file. UTF-16 only adds NULs to them."""
    text = (read_plain(file) or b"").replace(b"\0", b"")
    return [b" ".join(key) for key in _PUBLIC_KEY.findall(text)]


def is_signed(data: bytes, signature: bytes, keys: list[bytes]) -> bool:
    """Whether one of `keys` has signed exactly these bytes."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "signers").write_bytes(b"".join(b"maker %b\n" % key for key in keys))
        Path(scratch, "signature").write_bytes(signature)
        files = ("-f", "signers", "-s", "signature")
        command = ["ssh-keygen", "-q", "-Y", "verify", *_PURPOSE, "-I", "maker", *files]
        return subprocess.run(command, input=data, cwd=scratch).returncode == 0
