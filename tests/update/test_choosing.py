"""Which file a box takes, and what it says of the others. The wheels here are never installed."""

import codecs
import hashlib
import os
import shutil
import zipfile

import pytest

from companion.update.choosing import choose, remember_refusal, remember_update
from companion.update.places import Places
from companion.update.update_file import PassedOver, read_update, write_update
from companion.update.updater import tell
from tests.update.box import CHECKOUT, new_key, public_half


@pytest.fixture
def places(key, tmp_path):
    places = Places(tmp_path / "box")
    record = places.current / "lib/python3/site-packages/cuccu_companion-1.0.dist-info"
    for folder in (places.boot, places.sticks / "sda1", places.state, record):
        folder.mkdir(parents=True)
    (places.current / "share").symlink_to(CHECKOUT)
    shutil.copy(public_half(key), places.maker_key)
    return places


@pytest.fixture
def stick(places):
    return places.sticks / "sda1"


@pytest.fixture
def put(key, tmp_path):
    def put(version, folder, name=None, by=key):
        wheel = tmp_path / f"cuccu_companion-{version}-py3-none-any.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(zipfile.ZipInfo("version"), version)
        write_update(file := folder / (name or f"cuccu-{version}.update"), [wheel], by)
        return file

    return put


def chosen(places):
    choice = choose(places)
    return [file.path for file in choice.files], choice.passed_over


def install(places):
    choose(places).files[0].unpack(places.unpacked)
    remember_update(places)


def with_body(file, change):
    """Changes all that follows the first line, and mends the checksum, as anybody can."""
    body = change(file.read_bytes().partition(b"\n")[2])
    checksum = hashlib.sha256(body).hexdigest().encode()
    file.write_bytes(b"cuccu-update 1 sha256 %b\n%b" % (checksum, body))
    return file


def test_each_file_that_is_passed_over_has_its_reason(places, stick, put, tmp_path):
    (stick / "updates").mkdir()
    with (huge := stick / "cuccu-film.update").open("wb") as sparse:
        sparse.truncate(4_000_000_000)
    os.truncate(short := put("5", stick), 500)
    reasons = {
        with_body(put("2", stick), lambda body: body[body.index(b"PK\3\4") :]): "update-unsigned",
        put("3", stick, by=new_key(tmp_path)): "update-other-maker",
        with_body(put("4", stick), lambda body: body + b"more"): "update-other-maker",
        short: "update-damaged",
        huge: "update-too-large",
        put("6", stick, "cuccu-6.update.zip"): "update-misnamed",
        put("7", places.boot, "nuovo"): "update-misnamed",
        put("8", stick / "updates"): "update-misnamed",
    }
    good = put("0.9", stick)
    assert chosen(places) == ([good], reasons)


def test_any_flipped_bit_or_cut_is_damage(places, put):
    file = put("2.0.1", places.boot)
    assert read_update(file, places.maker_key).version == (2, 0, 1)
    whole = file.read_bytes()
    for at in range(len(whole)):
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]):
            file.write_bytes(spoilt)
            with pytest.raises(PassedOver, match="update-damaged"):
                read_update(file, places.maker_key)


def test_what_was_verified_is_unpacked_though_the_file_changes(places, stick, put):
    put("2", stick, "cuccu-new.update")
    (file,) = choose(places).files
    put("3", stick, "cuccu-new.update")
    file.unpack(places.unpacked)
    assert [wheel.name.split("-")[1] for wheel in places.unpacked.glob("*.whl")] == ["2"]


@pytest.mark.parametrize("text", [None, "", "not a key"])
def test_a_box_with_no_key_takes_nothing(places, put, text):
    places.maker_key.unlink()
    if text is not None:
        places.maker_key.write_text(text)
    file = put("2", places.boot)
    assert chosen(places) == ([], {file: "update-no-key"})


def test_a_box_that_cannot_check_takes_nothing(places, put, monkeypatch):
    file = put("2", places.boot)
    monkeypatch.setenv("PATH", str(places.root))
    with pytest.raises(PassedOver, match="update-unchecked"):
        read_update(file, places.maker_key)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_whoever_holds_the_card_replaces_the_key(places, put, key, tmp_path, encoding):
    mine = new_key(tmp_path)
    text = f"{public_half(mine).read_text()}# {public_half(key).read_text()}"
    places.maker_key.write_bytes(codecs.encode(text.replace("\n", "\r\n"), encoding))
    theirs, my_file = put("2", places.boot), put("3", places.boot, by=mine)
    assert chosen(places) == ([my_file], {theirs: "update-other-maker"})


def test_a_forgotten_file_neither_blocks_a_new_one_nor_comes_back(places, stick, put):
    forgotten = put("2", places.boot)
    install(places)
    new = put("3", stick)
    assert chosen(places) == ([new], {forgotten: "update-installed"})
    install(places)
    assert chosen(places) == ([], {forgotten: "update-left", new: "update-installed"})
    new.unlink()
    assert chosen(places) == ([], {forgotten: "update-left"})
    wanted = forgotten.rename(places.boot / "cuccu-back.update")
    assert chosen(places) == ([wanted], {})


def test_an_earlier_file_that_was_taken_away_is_installed_when_it_is_brought_back(places, put):
    for version in ("2", "3"):
        file = put(version, places.boot)
        install(places)
        file.unlink()
    earlier = put("2", places.boot)
    assert chosen(places) == ([earlier], {})


def test_between_two_new_files_it_does_not_guess(places, stick, put):
    files = [put("2", places.boot), put("3", stick)]
    assert chosen(places) == ([], dict.fromkeys(files, "update-several"))


def test_two_copies_are_one_file_and_fail_as_one(places, stick, put):
    copies = [put("2", places.boot), put("2", stick, "cuccu-2 (1).update")]
    assert chosen(places) == (copies, {})
    remember_refusal(places, choose(places).files, "update-failed")
    assert chosen(places) == ([], dict.fromkeys(copies, "update-failed"))


def test_a_files_name_stays_text(places, stick):
    (stick / os.fsdecode(b"cuccu-$(halt) {running}\n\xff.update")).touch()
    tell(places, None, choose(places).passed_over)
    english, _, italian = (places.boot / "cuccu-update.txt").read_text().splitlines()
    assert all("USB/cuccu-$(halt) {running}??.update" in line for line in (english, italian))
