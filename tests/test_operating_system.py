"""The differences between systems: each is in one module, and works on the one that runs this."""

import ast
import errno
import os
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion import operating_system
from companion.common.errors import Refusal
from companion.server.listener import listen
from companion.store import small_files
from companion.store.data_folder import DataFolder
from companion.store.database import open_database
from companion.store.mirror import Mirrored
from companion.store.restoring import stage
from companion.store.storage import Storage
from companion.system.trial_load import trial_load

PACKAGE = Path(operating_system.__file__).parent
# What runs only on a Pi, or only where there is ALSA.
LINUX_ONLY = ("update/", "box/drivers/audio_output.py")

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")
not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such call")

WINDOWS_ROUTES = """\
IPv4 Tabella route
===========================================================================
Route attive:
     Indirizzo rete             Mask          Gateway     Interfaccia Metrica
          0.0.0.0          0.0.0.0    192.168.178.1   192.168.178.34     35
          0.0.0.0          0.0.0.0         On-link          10.2.0.2      0
          0.0.0.0        128.0.0.0         10.8.0.1         10.8.0.6    257
         10.0.0.0          0.0.0.0         10.9.0.1         10.9.0.6    257
    192.168.178.0    255.255.255.0         On-link    192.168.178.34    291
===========================================================================
Route permanenti:
  Indirizzo rete             Mask   Indir. gateway  Metrica
          0.0.0.0          0.0.0.0     192.168.50.1  Predefinito
          0.0.0.0          0.0.0.0     192.168.60.1       5
""".replace("\n", "\r\n")
MAC_ROUTES = """\
Internet:
Destination        Gateway            Flags           Netif Expire
0/1                10.8.0.1           UGScg           utun4
default            link#21            UCSg            utun3
default            192.168.178.1      UGScIg            en0
default            link#19            UCSIg       bridge100      !
192.168.178        link#11            UCS               en0      !
"""


@pytest.mark.parametrize("table", [WINDOWS_ROUTES, MAC_ROUTES], ids=["Windows", "macOS"])
def test_only_a_default_route_that_is_in_use_names_a_router(table):
    assert operating_system.default_routers(table) == {"192.168.178.1"}


def faults_of(node, file):
    """Why this piece of source would not work on every system."""
    text = ast.unparse(node) if isinstance(node, ast.Attribute) else ""
    if text in ("sys.platform", "os.name", "platform.system") and file != "operating_system.py":
        yield "asks which system it is on"
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Attribute):
        return
    name, options = node.func.attr, {option.arg for option in node.keywords}
    mode = getattr(node.args[0], "value", None) if node.args else "r"
    is_text = (
        (name == "read_text" and not node.args)
        or (name == "write_text" and len(node.args) == 1)
        or (name == "open" and isinstance(mode, str) and set(mode) <= set("rwaxt+"))
        or (name in ("run", "Popen", "check_output") and "text" in options)
    )
    if is_text and "encoding" not in options:
        yield "leaves the encoding to the system"
    starts_a_child = ast.unparse(node.func) in ("subprocess.run", "subprocess.Popen")
    if starts_a_child and "creationflags" not in options and not file.startswith(LINUX_ONLY):
        yield "would flash a console window"


def test_no_module_takes_its_system_for_granted():
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    faults = [
        f"{name}:{node.lineno} {fault}"
        for name, file in files.items()
        for node in ast.walk(ast.parse(file.read_bytes()))
        for fault in faults_of(node, name)
    ]
    assert "cli/main.py" in files and not faults, "\n".join(faults)


@not_on_windows
def test_the_lock_and_a_released_daemon_s_shut_each_other_out(tmp_path):
    import fcntl

    folder = DataFolder.at(tmp_path)
    with (tmp_path / "daemon.lock").open("a") as theirs:
        with folder.locked(), pytest.raises(BlockingIOError):
            fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(Refusal, match="already-running"), folder.locked():
            pass
    assert not folder.is_locked()


def test_a_small_file_is_replaced_and_deleted_while_somebody_reads_it(tmp_path):
    note = tmp_path / "note.json"
    small_files.write(note, b"old")
    threading.Timer(0.1, note.open("rb").close).start()
    small_files.write(note, b"new")
    assert note.read_bytes() == b"new"
    threading.Timer(0.1, note.open("rb").close).start()
    small_files.delete(note)
    assert not small_files.exists(note)


def test_a_database_is_let_go_at_once_when_its_mirror_cannot_be_opened(tmp_path):
    with pytest.raises(sqlite3.OperationalError) as failure:
        Mirrored(tmp_path / "games.sqlite", mirror=tmp_path / "missing/mirror.sqlite")
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        failure.traceback[1].locals["self"].cursor()


@on_windows
def test_nobody_plays_on_a_database_that_another_program_keeps_from_being_restored(tmp_path):
    folder = DataFolder.at(tmp_path)
    Storage(folder, trial_load, pytest.fail).close()
    with folder.draft() as draft:
        stage(folder, draft)
    with folder.database.open("rb"), pytest.raises(PermissionError, match=r"games\.sqlite"):
        Storage(folder, trial_load, pytest.fail)
    Storage(folder, trial_load, pytest.fail).close()
    assert not (tmp_path / "restoring.sqlite").exists()


def test_both_copies_ask_a_mac_for_a_whole_sync(tmp_path):
    with closing(open_database(*DataFolder.at(tmp_path).copies)) as db:  # which compares the two
        for setting in ("fullfsync", "checkpoint_fullfsync"):
            assert db.execute(f"PRAGMA {setting}").fetchone() == (1,)


@not_on_windows
def test_a_mac_falls_back_on_fsync_only_where_the_disk_has_no_whole_sync(tmp_path, monkeypatch):
    def sync_on_a_mac(error):
        def whole_sync(*_):
            if error:
                raise OSError(error, os.strerror(error))

        plain_syncs, fcntl = [], SimpleNamespace(fcntl=whole_sync, F_FULLFSYNC=51)
        monkeypatch.setattr(operating_system, "sys", SimpleNamespace(platform="darwin"))
        monkeypatch.setattr(operating_system, "fcntl", fcntl)
        monkeypatch.setattr(os, "fsync", plain_syncs.append)
        operating_system.sync(tmp_path)
        return len(plain_syncs)

    assert (sync_on_a_mac(None), sync_on_a_mac(errno.ENOTSUP)) == (0, 1)
    with pytest.raises(OSError, match="Input/output"):
        sync_on_a_mac(errno.EIO)


def test_a_worker_cannot_take_more_than_its_memory():
    if "WINEPREFIX" in os.environ and sys.platform == "win32":
        pytest.skip("Wine accepts the limit, and does not keep it")
    worker = "from companion.operating_system import confine_this_process; import time\n"
    worker += "confine_this_process(100_000_000); taken = b'x' * {}; time.sleep(0.2)"
    commands = ([sys.executable, "-c", worker.format(size)] for size in (10**7, 2 * 10**8))
    assert [subprocess.run(one, capture_output=True).returncode for one in commands] == [0, 1]


def test_a_port_that_another_program_has_on_loopback_alone_is_busy():
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(Refusal, match="port-busy"):
        listen("0.0.0.0", other.getsockname()[1]).close()


@on_windows
def test_more_phones_than_select_can_watch_do_not_end_the_server(daemon):
    with ExitStack() as phones:
        for _ in range(operating_system.MAX_CONNECTIONS + 100):
            phones.enter_context(socket.create_connection(("127.0.0.1", daemon.port)))
        assert daemon.api.start().status == 200


@not_on_windows
def test_a_mac_that_sets_no_language_is_asked_for_it(monkeypatch):
    monkeypatch.setattr(operating_system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(operating_system, "_output_of", lambda *_: '(\n    "it-IT",\n    en\n)\n')
    ask_afresh = operating_system._desktop_language.__wrapped__
    monkeypatch.setattr(operating_system, "_desktop_language", ask_afresh)
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    assert operating_system.language() == "it"
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert operating_system.language() == "en"
