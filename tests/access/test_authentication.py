import pytest

from companion.access.authentication import MAX_PHONES, Admitted, Authenticator, NoKey, fingerprint
from companion.access.keys import load_keys
from companion.common.errors import Refusal
from companion.store.data_folder import DataFolder


@pytest.fixture
def keys_path(tmp_path):
    return tmp_path / "keys.json"


@pytest.fixture
def authenticator(tmp_path):
    return Authenticator(DataFolder(tmp_path))


def test_keys_are_made_once_for_each_installation_and_kept_private(keys_path, tmp_path):
    assert load_keys(keys_path) == load_keys(keys_path) != load_keys(tmp_path / "other.json")
    assert keys_path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("text", ["", "[]", '{"host": "", "watch": "w", "tables": {"1": "t"}}'])
def test_damaged_keys_are_reported_and_not_replaced(keys_path, text):
    keys_path.write_text(text)
    with pytest.raises(Refusal, match="bad-keys"):
        load_keys(keys_path)
    assert keys_path.read_text() == text


def test_a_tables_key_plays_at_that_table_only(authenticator):
    visitor = authenticator.by_key(authenticator.keys.tables["1"])
    assert visitor.plays_at(1)
    assert not (visitor.watches(2) or visitor.is_host)


def test_scanning_a_table_never_demotes_the_host(authenticator, tmp_path):
    cookie = authenticator.join(authenticator.keys.host, None)
    assert authenticator.join(authenticator.keys.tables["1"], cookie) == cookie
    assert Authenticator(DataFolder(tmp_path)).by_cookie(cookie).is_host


def test_renewing_shuts_out_all_but_the_host_who_asked(authenticator):
    old = authenticator.keys.tables["1"]
    host, player = authenticator.join(authenticator.keys.host, None), authenticator.join(old, None)
    authenticator.renew(authenticator.by_cookie(host))
    assert authenticator.by_cookie(host).is_host
    with pytest.raises(NoKey):
        authenticator.by_cookie(player)
    with pytest.raises(NoKey):
        authenticator.by_key(old)


def test_the_list_of_phones_holds_no_key_and_no_cookie(authenticator, tmp_path):
    cookie = authenticator.join(authenticator.keys.host, None)
    stored = DataFolder(tmp_path).admitted.read_text()
    assert fingerprint(cookie) in stored
    assert cookie not in stored
    assert authenticator.keys.host not in stored


def test_past_the_limit_the_phone_that_joined_longest_ago_is_forgotten():
    full = Admitted({str(number): frozenset() for number in range(MAX_PHONES)})
    phones = full.with_phone("0", frozenset("k")).with_phone("new", frozenset()).phones
    assert (len(phones), "0" in phones, "1" in phones) == (MAX_PHONES, True, False)
