"""The data folder that release 0.3.0 left when it was killed. These files never change."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.daemon import cuccu
from tests.support.stored_files import files_with, host_of, rows_in, told, zero_root_page

FILES = Path(__file__).with_name("3")
SHOWN = json.loads((FILES / "shown.json").read_text())
PROMISED = ("version", "variant", "hand", "phase", "dealer", "turn", "pool", "rules", "seats")


@pytest.fixture
def data(tmp_path):
    shutil.unpack_archive(FILES / "data.zip", tmp_path / "data")
    return tmp_path / "data"


def check_it_is_whole(host, data):
    state = host.state()
    assert [state[name] for name in PROMISED] == [SHOWN["state"][name] for name in PROMISED]
    assert host.get("/ui/club/export?format=records").body == (FILES / "history.cuccu").read_bytes()
    assert rows_in(data / "games.sqlite") == rows_in(data / "mirror.sqlite")


def test_it_opens_whole_with_its_phones_and_its_unseen_recovery(data):
    with host_of(data) as host:
        check_it_is_whole(host, data)
        assert list(told(host)) == ["mended"]
        assert "again: tally. Nothing was lost" in told(host)["mended"]
        phone = host.with_headers(Authorization=None, Cookie=SHOWN["cookie"])
        assert phone.get("/ui/host/status").status == 200
        host.play("sto")


def log_of(copy):
    return copy.with_suffix(".sqlite-wal")


DAMAGE = {
    "missing": lambda copy: copy.unlink(),
    "a zeroed page": lambda copy: zero_root_page(copy, "trail"),
    "a move behind": lambda copy: os.truncate(log_of(copy), log_of(copy).stat().st_size - 1),
    "a game behind": lambda copy: log_of(copy).unlink(),
}


@pytest.mark.parametrize("what", DAMAGE)
@pytest.mark.parametrize("copy", ["games.sqlite", "mirror.sqlite"])
def test_either_copy_may_be_damaged_as_it_is_upgraded(data, copy, what):
    DAMAGE[what](data / copy)
    with host_of(data) as host:
        check_it_is_whole(host, data)
        assert list(told(host)) == ["mended"]
        assert copy in told(host)["mended"]


def test_whoever_it_erased_stays_erased_when_its_earlier_backup_is_restored(data):
    assert b"Ugougo" in (FILES / "backup.sqlite").read_bytes()
    assert cuccu("restore", "--data-dir", data, FILES / "backup.sqlite").returncode == 0
    with host_of(data) as host:
        assert [seat["name"] for seat in host.state()["seats"]] == ["Anna", "2"]
    assert files_with(data, b"Ugougo") == set()
