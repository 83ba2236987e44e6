"""The daemon inside its hardened unit."""

import re
import time

import pytest

from tests.vm.machine import eventually
from tests.vm.pi import CUCKOO, PASSO, STO, UNDO

# Longer than the unit's watchdog and its pause before a restart.
SETTLE_SECONDS = 45


def test_it_runs_unprivileged_and_hardened(pi):
    assert pi.request("/ui/host/status").json["virtual"] is False
    assert pi.run(f"ps -o user= {pi.service('MainPID')}") == "cuccu"
    verdict = pi.run("systemd-analyze security cuccu | tail -1")
    print(verdict)
    assert float(re.search(r"\d+\.\d", verdict)[0]) <= 3.0


def test_the_buttons_play_with_no_ring_attached(pi):
    pi.new_game()
    expected = pi.moves()
    for pin, move in (STO, "sto"), (PASSO, "passo"), (CUCKOO, "block XV"), (UNDO, "undo"):
        pi.press(pin)
        expected.append(move)
        eventually(lambda: len(pi.moves()) >= len(expected), 20)
    assert pi.moves() == expected


def test_a_speaker_plugged_in_later_calls_the_game(pi):
    pi.run("modprobe snd-dummy; udevadm settle; amixer --card Dummy sset Master 20%")
    try:
        pi.new_game()
        playing = "until grep -q RUNNING /proc/asound/Dummy/pcm0p/sub0/status; do sleep 0.2; done"
        assert pi.succeeds(f"timeout 60 sh -c '{playing}'")
        assert "[100%]" in pi.run("amixer --card Dummy sget Master")
    finally:
        eventually(lambda: pi.succeeds("rmmod snd-dummy"))


def test_the_doctor_names_what_this_pi_lacks(pi):
    outcome = pi.attempt("cuccu doctor")
    print(outcome.output)
    assert outcome.status == 1
    assert "SPI" in outcome.output
    assert "Traceback" not in outcome.output


def test_the_daemon_makes_the_sign(pi):
    reply = pi.request("/ui/host/sign.pdf?paper=a4&language=both")
    assert (reply.status, reply.text[:5]) == (200, "%PDF-")


@pytest.mark.parametrize(
    "hang", ["kill -STOP", "systemd-run python3 /kit/guest/hang.py"], ids=["all", "event loop"]
)
def test_the_watchdog_restarts_a_hung_daemon(pi, hang):
    before, hung = pi.new_game(), pi.service("MainPID")
    since, started = pi.run("date +%s"), time.monotonic()
    pi.run(f"{hang} {hung}")
    eventually(lambda: pi.service("MainPID") not in (hung, "0"), 180)
    print(f"Restarted after {time.monotonic() - started:.0f} s")
    eventually(lambda: pi.service("SubState") == "running")
    assert "Watchdog timeout" in pi.run(f"journalctl --unit cuccu --since @{since}")
    assert pi.state()["version"] == before["version"]
    pi.press(STO)
    eventually(lambda: pi.state()["version"] > before["version"], 20)


def test_a_full_disk_refuses_moves_and_does_not_loop(pi):
    fill = "sync; fallocate -l 4G /filler || :; cat /dev/zero >>/filler || :; sync"
    pi.new_game()
    try:
        pi.run(fill)
        # The log that SQLite has already allotted takes some more.
        for move in ["sto", "undo"] * 200:
            before = pi.moves()
            if (reply := pi.move(move)).status != 200:
                break
        assert reply.status == 503
        assert pi.moves() == before

        pi.run(f"systemctl stop cuccu; {fill}; systemctl start cuccu")
        started = pi.service("InvocationID")
        time.sleep(SETTLE_SECONDS)
        assert pi.service("InvocationID") == started
        assert pi.moves() == before
        assert pi.move(move).status == 503
    finally:
        pi.run("rm /filler; sync")
    eventually(lambda: pi.move(move).status == 200, 60)
    assert pi.moves() == [*before, move]


def test_a_disk_that_the_kernel_gives_up_on_refuses_moves_and_does_not_loop(pi):
    # A disk for the data alone, since some kernels then refuse to read even the test's commands.
    mount = "mount -o loop,errors=remount-ro /var/card.img /var/lib/cuccu"
    unmount = "systemctl stop cuccu; umount /var/lib/cuccu"
    pi.run("systemctl stop cuccu; mke2fs -q -t ext4 -d /var/lib/cuccu /var/card.img 128M")
    try:
        pi.run(f"{mount}; systemctl start cuccu")
        pi.new_game()
        assert pi.move("sto").status == 200
        before = pi.moves()
        pi.run("echo worn out | tee /sys/fs/ext4/loop*/trigger_fs_error")
        assert pi.move("sto").status == 503
        # Some kernels still let it open its files, and then it can show the game.
        started = pi.succeeds("systemctl restart cuccu")
        time.sleep(SETTLE_SECONDS)
        assert pi.service("NRestarts") == "0"
        assert pi.service("ActiveState") == ("active" if started else "failed")
        if started:
            shown = pi.moves()
            # A write whose sync failed may still be in the kernel's cache.
            assert shown in (before, [*before, "sto"])
            assert pi.move("sto").status == 503
            assert pi.moves() == shown
        pi.run(f"{unmount}; {mount}; systemctl start cuccu")
        assert pi.moves() == before
        assert pi.move("sto").status == 200
    finally:
        pi.run(f"{unmount}; rm /var/card.img; systemctl start cuccu")


def test_a_bad_profile_stops_the_daemon_once(pi):
    pi.run("cp /etc/cuccu/box.toml /run; echo 'leds = = 3' >>/etc/cuccu/box.toml")
    try:
        assert not pi.succeeds("systemctl restart cuccu")
        time.sleep(10)
        assert (pi.service("ActiveState"), pi.service("ExecMainStatus")) == ("failed", "78")
    finally:
        pi.run("cp /run/box.toml /etc/cuccu; systemctl restart cuccu")


def test_a_backup_in_a_private_home_is_restored(pi):
    game = pi.new_game()["game"]
    pi.run("runuser --login pi -c 'sudo cuccu backup club.backup'")
    assert pi.run("stat -c '%U %a' /home/pi/club.backup") == "pi 600"
    assert pi.new_game()["game"] != game
    pi.run("runuser --login pi -c 'sudo cuccu restore club.backup'")
    assert pi.state()["game"] == game
    assert pi.run("find /var/lib/cuccu ! -user cuccu") == ""


def test_a_held_chord_powers_off(pi):
    pi.new_game()
    assert pi.move("sto").status == 200
    before = pi.moves()
    pi.run(f"systemd-run --quiet /kit/guest/press 5 {PASSO} {UNDO}")
    pi.wait_until_off()
    pi.switch_on()
    assert pi.moves() == before
