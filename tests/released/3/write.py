"""Wrote the files beside it. It runs on release 0.3.0 (e9b26dd) alone, from the top of a checkout:

    PYTHONPATH=$PWD python PATH/TO/write.py

`data.zip` is a whole data folder, left by a daemon that was killed in mid-hand. Its last moves are
only in the write-ahead logs. Ugo has been erased, and a recovery has not yet been seen.
"""

import json
import shutil
import signal
import tempfile
from pathlib import Path

from tests.support.daemon import Daemon

HERE = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder, Daemon(Path(folder)) as daemon:
    api, host = daemon.api, daemon.stranger.with_key(daemon.keys["host"])
    api.game_won_by("Anna", ["Anna", "Ugo"], stake=100)
    (HERE / "backup.sqlite").write_bytes(host.get("/ui/host/backup").body)
    (ugo,) = host.get("/ui/club/people?name=ugo").json["people"]
    assert host.post(f"/ui/club/people/{ugo['player']}/erase").status == 200
    api.game_won_by("Bruno", ["Anna", "Bruno"], stake=100)
    daemon.stop()
    (daemon.data / "tally").unlink()
    daemon.start()
    phone = daemon.stranger.joined(daemon.keys["host"])
    api.start()
    api.play("dealer 4", "showdown", "lose 2", "passo")
    shown = {"cookie": phone.headers["Cookie"], "state": api.state()}
    (HERE / "shown.json").write_text(json.dumps(shown))
    (HERE / "history.cuccu").write_bytes(host.get("/ui/club/export?format=records").body)
    daemon.stop(signal.SIGKILL)
    shutil.make_archive(HERE / "data", "zip", folder)
