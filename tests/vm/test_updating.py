"""A flashed card takes an update file from its boot partition, under the real systemd."""

import subprocess
from dataclasses import replace

import pytest

from tests.update.box import made_by_the_script
from tests.vm.machine import eventually

WORK = "/var/lib/cuccu-update/work"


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


def offer(pi, number):
    pi.run(f"cp /kit/cuccu-{number}.update /boot/firmware; sync")
    pi.pull_the_plug()


def test_an_update_in_mid_game_survives_a_power_cut(pi):
    moves, keys = pi.moves(), pi.run("cuccu keys --json")
    offer(pi, "9.0.0")
    pi.begin_to_boot()
    eventually(lambda: pi.succeeds(f"test -d {WORK}/data"), 900)  # the trial is beginning
    assert version(pi) != "9.0.0"
    pi.pull_the_plug()

    pi.switch_on()
    assert version(pi) == "9.0.0"
    assert (pi.moves(), pi.run("cuccu keys --json")) == (moves, keys)
    assert "updated to version 9.0.0" in pi.run("cat /boot/firmware/cuccu-update.txt")
    assert "updated" in [one["code"] for one in pi.request("/ui/host/status").json["findings"]]
    assert pi.move("passo").status == 200
    assert len(pi.run("ls /opt/cuccu/releases").split()) == 1


def test_a_release_that_does_not_start_leaves_the_old_one(pi):
    moves, before = pi.moves(), version(pi)
    offer(pi, "9.1.0")
    pi.switch_on()
    assert (version(pi), pi.moves()) == (before, moves)
    assert "9.1.0 did not start" in pi.run("cat /boot/firmware/cuccu-update.txt")
    assert "broken" in pi.run("journalctl --boot --unit cuccu-trial")
