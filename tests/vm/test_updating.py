"""A flashed card takes an update file from its boot partition or a stick, under systemd."""

import subprocess
from dataclasses import replace

import pytest

from tests.update.box import made_by_the_script
from tests.vm.machine import eventually


@pytest.fixture
def pi(card, tmp_path):
    """In mid-game, with two updates in /kit: 9.0.0 works, and 9.1.0 does not start."""
    kit = tmp_path / "kit.raw"
    subprocess.run(["cp", "--sparse=always", card.kit, kit], check=True)
    for version, starts in (("9.0.0", True), ("9.1.0", False)):
        file = made_by_the_script(version, tmp_path / version, migrates=True, starts=starts)
        subprocess.run(["debugfs", "-w", "-R", f"write {file} {file.name}", kit], check=True)
    with replace(card, kit=kit).flash(tmp_path, "country = IT") as pi:
        eventually(lambda: pi.service("ActiveState") == "active", 300)
        pi.new_game()
        assert pi.move("passo").status == 200
        yield pi
        print(pi.attempt("journalctl --no-pager -u cuccu-update -u cuccu-trial").output)


def version(pi):
    return pi.run("ls -d /opt/cuccu/current/lib/*/site-packages/cuccu_*").split("-")[-2][:5]


def holdings(pi):
    return pi.moves(), pi.run("cuccu keys --json"), len(pi.run("ls /opt/cuccu/releases").split())


def offer(pi, number):
    pi.run(f"cp /kit/cuccu-{number}.update /boot/firmware; sync")
    pi.pull_the_plug()


def stick_with(file, path):
    """As sticks are sold: one FAT partition."""
    subprocess.run(["truncate", "--size", "64M", path], check=True)
    subprocess.run(["sfdisk", "--quiet", path], input=b"1M,,c", check=True)
    subprocess.run(["mkfs.vfat", "--offset", "2048", path], check=True)
    subprocess.run(["mcopy", "-i", f"{path}@@1M", file, "::"], check=True)
    return path


def test_an_update_in_mid_game_survives_power_cuts(pi, tmp_path):
    before, old = holdings(pi), version(pi)
    release = pi.run("readlink /opt/cuccu/current")
    pi.pull_the_plug()
    pi.stick = stick_with(tmp_path / "9.0.0/cuccu-9.0.0.update", tmp_path / "stick.raw")
    pi.pull_the_plug_when("[ -d /run/cuccu ] && [ -e /run/systemd/system/cuccu-trial.service ]")
    pi.stick = None
    pi.switch_on()
    assert (version(pi), holdings(pi)) == (old, before)

    assert pi.move("passo").status == 200
    before = holdings(pi)
    offer(pi, "9.0.0")
    pi.pull_the_plug_when(f'[ "$(readlink /opt/cuccu/current)" != {release} ]')
    pi.switch_on()
    assert (version(pi), holdings(pi)) == ("9.0.0", before)
    assert "updated to version 9.0.0" in pi.run("cat /boot/firmware/cuccu-update.txt")
    assert "updated" in [one["code"] for one in pi.request("/ui/host/status").json["findings"]]
    assert pi.move("passo").status == 200
    assert pi.run("systemctl --failed --no-legend") == ""


def test_a_release_that_does_not_start_leaves_the_old_one(pi):
    before = version(pi), holdings(pi)
    offer(pi, "9.1.0")
    pi.switch_on()
    assert (version(pi), holdings(pi)) == before
    assert "9.1.0 did not start" in pi.run("cat /boot/firmware/cuccu-update.txt")
    assert "broken" in pi.run("journalctl --boot --unit cuccu-trial")
