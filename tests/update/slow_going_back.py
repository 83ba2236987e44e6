"""Whole updates, one after another. Run by scripts/update-test."""

import shutil

from tests.update.box import NEW, OLD, update_of


def switch_on(box):
    """The daemon starts too, and so brings the data to its release's format."""
    status, journal = box.switch_on()
    assert status == 0, journal
    with box.daemon():
        return box.version()


def test_going_back_is_installing_the_earlier_file(box, held, key, old_update, tmp_path):
    later = shutil.copy(update_of("19.0.0", tmp_path, key), box.boot)
    assert switch_on(box) == "19.0.0"
    (kept := box.data / "set-aside/before-update/mark").touch()

    shutil.copy(old_update, box.stick)
    assert switch_on(box) == OLD
    assert kept.exists()
    assert f"went back to the earlier version {OLD}" in box.note()
    assert box.holdings() == held

    shutil.rmtree(box.stick)
    assert switch_on(box) == OLD
    assert "SD/cuccu-19.0.0.update was already there" in box.note()

    shutil.move(later, box.boot / "cuccu-again.update")
    assert switch_on(box) == "19.0.0"


def test_other_code_under_the_same_number_is_installed(box, key, tmp_path):
    shutil.copy(update_of(OLD, tmp_path, key, migrates=True), box.boot)
    release = box.current.resolve()
    assert switch_on(box) == OLD
    assert box.current.resolve() != release
    assert f"updated to version {OLD}" in box.note()


def test_a_release_that_cannot_open_the_data_is_refused(box, old_update, new_update):
    shutil.copy(new_update, box.boot)
    assert switch_on(box) == NEW
    before = box.files(), box.files(box.data / "set-aside/before-update")

    shutil.copy(old_update, box.stick)
    assert "Building" not in box.switch_on()[1]
    assert f"USB/{old_update.name} cannot open the box's games" in box.note()
    assert box.version() == NEW
    assert (box.files(), box.files(box.data / "set-aside/before-update")) == before


def test_a_release_that_does_not_start_gives_way_to_a_good_one(
    box, held, key, new_update, tmp_path
):
    before = box.files()
    shutil.copy(update_of("19.0.0", tmp_path, key, migrates=True, starts=False), box.boot)
    assert "broken" in box.switch_on()[1]
    assert (box.version(), box.files()) == (OLD, before)
    assert box.holdings() == held
    assert "19.0.0.update did not start" in box.note()

    shutil.copy(new_update, box.stick)
    assert switch_on(box) == NEW
