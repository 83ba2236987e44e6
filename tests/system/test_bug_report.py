import logging
import sqlite3

import pytest

from companion.store.data_folder import DataFolder
from companion.system import routes as host_routes
from companion.system.bug_report import keeping_a_log, read_log
from tests.support.daemon import Daemon
from tests.support.pi import BAR, HOTSPOT, Pi
from tests.support.server import serving
from tests.support.stored_files import stored_evening

PLAYERS = ["Zebedeo", "Genoveffa D'Alò", "Ermenegildo"]
REPORT = "/ui/host/bug-report"


def test_it_has_the_failure_and_nothing_private(tmp_path, monkeypatch):
    folder = DataFolder.at(tmp_path / "home-of-Ludovica")
    folder.note("hotspot", **HOTSPOT)
    folder.note("printed", page="http://circolo-aurora.local")
    pi = Pi.at(tmp_path / "pi")
    pi.air.active, pi.air.venue = None, None
    with keeping_a_log(folder), serving(folder.path, machine=pi) as served:
        host = served.stranger.with_key(served.keys["host"])
        served.api.start(PLAYERS)
        served.app.appliance.network.failed = BAR["ssid"]
        private = [*PLAYERS, *served.keys.values(), *BAR.values(), "Ludovica", "circolo-aurora"]
        private += [HOTSPOT["ssid"], HOTSPOT["password"]]

        def fail(_):
            raise KeyError(private) from OSError(28, "No room", str(folder.path))

        monkeypatch.setattr(host_routes.incidents, "mark_seen", fail)
        assert host.post("/ui/host/recovery-seen").status == 500
        logging.getLogger("companion.box").error("Lost %s after %d tries", private, 3)
        logging.getLogger("uvicorn.error").error(f"A library's own sentence: {private}")
        assert BAR["ssid"] in host.get("/ui/host/status").text
        report = host.get(REPORT).text

    assert [word for word in private if word.lower() in report.lower()] == []
    assert f"SQLite {sqlite3.sqlite_version}" in report and "\nflask 3." in report
    assert "warning wifi-failed: The box could not join “…”" in report
    assert "system/routes.py" in report and "OSError ENOSPC" in report and "KeyError" in report
    assert "Lost … after 3 tries" in report


def test_the_log_outlives_a_pulled_plug(tmp_path):
    stored_evening(tmp_path)
    (tmp_path / "games.sqlite").write_text("Zebedeo")
    with Daemon(tmp_path):
        pass
    with Daemon(tmp_path) as daemon:
        report = daemon.stranger.with_key(daemon.keys["host"]).get(REPORT).text
    assert "Stored files were damaged or missing" in report
    assert str(tmp_path) not in report and "Zebedeo" not in report


def test_the_log_stays_small_and_ends_with_what_stopped_the_daemon(tmp_path):
    folder = DataFolder.at(tmp_path)
    with pytest.raises(ZeroDivisionError), keeping_a_log(folder):
        for number in range(3000):
            logging.getLogger("companion.box").warning("Trouble %d", number)
        print(1 / 0)
    log = read_log(folder)
    assert 64_000 < len(log) <= 128_000
    assert "Trouble 2999" in log and log.endswith("ZeroDivisionError\n")
