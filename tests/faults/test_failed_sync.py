"""A sync that fails leaves a move in doubt, and the box never claims to know more than it does."""

import signal

import pytest

from tests.support.client import UI
from tests.support.daemon import cuccu
from tests.support.failing_card import OnAFailingCard
from tests.support.hall import host_of
from tests.support.stored_files import told
from tests.support.tournament import eventually


@pytest.fixture
def daemon(tmp_path):
    """Its next showdown awards the pool."""
    with OnAFailingCard(tmp_path) as daemon:
        daemon.api.start(["Anna", "Bruno"], stake=100, rules={"counters": 1})
        daemon.api.play("dealer 1", "showdown")
        yield daemon


def outcome(daemon):
    return daemon.api.post(f"{UI}/outcome", id="the last")


@pytest.fixture
def in_doubt(daemon):
    daemon.fail()
    answer = daemon.api.move("lose 2", id="the last")
    assert answer.error == (503, "disk-failed")
    assert "could not be confirmed" in answer.json["message"]
    return daemon


def test_after_a_restart_the_move_is_found_and_the_card_is_reported(in_doubt):
    in_doubt.stop(signal.SIGKILL)
    in_doubt.work_again()
    host = host_of(in_doubt.start()).host
    assert (outcome(in_doubt).json, host.state()["winners"]) == ({"saved": True}, [1])
    assert "may be failing" in told(host)["sync-failed"]
    assert "may be failing" in cuccu("doctor", "--data-dir", in_doubt.data).stdout
    host.post("/ui/host/recovery-seen")
    assert told(host) == {}


def test_there_is_no_answer_while_the_card_fails(in_doubt):
    assert outcome(in_doubt).error == (503, "disk-failed")
    assert list(told(host_of(in_doubt).host)) == ["sync-failed"]


def test_once_it_is_said_not_to_be_saved_no_late_request_or_restart_brings_it(in_doubt):
    in_doubt.work_again()
    assert outcome(in_doubt).json == {"saved": False}
    assert in_doubt.api.move("lose 2", id="the last").status == 409
    in_doubt.stop(signal.SIGKILL)
    assert in_doubt.start().api.state()["winners"] == []


def test_a_failed_sync_of_the_mirror_alone_loses_nothing_and_is_reported(daemon):
    daemon.fail("mirror.sqlite-wal")
    assert daemon.api.move("lose 2").status == 200
    daemon.work_again()
    eventually(lambda: not (daemon.data / "suspect.json").exists())
    assert "sync-failed" in told(host_of(daemon).host)
    assert daemon.api.state()["winners"] == [1]


def test_a_removal_that_is_not_confirmed_is_the_same_before_and_after_a_restart(daemon):
    phone, host = daemon.stranger.joined(daemon.keys["host"]), host_of(daemon).host
    (listed,) = host.get("/ui/host/phones").json["phones"]
    daemon.fail("/data/tmp")  # the file itself, after its spare has been written
    answer = host.post("/ui/host/phones/remove", device=listed["device"])
    assert "could not be confirmed" in answer.json["message"]
    assert phone.get("/ui/host/status").status == 401
    daemon.work_again()
    daemon.stop()
    daemon.start()
    assert phone.get("/ui/host/status").status == 401
