import socket
import subprocess
import threading

import pytest

from companion.system.watchdog import watched
from companion.system.workers import Workers
from tests.support.daemon import ENGLISH, Daemon, cuccu
from tests.support.on_a_pi import command_on_a_pi, lit_at_first_and_last
from tests.support.table import Clock


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(f"\0cuccu-test-{id(line)}-{tmp_path.name}")
        line.settimeout(20)
        settings = {
            "NOTIFY_SOCKET": f"@{line.getsockname()[1:].decode()}",
            "WATCHDOG_USEC": "60000",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        yield line, ENGLISH | settings


def test_the_daemon_says_ready_then_vouches_for_itself_until_it_stops(tmp_path, systemd):
    line, environment = systemd
    with Daemon(tmp_path / "data", env=environment) as daemon:
        assert [line.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        daemon.process.terminate()
        assert b"STOPPING=1" in iter(lambda: line.recv(99), None)


_BREAKS = {
    "tournament.hub": "sys.modules['companion.tournament.hub'] = None",
    "club.routes.history": "sys.modules['companion.club.routes.history'] = None",
    "kille.2.toml": "from companion.game.variants import loader\n"
    "loader.editions()['kille.2'] = ('kille', 2)",
}


@pytest.mark.parametrize("part", _BREAKS)
def test_a_release_with_a_part_that_cannot_load_ends_and_is_never_ready(tmp_path, systemd, part):
    line, environment = systemd
    (tmp_path / "sitecustomize.py").write_text(f"import sys\n{_BREAKS[part]}")
    options = ["--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path / "data"]
    done = cuccu("serve", *options, env=environment | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode != 0
    assert part in done.stderr
    line.setblocking(False)
    with pytest.raises(BlockingIOError):
        line.recv(99)


def test_a_start_that_is_taking_long_stops_when_asked_and_darkens_the_ring(tmp_path):
    pi = command_on_a_pi(tmp_path)
    # In short steps: Python would handle a signal that just missed one long sleep only after it.
    slow = "import time\nprint('slow', flush=True)\nfor _ in range(600): time.sleep(0.1)"
    (tmp_path / "lgpio.py").write_text(slow)
    command = [pi, "serve", "--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as daemon:
        assert daemon.stdout.readline() == "slow\n"
        daemon.terminate()
        assert daemon.wait(30) == 0
    assert lit_at_first_and_last(pi) == [7, 0]


def test_a_fault_that_a_restart_cannot_mend_has_its_own_exit_status(tmp_path, systemd):
    done = cuccu("serve", "--data-dir", tmp_path, "--config", tmp_path / "none", env=systemd[1])
    assert done.returncode == 78


def test_nobody_vouches_for_a_failing_part(systemd):
    line, _ = systemd
    rounds = threading.Semaphore(0)
    with watched(lambda: rounds.release() or ["panel"]):
        assert all(rounds.acquire(timeout=20) for _ in range(3))
    line.setblocking(False)
    with pytest.raises(BlockingIOError):
        line.recv(99)


def test_a_worker_that_has_hung_or_only_fails_is_named_once_its_patience_is_over():
    clock, freed = Clock(), threading.Event()
    workers = Workers(clock)
    workers.start("hangs", lambda: freed.wait(), patience=20)
    workers.start("slow by nature", lambda: freed.wait(), patience=900)
    workers.start("fails", lambda: 1 / 0, patience=20)
    assert workers.failing() == []
    clock.now += 21
    assert workers.failing() == ["hangs", "fails"]
    freed.set()
    workers.close()


def test_a_worker_that_fails_is_started_again_and_logged_once(caplog):
    divisors, done, wake = iter([0, 0, 1]), threading.Event(), threading.Event()

    def step():
        wake.set()
        rest = 1 / next(divisors, 1)
        done.set()
        return rest

    workers = Workers(Clock())
    workers.start("stumbles", step, wake)
    assert done.wait(20)
    workers.close()
    assert caplog.messages == ["stumbles failed, and is started again"]
