"""A kill at each step of a backup, a recovery, a migration, a restore and an erasure.

The short form takes every thirteenth step.
"""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from companion.store.data_folder import DataFolder
from tests.support.stored_files import (
    copy_of,
    files_with,
    holdings,
    host_of,
    rows_in,
    stored_evening,
    told,
    zero_root_page,
)

RELEASED = Path(__file__).parents[1] / "released/1"


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return stored_evening(tmp_path_factory.mktemp("evening") / "data")


@pytest.fixture
def data(evening, tmp_path):
    return copy_of(evening, tmp_path / "data")


@pytest.fixture
def killed_in(scale):
    def folders(job, data, *more):
        script = Path(__file__).with_name("kill_at_each_step.py")
        every = "1" if scale > 1 else "13"
        subprocess.run([sys.executable, script, job, data, every, *more], check=True)
        left = sorted(data.parent.glob(f"{data.name}-*"), key=lambda one: int(one.name[5:]))
        assert len(left) > 1
        for folder in left:
            print(folder.name)  # shown if it fails
            with host_of(folder) as host:
                yield folder, host
                assert rows_in(folder / "mirror.sqlite") == rows_in(folder / "games.sqlite")
                assert not list(folder.glob("draft-*"))

    return folders


def held_by(data):
    with host_of(copy_of(data, data.with_name("whole"))) as host:
        return holdings(host)


def without_version(held):
    state, rows = held
    return state | {"version": 0}, rows


def test_a_backup(data, killed_in):
    expected = held_by(data)
    DataFolder.at(data).forget("backup")
    for folder, host in killed_in("start", data):
        assert holdings(host) == expected
        assert set(told(host)) <= {"mended"}
        assert rows_in(max(folder.glob("backups/*"))) == expected[1]


@pytest.mark.parametrize("copy", ["games.sqlite", "mirror.sqlite"])
def test_recovering_one_copy(data, killed_in, copy):
    expected = held_by(data)
    zero_root_page(data / copy, "log")
    for _, host in killed_in("start", data):
        assert holdings(host) == expected
        assert list(told(host)) == ["mended"]
        assert copy in told(host)["mended"]


def test_salvaging_both_copies(data, killed_in):
    expected = held_by(data)
    zero_root_page(data / "games.sqlite", "log")
    zero_root_page(data / "mirror.sqlite", "seats")
    for _, host in killed_in("start", data):
        assert without_version(holdings(host)) == without_version(expected)
        assert list(told(host)) == ["mended"]


def test_a_migration(tmp_path, killed_in):
    data = tmp_path / "data"
    data.mkdir()
    shutil.copy(RELEASED / "games.sqlite", data)
    expected = held_by(data)
    for _, host in killed_in("start", data):
        assert holdings(host) == expected
        assert set(told(host)) <= {"mended"}


def test_a_restore_happens_wholly_or_not_at_all(tmp_path, killed_in):
    data = stored_evening(tmp_path / "data", signal.SIGKILL)
    old, restored = held_by(data), []
    for folder, host in killed_in("restore", data, RELEASED / "backup.sqlite"):
        assert set(told(host)) <= {"mended"}
        if holdings(host) != old:
            restored.append(without_version(holdings(host)))
            assert host.state()["version"] > old[0]["version"]
            assert [rows_in(kept) for kept in folder.glob("set-aside/*/games.sqlite")] == [old[1]]
    assert restored[0][0]["seats"][4]["name"] == "Zoe"
    assert restored == restored[:1] * len(restored)


def test_a_name_that_looks_erased_is_in_no_file(data, killed_in):
    moves, outcomes = held_by(data)[1]["log"], set()
    for folder, host in killed_in("erase", data):
        looks_erased = not host.get("/ui/club/people?name=zebedeo").json["people"]
        assert bool(files_with(folder, b"Zebedeo")) != looks_erased
        assert holdings(host)[1]["log"] == moves
        assert set(told(host)) <= {"mended"}
        outcomes.add(looks_erased)
    assert True in outcomes
