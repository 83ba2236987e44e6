"""An erased name is in no file of the data folder, and nothing brings it back."""

import io
import zipfile
from contextlib import contextmanager

import pytest

from tests.support.client import UI
from tests.support.daemon import cuccu
from tests.support.history import (
    CLUB,
    backup_of,
    balances,
    correct,
    ids,
    import_offered,
    offer,
    ok,
    take_back,
    type_over,
    winners,
)
from tests.support.stored_files import files_with, host_of, zero_root_page

PAIR = ["Anna", "Zebedeo"]


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def backup(data):
    """Of a box at which Zebedeo has won one game."""
    with host_of(data) as host:
        host.game_won_by("Zebedeo", PAIR, stake=100)
        return backup_of(host)


@contextmanager
def restored(data, backup):
    with host_of(data) as host:
        ok(host.send("POST", f"/ui/host/files/backup?offset=0&size={len(backup)}", backup))
    with host_of(data) as host:
        yield host


def erasing(host, name="Zebedeo"):
    return f"{CLUB}/people/{ids(host)[name]}/erase"


def set_aside(host):
    return [one["name"] for one in host.get("/ui/host/set-aside").json["set_aside"]]


def test_it_deletes_the_folders_that_hold_the_name_and_first_offers_them(data, backup):
    with host_of(data.with_name("other")) as other:
        other.game_won_by("Anna", ["Anna", "Bruno Zebedeoni"])
        without_him = backup_of(other)
    with restored(data, without_him):  # 1 has him under another id
        pass
    with restored(data, without_him) as host:  # 2 has only a name that is like his
        host.game_won_by("Anna", ["Anna", "ZEBEDEO"])
        ok(correct(host, "rename", player=ids(host)["ZEBEDEO"], name="Zebulon"))
    zero_root_page(data / "mirror.sqlite", "players")  # 3 is damaged, and has only his id
    with host_of(data) as host:
        assert set_aside(host) == ["1", "2", "3"]
        asked = host.get(erasing(host, "Zebulon")).json["set_aside"]
        assert [one["name"] for one in asked] == ["1", "3"]
        with zipfile.ZipFile(io.BytesIO(host.get("/ui/host/set-aside.zip?name=1").body)) as zipped:
            assert sum(file.file_size for file in zipped.filelist) == asked[0]["bytes"]
            kept = zipped.read("games.sqlite")
        host.send("POST", f"/ui/host/files/backup?offset=0&size={len(backup) + 1}", backup)
        assert "backup.sqlite" in files_with(data, b"zebedeozeb")
        ok(host.post(erasing(host, "Zebulon")))
        assert set_aside(host) == ["2"]
        assert files_with(data, b"zebedeozeb") | files_with(data, b"zebulon") == set()
    with restored(data.with_name("new"), kept) as host:
        assert winners(host) == [["Zebedeo"]]


def test_the_host_deletes_one_folder_and_can_name_nothing_else(data, backup):
    with restored(data, backup) as host:
        for name in ("..", "", "../backups", "2"):
            assert host.post("/ui/host/set-aside/delete", name=name).status == 404
            assert host.get(f"/ui/host/set-aside.zip?name={name}").status == 404
        ok(host.post("/ui/host/set-aside/delete", name="1"))
        assert (set_aside(host), winners(host)) == ([], [["Zebedeo"]])


def test_an_older_backup_comes_back_without_the_name_and_deletes_nothing(data, backup, tmp_path):
    with host_of(data) as host:
        ok(host.post(erasing(host)))
    with restored(data, backup) as host:
        assert (balances(host), set_aside(host)) == ({"": 100, "Anna": -100}, ["1"])
        assert files_with(data, b"Zebedeo") == set()

    for lost in (*data.glob("*.sqlite*"), *data.glob("backups/*")):
        lost.unlink()
    (tmp_path / "file").write_bytes(backup)
    assert cuccu("restore", "--data-dir", data, tmp_path / "file").returncode == 0
    assert files_with(data, b"Zebedeo") == set()


def test_a_new_card_learns_from_a_later_backup_who_was_erased(data, backup):
    with host_of(data) as host:
        ok(host.post(erasing(host)))
        later = backup_of(host)
    with restored(data.with_name("new"), later):
        pass
    with restored(data.with_name("new"), backup) as host:
        assert winners(host) == [[""]]


def test_a_merge_that_only_an_old_backup_has_erases_nobody_else_for_good(data, backup):
    with host_of(data) as host:
        host.game_won_by("Zenobia", ["Anna", "Zenobia"])
        ok(correct(host, "merge", player=ids(host)["Zenobia"], into=ids(host)["Zebedeo"]))
        mistaken = backup_of(host)
        ok(take_back(host))
        ok(host.post(erasing(host)))
        right = backup_of(host)
    with restored(data, mistaken):
        pass
    with restored(data, right) as host:
        assert winners(host) == [[""], ["Zenobia"]]


def test_a_guest_who_was_only_typed_under_that_name_is_erased_too(data, backup):
    with host_of(data) as host:
        ok(host.post(f"{UI}/close-night"))
        ok(host.post(f"{UI}/lobby/add", names=["zebedeo", "Ugo"]))
        ok(host.post(erasing(host)))
        assert [guest["name"] for guest in host.state()["lobby"]["guests"]] == ["", "Ugo"]
        assert files_with(data, b"Zebedeo") == set()


def test_no_import_brings_it_back_under_any_id(data, backup):
    with host_of(data.with_name("other")) as other, host_of(data) as host:
        other.game_won_by("Zebedeo", ["Zebedeo", "Ugo"])
        (stranger,) = (one for one in ok(offer(other, backup))["people"] if one["candidates"])
        ok(import_offered(other, {stranger["player"]: ids(other)["Zebedeo"]}))
        ok(host.post(erasing(host)))
        for _ in range(2):
            offered = ok(offer(host, backup_of(other)))
            assert ([one["name"] for one in offered["people"]], offered["differing"]) == (
                ["Ugo"],
                [],
            )
            assert files_with(data, b"Zebedeo") == set()
            ok(import_offered(host))
            assert (winners(host), files_with(data, b"Zebedeo")) == ([[""], [""]], set())
            ok(take_back(host))


def test_an_erased_player_gets_no_name_again_but_can_give_up_the_seat(api, host):
    api.start(PAIR)
    player = ids(host)["Zebedeo"]
    ok(host.post(erasing(host)))
    assert correct(host, "rename", player=player, name="Zeno").error == (422, "name-erased")
    other = ok(api.post(f"{UI}/newcomer", name="Ugo"))["player"]
    assert correct(host, "merge", player=player, into=other).error == (422, "name-erased")
    assert [one["meant"] for one in api.get(f"{UI}/who?seat=2&name=Zeno").json["choices"]] == [
        "other"
    ]
    ok(type_over(api, 2, "Zeno", "other"))
    assert api.state()["seats"][1]["name"] == "Zeno"
