import socket
import threading

import pytest

from companion.server.transport.asgi_front import Front
from companion.server.transport.listener import Server, listen
from companion.system.watchdog import watched
from companion.system.workers import Workers
from tests.support.daemon import ENGLISH, Daemon, cuccu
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


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_worker_that_has_hung_or_died_is_named():
    clock, freed = Clock(), threading.Event()
    workers = Workers(clock)
    workers.start("hangs", lambda: freed.wait(), patience=20)
    workers.start("slow by nature", lambda: freed.wait(), patience=900)
    assert workers.failing() == []
    clock.now += 21
    assert workers.failing() == ["hangs"]
    workers.start("dies", lambda: 1 / 0)
    for thread in threading.enumerate():
        if thread.name == "dies":
            thread.join()
    assert workers.failing() == ["hangs", "dies"]
    freed.set()
    workers.close()


def test_a_slow_box_is_vouched_for_while_flask_is_still_loading(served, monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(Front, "load_flask", lambda _: loaded.wait())
    server = Server(served.services)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener.dup()]])
        thread.start()
        failing = server.failing(listener)
        server.should_exit = True
        loaded.set()
        thread.join()
    assert failing == []
