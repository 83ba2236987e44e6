"""No backup changes who may come in, or what they may read."""

import shutil

import pytest

from companion.store.data_folder import DataFolder
from tests.support.daemon import cuccu
from tests.support.history import CLUB, backup_of, ok
from tests.support.server import serving
from tests.support.stored_files import host_of


def at(served, phone):
    return served.stranger.with_headers(Cookie=phone.headers["Cookie"])


@pytest.mark.parametrize("way", ["the command", "the page", "the automatic backup"])
def test_a_removed_phone_stays_out_and_a_later_one_stays_in(tmp_path, way):
    data, file = tmp_path / "data", tmp_path / "backup"
    with serving(data) as served:
        host, removed = served.stranger.with_key(served.keys["host"]), served.phone("host")
        ok(host.post("/ui/host/open-books", open=True))
        served.api.game_won_by("Anna")
        file.write_bytes(backup_of(host))
    DataFolder.at(data).forget("backup")  # so that the next start takes one
    with serving(data) as served:
        host = served.stranger.with_key(served.keys["host"])
        (phone,) = host.get("/ui/host/phones").json["phones"]
        ok(host.post("/ui/host/phones/remove", device=phone["device"]))
        ok(host.post("/ui/host/open-books", open=False))
        later = served.phone()
    for lost in (*data.glob("games.sqlite*"), *data.glob("mirror.sqlite*")):
        lost.unlink()

    if way != "the automatic backup":
        shutil.rmtree(data / "backups")
    if way == "the command":
        assert cuccu("restore", "--data-dir", data, file).returncode == 0
    if way == "the page":
        with host_of(data) as host:
            size = file.stat().st_size
            ok(host.send("POST", f"/ui/host/files/backup?offset=0&size={size}", file.read_bytes()))
    with serving(data) as served:
        assert at(served, later).state()["winners"] == [1]
        assert at(served, later).get(f"{CLUB}/export").status == 403
        assert at(served, removed).get("/ui/host/status").status == 401
