"""The daemon on a disk that is full, read-only or stalled, and with a date that jumps."""

import resource
import signal
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import closing
from pathlib import Path

from tests.support.daemon import ENGLISH, Daemon, cuccu
from tests.support.tournament import eventually

UNLIMITED = (resource.RLIM_INFINITY, resource.RLIM_INFINITY)
NO_ROOM = (0, resource.RLIM_INFINITY)


def test_on_a_full_disk_the_box_starts_refuses_moves_and_recovers_by_itself(daemon):
    daemon.api.start()
    before = daemon.api.play("dealer 4", "passo")
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, NO_ROOM)
    assert daemon.api.move("sto").status == 503
    daemon.stop(signal.SIGKILL)

    daemon.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, NO_ROOM))
    assert (daemon.api.state(), daemon.api.move("sto").status) == (before, 503)
    assert daemon.api.get("/ui/club/nights").status == 200
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, UNLIMITED)
    eventually(lambda: cuccu("backup", "--data-dir", daemon.data, "-", text=False).returncode == 0)
    eventually(lambda: daemon.api.move("sto", id="once").status == 200)
    daemon.stop(signal.SIGKILL)
    assert daemon.start().api.state()["version"] == before["version"] + 1


def test_with_no_room_to_mend_a_copy_the_box_plays_on_from_the_other_and_says_so(daemon):
    daemon.api.start()
    before = daemon.api.play("dealer 4", "passo")
    daemon.stop()
    (daemon.data / "games.sqlite").write_bytes(b"")
    little = ((daemon.data / "mirror.sqlite").stat().st_size - 1, resource.RLIM_INFINITY)
    daemon.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, little))
    assert daemon.api.state() == before | {"alerts": ["database"]}
    after = daemon.api.play("sto")
    daemon.stop(signal.SIGKILL)
    assert daemon.start().api.state() == after | {"alerts": ["mended"]}


def test_a_disk_that_turns_read_only_refuses_moves_and_keeps_the_game_readable(served, api):
    api.start()
    before = api.play("dealer 4")
    served.app.writer.run(lambda db: db.execute("PRAGMA query_only = ON"))
    assert api.move("sto").error == (503, "disk-failed")
    assert (api.state(), api.get("/").status) == (before, 200)


def test_a_start_on_a_folder_that_cannot_be_written_is_explained_in_one_line(tmp_path):
    (tmp_path / "daemon.lock").mkdir()  # which even root cannot open for writing
    done = cuccu("serve", "--bind", "127.0.0.1", "--port", 0, "--data-dir", tmp_path)
    assert (done.returncode, done.stderr) == (1, f"{tmp_path}/daemon.lock: Is a directory\n")


def test_a_move_that_a_stalled_disk_refuses_never_lands_later(served, api):
    api.start()
    before, writer, freed = api.play("dealer 4"), served.app.writer, threading.Event()
    writer.patience = 0.05
    writer.submit(lambda _: freed.wait(), Future())
    assert api.move("sto").error == (503, "disk-busy")
    assert api.state() == before
    freed.set()
    writer.patience = 20
    assert api.play("passo")["version"] == before["version"] + 1


def test_a_database_from_a_newer_release_is_left_alone(daemon):
    daemon.stop()
    with closing(sqlite3.connect(daemon.data / "games.sqlite")) as db:
        db.execute("PRAGMA user_version = 999")
    before = (daemon.data / "games.sqlite").read_bytes()
    done = cuccu("serve", "--bind", "127.0.0.1", "--port", 0, "--data-dir", daemon.data)
    assert "from a newer release" in done.stderr
    assert (daemon.data / "games.sqlite").read_bytes() == before
    assert not (daemon.data / "set-aside").exists()


def test_a_date_that_jumps_years_either_way_changes_no_game_night_or_phone(tmp_path):
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))
    jump = tmp_path / "jump"
    jump.write_text("+0")
    faked = {"LD_PRELOAD": str(library), "FAKETIME_TIMESTAMP_FILE": str(jump)}
    faked |= {"FAKETIME_NO_CACHE": "1", "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
    # That workaround ends timed waits at once, so that Python's threads spin.
    faked["FAKETIME_FORCE_MONOTONIC_FIX"] = "0"
    with Daemon(tmp_path / "data", env=ENGLISH | faked) as daemon:
        phone = daemon.stranger.joined(daemon.keys["tables"]["1"])
        for years, winner in ((+9, "Anna"), (-20, "Bruno")):
            (whole := tmp_path / "next").write_text(f"{years:+}y")
            whole.replace(jump)
            phone.game_won_by(winner)
            state = phone.state()
        daemon.stop()
        assert daemon.start().api.state() == state
        phone.post("/ui/tables/1/close-night")
        phone.start()
        later, earlier = phone.get("/ui/club/nights").json["nights"]
    assert (later["games"], earlier["games"]) == (1, 2)
    assert int(earlier["date"][:4]) - int(later["date"][:4]) in (28, 29, 30)
