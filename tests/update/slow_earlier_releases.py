"""Boxes of earlier releases come to this one, by a real update file or by the installer.

Their venvs are real ones, which see nothing of the tests' own but what apt would give.
"""

import shutil
import subprocess
import sys

import pytest

from companion.update.release import version_of
from companion.update.update_file import public_keys
from tests.update import stand_ins
from tests.update.box import (
    FIRST_RELEASE,
    NEW,
    OLD,
    SECOND_RELEASE,
    THIRD_RELEASE,
    Box,
    checkout_at,
    checkout_of,
    made_by_the_script,
    new_key,
    public_half,
    update_of,
)

# The steps of an earlier release's installer that make and switch a release, on the box's folders.
INSTALL = """
here=$1/systemd checkout=$1 root=$2 dry_run=false profile=""
for part in common release profile service; do
  source <(sed "s|/usr/bin/python3|$root&|" "$here/steps/$part.sh")
done
for place in releases current config unit polkit_rule wrapper; do
  declare "$place=$root${!place}"
done
systemctl() { :; }
build_release "$checkout"
stage_profile
go_live
discard_unused_releases
"""


def install(box, checkout):
    subprocess.run(["bash", "-euo", "pipefail", "-c", INSTALL, "-", checkout, box.root], check=True)


def the_evening(daemon):
    state = daemon.api.state()
    played = daemon.api.get("/api/v1/tables/1/record").text
    moves = [line for line in played.splitlines() if line and ":" not in line]
    return daemon.keys, state["game"], daemon.api.counters(), moves


@pytest.fixture(scope="module")
def apt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("apt")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder]
    subprocess.run([*pip, "cbor2", "markupsafe", "pillow<14"], check=True)
    return folder


@pytest.fixture(scope="module")
def real_update(key, tmp_path_factory):
    return made_by_the_script(NEW, tmp_path_factory.mktemp("next"), key, migrates=True)


@pytest.fixture
def box(apt, tmp_path):
    box = Box(tmp_path / "box")
    box.prepare(stand_ins.REAL, apt)
    return box


def test_a_box_of_0_2_0_takes_the_next_file_and_with_it_the_key(
    box, key, real_update, old_update, tmp_path
):
    install(box, checkout_of(SECOND_RELEASE, tmp_path / "second"))
    assert version_of(box.current) == (0, 2, 0)
    with box.daemon() as daemon:
        daemon.api.start()
        daemon.api.play("dealer 4", "showdown", "lose 2", "passo")
        before = the_evening(daemon)

    shutil.copy(real_update, box.stick)
    shutil.copy(old_update, box.boot)
    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert f"updated to version {NEW}" in box.note()
    assert public_keys(box.maker_key) == public_keys(public_half(key)) != []
    with box.daemon() as daemon:
        assert the_evening(daemon) == before

    shutil.copy(update_of("19.0.0", tmp_path, new_key(tmp_path)), box.stick)
    assert "Building" not in box.switch_on()[1]
    assert f"{NEW}.update is already installed" in box.note()
    assert f"{OLD}.update was already there" in box.note()
    assert "19.0.0.update was not signed with the key" in box.note()


def test_a_box_of_0_2_0_keeps_a_key_that_is_on_its_card(box, real_update, tmp_path):
    install(box, checkout_of(SECOND_RELEASE, tmp_path / "second"))
    chosen = public_half(new_key(tmp_path))
    shutil.copy(chosen, box.maker_key)
    shutil.copy(real_update, box.boot)
    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert box.maker_key.read_bytes() == chosen.read_bytes()


def test_a_box_of_0_3_0_tries_the_next_file_and_takes_it(box, key, real_update, tmp_path):
    install(box, checkout_of(THIRD_RELEASE, tmp_path / "third"))
    with box.daemon() as daemon:
        daemon.api.start()
        daemon.api.play("dealer 4", "showdown", "lose 2", "passo")
        before = the_evening(daemon)

    shutil.copy(public_half(key), box.maker_key)
    shutil.copy(real_update, box.boot)
    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert "played a hand" in journal
    assert f"updated to version {NEW}" in box.note()
    with box.daemon() as daemon:
        assert the_evening(daemon) == before


def test_from_the_first_release_by_the_installer_and_then_by_a_file(
    box, key, real_update, tmp_path
):
    install(box, checkout_of(FIRST_RELEASE, tmp_path / "first"))
    with box.daemon() as daemon:
        daemon.api.game_won_by("Carla", stake=100)
        daemon.api.start()
        daemon.api.play("dealer 4", "showdown", "lose 2", "passo")
        before = the_evening(daemon)

    status, errors = box.install(checkout_at(OLD, tmp_path / "today"))
    assert (status, box.version()) == (0, OLD), errors
    with box.daemon() as daemon:
        assert the_evening(daemon) == before
    held = box.holdings()

    shutil.copy(public_half(key), box.maker_key)
    shutil.copy(real_update, box.boot)
    status, journal = box.switch_on()
    assert (status, box.version()) == (0, NEW), journal
    assert box.holdings() == held
