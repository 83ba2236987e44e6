"""The phones that had joined, which release e6b1153 kept in its database and its backups."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.daemon import cuccu
from tests.support.server import serving

FILES = Path(__file__).with_name("2") / "phones"


@pytest.fixture
def data(tmp_path):
    for name in ("games.sqlite", "keys.json"):
        shutil.copy(FILES / name, tmp_path)
    return tmp_path


def answers(data):
    """What each phone is told when it asks for the host's page."""
    with serving(data) as served:
        return {
            name: served.stranger.with_headers(Cookie=cookie).get("/ui/host/status").status
            for name, cookie in json.loads((FILES / "cookies.json").read_text()).items()
        }


def test_they_keep_their_roles_through_the_upgrade_and_an_old_backup(data):
    assert answers(data) == {"removed": 401, "host": 200, "player": 403}
    assert cuccu("restore", "--data-dir", data, FILES / "backup.sqlite").returncode == 0
    assert answers(data) == {"removed": 401, "host": 200, "player": 403}


def test_an_old_backup_lets_nobody_in_even_before_the_first_start(data):
    assert cuccu("restore", "--data-dir", data, FILES / "backup.sqlite").returncode == 0
    assert set(answers(data).values()) == {401}
