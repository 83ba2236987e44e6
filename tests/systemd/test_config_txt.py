import sys

import pytest

from companion.box.profile import load_profile
from companion.system.doctor import examine_overlays
from companion.words.wording import Wording
from tests.support.pi import Pi

THEIRS = "dtparam=audio=on\n\n[cm4]\notg_mode=1\n\n"
ADD, REMOVE = 'put_block "$(boot_block)"', 'put_block ""'


@pytest.fixture
def config(boot):
    file = boot / "config.txt"
    file.write_text(THEIRS)
    return file


def test_our_lines_apply_to_every_board_whatever_came_before(steps, config):
    assert "reboot" in steps(ADD).stdout
    ours = config.read_text().removeprefix(THEIRS).splitlines()
    assert ours[1] == ours[-2] == "[all]"
    assert {"dtparam=spi=on", "core_freq_fixed=1"} <= set(ours[: ours.index("[pi3]")])


def test_a_second_run_changes_nothing_and_asks_for_no_reboot(steps, config):
    steps(ADD)
    once = config.read_text()
    assert steps(ADD).stdout == ""
    assert config.read_text() == once


def test_an_older_block_is_replaced_where_it_stands(steps, config):
    steps(ADD)
    wanted = config.read_text() + "arm_boost=1\n"
    config.write_text(wanted.replace("core_freq=250", "core_freq=1"))
    steps(ADD)
    assert config.read_text() == wanted


def test_removing_it_leaves_the_file_as_it_was(steps, config):
    assert steps(f"{ADD}; {REMOVE}").returncode == 0
    assert config.read_text() == THEIRS


def test_later_lines_still_apply_to_every_board_once_it_is_removed(steps, config):
    steps(f"{ADD}; echo arm_boost=1 >>config.txt; {REMOVE}")
    assert config.read_text() == THEIRS + "[all]\narm_boost=1\n"


def test_it_is_found_after_a_windows_editor_has_saved_the_file(steps, config):
    steps(ADD)
    config.write_bytes(config.read_text().replace("\n", "\r\n").encode("cp1252"))
    steps(ADD)
    assert config.read_bytes().count(b"dtparam=spi=on") == 1


def test_a_block_with_no_end_is_left_for_its_owner_to_mend(steps, config):
    steps(ADD)
    damaged = config.read_text().replace("# Cuccù: end.", "arm_boost=1")
    config.write_text(damaged)
    assert "has lost the line" in steps(ADD).stderr
    assert config.read_text() == damaged


def test_the_knob_and_the_screen_come_and_go_with_the_profile(steps, config, systemd, tmp_path):
    release, pi = tmp_path / "release", Pi.at(tmp_path / "pi")
    (release / "bin").mkdir(parents=True)
    (release / "bin/python").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"')
    (release / "bin/python").chmod(0o700)
    profile = tmp_path / "box.toml"

    def doctor_says():
        pi.write("/boot/firmware/config.txt", config.read_text())
        return examine_overlays(pi, load_profile(profile).wiring.overlays())

    def install():
        done = steps(f"modules_file=modules current={release} config={profile}; configure_boot")
        assert "reboot" in done.stdout
        return [line for line in config.read_text().splitlines() if "dtoverlay" in line]

    profile.write_text((systemd.parent / "hardware/round-table.toml").read_text())
    assert install() == [
        "dtoverlay=spi1-1cs",
        "dtoverlay=rotary-encoder,pin_a=4,pin_b=12,relative_axis=1,steps-per-period=1",
    ]
    assert doctor_says().level == "fine"
    profile.write_text("[knob]\npin-a = 12\npin-b = 4")
    assert "it lacks dtoverlay=rotary-encoder,pin_a=12," in doctor_says().worded(Wording())["text"]
    profile.write_text("")
    assert install() == []
