import pytest

from companion.access.door import Door, NoKey
from companion.access.keys import load_keys
from companion.common.errors import Refusal


@pytest.fixture
def keys_path(tmp_path):
    return tmp_path / "keys.json"


@pytest.fixture
def door(club, keys_path):
    return Door(keys_path, club.writer)


def test_keys_are_made_once_for_each_installation_and_kept_private(keys_path, tmp_path):
    assert load_keys(keys_path) == load_keys(keys_path) != load_keys(tmp_path / "other.json")
    assert keys_path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("text", ["", "[]", '{"host": "", "watch": "w", "tables": {"1": "t"}}'])
def test_damaged_keys_are_reported_and_not_replaced(keys_path, text):
    keys_path.write_text(text)
    with pytest.raises(Refusal, match="bad-keys"):
        load_keys(keys_path)
    assert keys_path.read_text() == text


def test_a_tables_key_plays_at_that_table_only(door):
    visitor = door.by_key(door.keys.tables["1"])
    assert visitor.plays_at(1)
    assert not (visitor.watches(2) or visitor.is_host)


def test_scanning_a_table_never_demotes_the_host(club, door, keys_path):
    cookie = door.join(door.keys.host, None)
    assert door.join(door.keys.tables["1"], cookie) == cookie
    club.restart()
    assert Door(keys_path, club.writer).by_cookie(cookie).is_host


def test_a_cookie_that_the_box_did_not_give_is_replaced(door):
    assert door.join(door.keys.watch, "made-up") != "made-up"
    with pytest.raises(NoKey):
        door.by_cookie("made-up")


def test_renewing_shuts_out_all_but_the_host_who_asked(door):
    old = door.keys.tables["1"]
    host, player = door.join(door.keys.host, None), door.join(old, None)
    door.renew(door.by_cookie(host))
    assert door.by_cookie(host).is_host
    with pytest.raises(NoKey):
        door.by_cookie(player)
    with pytest.raises(NoKey):
        door.by_key(old)


def test_the_database_holds_no_key_and_no_cookie(club, door):
    cookie = door.join(door.keys.host, None)
    stored = str(club.sql("SELECT * FROM devices"))
    assert cookie not in stored
    assert door.keys.host not in stored
