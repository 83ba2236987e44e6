"""hotspot_keyfile.py FILE ccmp|any: prints NetworkManager's keyfile for the hotspot in FILE.

FILE is made if it is missing, and never changed, since printed signs depend on it.
"""

import json
import os
import re
import secrets
import sys
import zlib
from ipaddress import IPv4Address
from pathlib import Path

EASILY_READ = "abcdefghjkmnpqrstuvwxyz23456789"
# Nothing that a keyfile would need escaped.
FORMS = {
    "ssid": r"[\w.-]([\w .-]{0,30}[\w.-])?",
    "password": r"[\w.-][\w .-]{6,61}[\w.-]",
    "address": r"[\d.]+",
}
# Unpinned, the hotspot offers TKIP too.
CIPHERS = {"ccmp": "proto=rsn\npairwise=ccmp\ngroup=ccmp\n", "any": ""}
# NetworkManager might pick 13, which some phones never scan. These three do not overlap.
CHANNELS = (1, 6, 11)
# pmf=1 turns protected management frames off, with which some phones fail the handshake.
KEYFILE = """\
[connection]
id=cuccu-hotspot
uuid=6f0b1d52-7c3e-4a59-9d41-c0cc0a11b0c5
type=wifi
autoconnect-priority=100
autoconnect-retries=0

[wifi]
mode=ap
band=bg
channel={channel}
ssid={ssid}

[wifi-security]
key-mgmt=wpa-psk
psk={password}
pmf=1
{ciphers}
[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


def random_text(length: int) -> str:
    return "".join(secrets.choice(EASILY_READ) for _ in range(length))


def create(path: Path) -> None:
    hotspot = {
        "ssid": f"Cuccu-{random_text(4).upper()}",
        "password": random_text(10),
        "address": "10.42.0.1",
    }
    write_whole(path, json.dumps(hotspot).encode() + b"\n")


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_suffix(".new")
    path.parent.mkdir(exist_ok=True)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def read(path: Path) -> dict[str, str]:
    try:
        stored = json.loads(path.read_bytes())
        hotspot = {name: stored[name] for name in FORMS}
        if all(re.fullmatch(form, hotspot[name], re.ASCII) for name, form in FORMS.items()):
            IPv4Address(hotspot["address"])
            return hotspot
    except (ValueError, KeyError, TypeError):
        pass
    sys.exit(
        f"{path} needs an ssid (up to 32 letters, digits, spaces, dots and dashes), a password "
        "(8 to 63 of those) and an address. Mend it, or delete it to get new ones."
    )


def renew_spare(path: Path) -> None:
    """The daemon believes its checksummed spare of the file, and would undo an edit by hand."""
    spare, data = path.parent / "spare" / path.name, path.read_bytes()
    write_whole(spare, b"%08x %b" % (zlib.crc32(data), data))


def main(path: Path, ciphers: str) -> None:
    os.umask(0o077)
    if not path.exists():
        create(path)
    hotspot = read(path)
    # By the name, so that a box keeps its channel and the boxes in a hall spread out.
    channel = CHANNELS[zlib.crc32(hotspot["ssid"].encode()) % len(CHANNELS)]
    print(KEYFILE.format(**hotspot, channel=channel, ciphers=CIPHERS[ciphers]), end="")
    renew_spare(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
