import configparser
import json
import subprocess
import sys

import pytest

from companion.store.data_folder import DataFolder


@pytest.fixture
def stored(tmp_path):
    return tmp_path / "hotspot.json"


@pytest.fixture
def keyfile(systemd, stored):
    def run(ciphers="ccmp"):
        command = [sys.executable, systemd / "hotspot_keyfile.py", stored, ciphers]
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_the_keyfile_raises_the_stored_hotspot(keyfile, stored):
    settings = configparser.ConfigParser()
    settings.read_string(keyfile().stdout)
    hotspot, security = json.loads(stored.read_text()), settings["wifi-security"]
    assert (settings["wifi"]["mode"], settings["wifi"]["ssid"]) == ("ap", hotspot["ssid"])
    assert dict(settings["ipv4"]) == {"method": "shared", "address1": f"{hotspot['address']}/24"}
    assert settings["wifi"]["channel"] in ("1", "6", "11")
    assert security["psk"] == hotspot["password"]
    assert (security["pmf"], security["proto"], security["pairwise"]) == ("1", "rsn", "ccmp")
    assert stored.stat().st_mode & 0o777 == 0o600


def test_the_ciphers_can_be_left_open(keyfile):
    text = keyfile("any").stdout
    assert "key-mgmt=wpa-psk" in text
    assert "ccmp" not in text


def test_a_box_keeps_its_password_and_the_next_gets_another(keyfile, stored):
    first = keyfile().stdout
    assert keyfile().stdout == first
    password = json.loads(stored.read_text())["password"]
    stored.unlink()
    keyfile()
    assert json.loads(stored.read_text())["password"] != password


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"ssid": "Club"}',
        '{"ssid": "Club", "password": "short", "address": "10.42.0.1"}',
        '{"ssid": "Club\\nmode=x", "password": "long enough", "address": "10.42.0.1"}',
        '{"ssid": "Club", "password": "long enough", "address": "10.42.0.300"}',
    ],
)
def test_a_damaged_file_is_reported_and_kept(keyfile, stored, text):
    stored.write_text(text)
    done = keyfile()
    assert (done.returncode, done.stdout) == (1, "")
    assert "Mend it" in done.stderr
    assert stored.read_text() == text


def test_the_daemon_believes_a_hotspot_that_was_edited_by_hand_and_installed(keyfile, stored):
    keyfile()
    edited = json.loads(stored.read_text()) | {"ssid": "Bar Sport"}
    stored.write_text(json.dumps(edited))
    keyfile()
    stored.unlink()
    assert DataFolder(stored.parent).noted("hotspot") == edited
