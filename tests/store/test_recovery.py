"""Backups and damage, through the daemon and its commands."""

import os
import signal
import sqlite3

import pytest

from companion.store.backups import Backups, newest_first
from companion.store.data_folder import DataFolder
from tests.support.daemon import cuccu


def a_hand_in(daemon):
    daemon.api.start()
    return daemon.api.play("dealer 4", "showdown", "lose 2")


def truncated(data):
    return data[: len(data) // 2]


def with_a_page_lost(data):
    return data[:8192] + b"\xff" * 4096 + data[12288:]


@pytest.mark.parametrize(
    "spoil", [truncated, with_a_page_lost, lambda _: b"", lambda data: b"x" * len(data)]
)
def test_a_damaged_database_is_set_aside_and_the_latest_backup_takes_over(daemon, spoil):
    before = a_hand_in(daemon)
    daemon.stop()
    database = daemon.data / "games.sqlite"
    database.write_bytes(damaged := spoil(database.read_bytes()))
    daemon.start()
    state = daemon.api.state()
    assert (state["seats"], state["alerts"]) == (before["seats"], ["recovered"])
    assert state["version"] > before["version"] + 100_000
    assert (daemon.data / "set-aside/1/games.sqlite").read_bytes() == damaged
    assert "The database was damaged" in daemon.output
    assert daemon.api.play("sto")["version"] == state["version"] + 1
    daemon.stop(signal.SIGKILL)
    assert daemon.start().api.state()["turn"] == 3


def test_with_no_sound_backup_the_box_starts_afresh_with_the_same_keys_and_says_so(daemon):
    a_hand_in(daemon)
    keys = daemon.keys
    daemon.stop()
    for file in daemon.data.rglob("*.sqlite"):
        file.write_bytes(truncated(file.read_bytes()))
    daemon.start()
    state = daemon.api.state()
    assert (state["phase"], state["alerts"], daemon.keys) == ("idle", ["started-afresh"], keys)
    assert "set-aside/1" in cuccu("doctor", "--data-dir", daemon.data).stdout


def test_a_backup_taken_in_play_is_restored_and_the_present_games_are_kept(daemon, tmp_path):
    before, file = a_hand_in(daemon), tmp_path / "copy.sqlite"
    assert cuccu("backup", "--data-dir", daemon.data, file).returncode == 0
    phone = daemon.stranger.joined(daemon.keys["host"])
    later = phone.play("showdown", "lose 3")
    assert "already running" in cuccu("restore", "--data-dir", daemon.data, file).stderr
    daemon.stop(signal.SIGKILL)
    assert cuccu("restore", "--data-dir", daemon.data, file).returncode == 0
    daemon.start()
    assert phone.state()["seats"] == before["seats"]
    assert phone.move("sto", seen=later["version"]).status == 409
    kept = sqlite3.connect(daemon.data / "set-aside/1/games.sqlite")
    assert kept.execute("SELECT max(version) FROM log").fetchone() == (later["version"],)
    kept.close()


@pytest.mark.parametrize("content", [b"", b"players: Anna", os.urandom(9000)], ids=len)
def test_what_is_no_backup_changes_nothing(daemon, tmp_path, content):
    before = a_hand_in(daemon)
    host = daemon.stranger.with_key(daemon.keys["host"])
    answer = host.send("POST", f"/ui/host/files/backup?offset=0&size={len(content)}", content)
    assert answer.error == (422, "not-a-backup")
    daemon.stop()
    (tmp_path / "file").write_bytes(content)
    assert (
        "not a Cuccù backup"
        in cuccu("restore", "--data-dir", daemon.data, tmp_path / "file").stderr
    )
    assert daemon.start().api.state() == before


def test_backups_follow_changes_at_a_measured_pace_and_only_the_latest_are_kept(club, tmp_path):
    folder = DataFolder.at(tmp_path)
    backups = Backups(folder, club.writer, club.clock)

    def after(seconds, *moves):
        club.say(*moves)
        club.clock.now += seconds
        backups.tend()
        return [int(file.stem) for file in newest_first(folder)]

    club.start()
    assert after(0) == [1]
    assert after(59, "sto") == [1]
    assert after(1) == [2, 1]
    assert after(600) == [2, 1]
    assert [after(60, "sto") for _ in range(2)][-1] == [4, 3, 2]
