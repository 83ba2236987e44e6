"""Writes the folder `phones`, at the path that it is given. Run it with e6b1153 on PYTHONPATH.

Two hosts' phones and a player's have joined. The backup is from before one host was removed.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.server import serving

out, data = Path(sys.argv[1]), Path(tempfile.mkdtemp())
out.mkdir()
with serving(data) as served:
    phones = {"removed": served.phone("host")}
    (removed,) = phones["removed"].get("/ui/host/phones").json["phones"]
    phones |= {"host": served.phone("host"), "player": served.phone("table")}
    (out / "backup.sqlite").write_bytes(phones["host"].get("/ui/host/backup").body)
    assert phones["host"].post("/ui/host/phones/remove", device=removed["device"]).status == 200
cookies = {name: phone.headers["Cookie"] for name, phone in phones.items()}
(out / "cookies.json").write_text(json.dumps(cookies))
for name in ("games.sqlite", "keys.json"):
    shutil.copy(data / name, out)
