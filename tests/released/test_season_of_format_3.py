"""One evening at two tables, as release 0.3.0 stored it."""

import json
import shutil
from pathlib import Path

from tests.support.client import UI
from tests.support.history import CLUB, balances, correct, ok, places, take_back
from tests.support.server import serving

FILES = Path(__file__).with_name("3") / "season"
SHOWN = json.loads((FILES / "shown.json").read_text())


def test_its_nights_and_its_ranking_stay_and_its_games_gain_places(tmp_path):
    shutil.copy(FILES / "backup.sqlite", tmp_path / "games.sqlite")
    with serving(tmp_path) as served:
        host = served.stranger.with_key(served.keys["host"])
        board = host.get(f"{CLUB}/leaderboard").json["players"]
        assert [{key: one[key] for key in SHOWN["leaderboard"][0]} for one in board] == (
            SHOWN["leaderboard"]
        )
        assert host.get(f"{CLUB}/nights").json["nights"] == SHOWN["nights"]
        assert balances(host, 2) == {"Ugo": 1000, "Anna": -500, "Zoe": -500}
        assert places(host, 1) == [
            {"Carla": 1, "Dino": 2, "Anna": 3, "Bruno": 4},
            {"Anna": 1, "Dino": 2, "Bruno": 3, "Carla": 4},
        ]
        ok(take_back(host))  # of Anna's win
        assert places(host, 1)[1] == {"Dino": 1, "Bruno": 2, "Anna": 3, "Carla": 4}

        ok(host.post(f"{UI}/close-night"))
        assert [one["closed"] for one in host.get(f"{CLUB}/nights").json["nights"]] == [False, True]
        ok(correct(host, "season"))
        leagues = [one["league"]["ranked_by"] for one in host.get(f"{CLUB}/season").json["seasons"]]
        assert leagues == ["chance", "points"]
