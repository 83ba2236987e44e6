import json
import sqlite3
from contextlib import closing

import pytest

from companion.common.errors import Refusal
from companion.store.database import MIGRATIONS, open_database
from tests.support.table import Club, phone


def test_every_commit_is_synced_to_a_write_ahead_log(club):
    pragmas = ("journal_mode", "synchronous", "user_version")
    assert [club.sql(f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, len(MIGRATIONS)]


def test_a_move_is_on_disk_before_anyone_hears_of_it(club):
    stored_when_heard = []

    def listener():
        with closing(sqlite3.connect(club.path)) as other:
            stored_when_heard.append(other.execute("SELECT max(version) FROM log").fetchone()[0])

    club.table.listen(listener)
    club.start()
    assert stored_when_heard == [1, 2]


def test_the_log_only_grows_and_says_who_made_each_move(club):
    club.start()
    club.say("sto", "undo", by=phone("a"))
    assert club.sql("SELECT moves, source FROM log WHERE version > 1") == [
        ("dealer 4", "key:table"),
        ("sto", "device:a"),
        ("undo", "device:a"),
    ]


def test_outcomes_and_money_are_stored_as_decided_and_follow_an_undo(club):
    def stored():
        hands = [json.loads(row[0])["losers"] for row in club.sql("SELECT outcome FROM hands")]
        return hands, club.sql("SELECT paid, won FROM seats"), club.sql("SELECT over FROM games")

    club.start(2, counters=1, buy_back="doubling")
    club.say("showdown", "lose 1", "buyback 1", "showdown", "show 1=V 2=I")
    assert stored() == ([[1], [2]], [(600, 800), (200, None)], [(1,)])
    club.say("correct 2=X")
    assert stored() == ([[1], [1]], [(600, None), (200, None)], [(0,)])
    club.say("undo", "undo", "undo", "undo")
    assert stored() == ([[1]], [(200, None), (200, None)], [(0,)])


def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(club):
    club.start()
    club.sql("PRAGMA max_page_count = 1")
    assert club.refuses("sto", id="x" * 50_000) == "disk-full"
    club.sql("PRAGMA max_page_count = 100000")
    club.say("passo")
    club.restart()
    assert (club.state["version"], club.state["ask"]["holder"]) == (3, 2)


def test_a_move_that_gave_up_on_a_stalled_disk_is_not_made_later(tmp_path):
    club = Club(tmp_path / "games.sqlite", patience=0.2)
    club.start()
    with club.stalled_disk():
        assert club.refuses("sto") == "disk-busy"
    club.restart()
    assert club.state["turn"] == 1
    club.writer.close()


def test_a_database_from_a_newer_release_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "games.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer-database"):
        open_database(path)
    assert path.read_bytes() == before


def test_a_new_row_of_the_log_is_not_marked_as_one_of_format_1(club):
    club.start()
    assert club.sql("SELECT DISTINCT format FROM log") == [(2,)]
