"""The seat buttons and the choice of game, as release e6b1153 kept them between two games."""

import shutil
from pathlib import Path

from companion.table.table import Table
from tests.support.box import ROUND_TABLE, PlayedBox
from tests.support.table import Club


def test_those_who_had_tapped_are_the_lobbys_guests(tmp_path):
    club = Club(Path(shutil.copy(Path(__file__).with_name("2") / "lobby.sqlite", tmp_path)))
    last, lobby = club.table.snapshot, club.state["lobby"]
    assert last.places == (1, 4, 8)
    assert [(guest["name"], guest["player"], guest["place"]) for guest in lobby["guests"]] == [
        ("Bruno", last.seated[1], 4),
        ("", last.seated[2], 8),
        ("", None, 11),
    ]
    assert Table(2, club.writer, club.clock).snapshot.state["lobby"]["variant"] == "campli"
    with PlayedBox(club, ROUND_TABLE) as box:
        box.hold(12)
    assert (club.state["variant"], len(club.counters)) == ("lu-stu", 3)
    club.writer.close()
