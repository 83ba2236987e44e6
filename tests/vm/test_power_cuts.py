"""Killing the VM loses its page cache, as a pulled plug does and `kill -9` does not."""

import random
import time

from tests.vm.machine import eventually

CUTS = 10
NETWORK = "NetworkManager NetworkManager-wait-online wpa_supplicant"


def acknowledged(pi):
    return pi.witness.read_text().split("\n")[:-1]


def test_no_acknowledged_move_is_lost(pi):
    # Every cut costs a boot, and half of a boot is the network. The last one gets it back.
    pi.run(f"systemctl mask --quiet {NETWORK}; touch /bench/no-radios; sync")
    pi.new_game()
    saved, total, lost_unsynced = pi.moves(), 0, 0
    for cut in range(1, CUTS + 1):
        if cut == CUTS:
            pi.run(f"systemctl unmask --quiet {NETWORK}; rm /bench/no-radios; sync")
        pi.run(f"systemd-run --quiet python3 /kit/guest/player.py {pi.keys['tables']['1']}")
        eventually(lambda: len(acknowledged(pi)) >= 10)
        time.sleep(random.uniform(0, 5))
        pi.pull_the_plug()
        played = acknowledged(pi)
        expected = saved + played

        pi.switch_on()
        saved = pi.moves()
        assert saved[: len(expected)] == expected
        assert pi.state()["phase"] in ("exchange", "showdown")
        total += len(played)
        lost_unsynced += len(played) > int(
            pi.run("cat /bench/never-synced 2>/dev/null | wc -l || :")
        )

    print(f"{CUTS} cuts, {total} acknowledged moves; an unsynced file lost some in {lost_unsynced}")
    assert lost_unsynced, "these cuts would not have shown a missing sync"
    pi.wait_for_wifi("cuccu-hotspot")
