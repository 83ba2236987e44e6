"""Wrote `season/`. It runs on release 0.3.0 (e9b26dd) alone, from the top of a checkout:

    PYTHONPATH=$PWD python PATH/TO/write_season.py

Two tables play on one evening, and so have a night each. Both are left open.
"""

import json
import tempfile
from pathlib import Path

from tests.support.daemon import Daemon
from tests.support.history import correct, ok

HERE = Path(__file__).with_name("season")

with tempfile.TemporaryDirectory() as folder, Daemon(Path(folder)) as daemon:
    host = daemon.stranger.with_key(daemon.keys["host"])
    host.start(["Anna", "Bruno", "Carla", "Dino"], stake=100, rules={"counters": 1})
    host.play("dealer 1", "showdown", "lose 2", "seats 4 3 2 1", "showdown", "lose 4")
    host.play("showdown", "lose 1")
    host.start(["Anna", "Bruno", "Carla", "Dino"], stake=100, rules={"counters": 1})
    game = host.play("dealer 1", "fine 3", "showdown", "lose 1", "showdown", "lose 2")["game"]
    ok(correct(host, "winner", game=game, entrants=[1]))
    ok(host.post("/ui/host/tables", count=2))
    other = "/api/v1/tables/2"
    terms = {"variant": "basic", "stake": 500, "rules": {"counters": 1}}
    ok(host.post(f"{other}/games", players=["Anna", "Ugo", "Zoe"], **terms))
    for move in ("dealer 1", "showdown", "lose 1 3"):
        ok(host.post(f"{other}/moves", move=move))
    shown = {
        "leaderboard": host.get("/ui/club/leaderboard").json["players"],
        "nights": host.get("/ui/club/nights").json["nights"],
    }
    (HERE / "shown.json").write_text(json.dumps(shown))
    (HERE / "backup.sqlite").write_bytes(host.get("/ui/host/backup").body)
