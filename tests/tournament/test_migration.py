"""Tournaments that release 7aa31a8 stored."""

import json
from pathlib import Path

from tests.support.daemon import Daemon, cuccu
from tests.support.hall import host_of

FILES = Path(__file__).with_name("released")


def test_they_keep_their_standings_and_prizes_and_can_be_corrected_and_finished(tmp_path):
    assert cuccu("restore", "--data-dir", tmp_path, FILES / "backup.sqlite").returncode == 0
    with Daemon(tmp_path) as daemon:
        organiser = host_of(daemon)
        opened = [
            organiser.host.get(f"/ui/hall/results?format=json&tournament={n}").json["standings"]
            for n in (1, 2)
        ]
        assert opened == json.loads((FILES / "standings.json").read_text())
        assert opened[0][0]["prize"] == 22_50

        (heat,) = organiser.heats()
        organiser.step("result", heat=heat["id"], order=[heat["players"][1]["entry"]])
        organiser.take_back()
        organiser.draw(1, venues=())
        assert set(organiser.names()[0]) == {"Holder", heat["players"][0]["name"]}
        organiser.enter_in_seat_order()
        assert organiser.view()["champion"] == organiser.names()[0][0]
