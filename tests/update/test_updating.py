import random
import shutil
import subprocess
import sys

import pytest

from companion.update.update_file import Damaged, read_update, write_update
from tests.update.box import CHECKOUT, NEW, OLD, update_of


def test_a_stick_updates_a_box_in_mid_game(box, held, old_update, new_update):
    before = box.files()
    shutil.copy(old_update, box.boot)
    (box.root / "stick").mkdir()
    shutil.copy(new_update, box.root / "stick" / "CUCCU-1.10.0 (1).UPDATE")
    (box.root / "stick" / f"._{new_update.name}").write_text("what a Mac leaves beside it")

    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert box.holdings() == held
    assert box.files(box.data / "set-aside/before-update") == before
    assert f"updated to version {NEW}" in box.note()
    assert f"aggiornata alla versione {NEW}" in box.note()

    shutil.copy(new_update, box.boot)
    assert box.switch_on() == (0, "")
    assert box.version() == NEW


@pytest.mark.slow
def test_a_release_that_migrates_and_then_fails_changes_nothing(box, held, tmp_path):
    before = box.files()
    shutil.copy(update_of(NEW, tmp_path, migrates=True, starts=False), box.boot)
    assert "broken" in box.switch_on()[1]
    assert (box.version(), box.files()) == (OLD, before)
    assert box.holdings() == held
    assert f"{NEW} did not start" in box.note()

    again = box.switch_on()[1]
    assert "did not start" in again and "Building" not in again


def test_a_file_cut_short_is_named(box, new_update):
    (box.boot / new_update.name).write_bytes(new_update.read_bytes()[:-1])
    assert box.switch_on()[0] == 0
    assert box.version() == OLD
    assert f"{new_update.name} is damaged, so the box is still on version {OLD}" in box.note()


def test_a_card_with_no_room_is_left_alone(box, new_update):
    shutil.copy(new_update, box.boot)
    with (box.data / "a long history").open("wb") as sparse:
        sparse.truncate(shutil.disk_usage(box.data).free // 2)
    assert box.switch_on()[0] == 0
    assert box.version() == OLD
    assert "no room" in box.note()


def test_any_flipped_bit_or_cut_is_noticed(tmp_path):
    wheel, file = tmp_path / "cuccu_companion-2.0.1-py3-none-any.whl", tmp_path / "cuccu-2.update"
    wheel.write_bytes(random.Random(1).randbytes(50))
    write_update(file, [wheel])
    assert read_update(file).version == (2, 0, 1)
    whole = file.read_bytes()
    for at in range(len(whole)):
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]):
            file.write_bytes(spoilt)
            with pytest.raises(Damaged):
                read_update(file)


def test_make_update_answers_help():
    command = [sys.executable, CHECKOUT / "scripts/make_update.py", "--help"]
    assert "boot partition or to a USB stick" in " ".join(
        subprocess.check_output(command, text=True).split()
    )
