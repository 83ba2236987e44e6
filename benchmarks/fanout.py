"""From a phone's tap to the last phone that is listening."""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, in_turns, ratio
from benchmarks.wire import Phones, Scorer
from tests.support.daemon import Daemon

PHONES = 20


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder / "data") as daemon:
        key = daemon.keys["host"]
        scorer = Scorer(daemon.port, key)
        scorer.begin()
        for _ in range(13):
            scorer.move()
        script, database = Path(__file__).with_name("floor.py"), folder / "floor.sqlite"
        command = [sys.executable, script, database, scorer.state]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as floor:
            port = int(floor.stdout.readline())
            phones, bare_phones = Phones(daemon.port, key, PHONES), Phones(port, key, PHONES)
            time.sleep(2)
            ours, bare = in_turns(
                500,
                partial(_after_a_rest, scorer, phones),
                partial(_after_a_rest, Scorer(port, key), bare_phones),
            )
            floor.kill()
    yield ratio(f"Move to the last of {PHONES} phones", ours, bare, 4)


def _after_a_rest(scorer: Scorer, phones: Phones) -> float:
    time.sleep(0.004)  # so that the other's last move is quite over
    return scorer.move(phones=phones)
