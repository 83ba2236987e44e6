"""The daemon's resident memory, with 20 phones, through 100,000 moves and 5,000 reconnections."""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.wire import Phones, Scorer, listening
from tests.support.daemon import Daemon

GAMES, MOVES, RECONNECTIONS = 500, 200, 10


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder) as daemon, closing(twenty_phones(daemon)) as phones:
        resident = []
        for _ in range(GAMES):
            play_a_game(daemon, phones)
            for _ in range(RECONNECTIONS):
                listening(daemon.port, daemon.keys["host"]).close()
            resident.append(mebibytes(daemon, "VmRSS"))
    yield Figure("Memory with 20 phones, after a game", resident[0], "MiB", 60)
    detail = ", ".join(f"{resident[game]:.1f}" for game in range(GAMES // 5 - 1, GAMES, GAMES // 5))
    yield Figure(
        "Memory, at most, over 100,000 moves", max(resident), "MiB", 60, f"by fifths: {detail}"
    )


def twenty_phones(daemon: Daemon) -> Phones:
    """Each has loaded the page, and listens."""
    for _ in range(20):
        phone = daemon.stranger.joined(daemon.keys["tables"]["1"])
        for path in re.findall(r'"(/static/[^"]+)"', phone.get("/").text):
            phone.get(path)
    time.sleep(3)  # for the parts that start after the table
    return Phones(daemon.port, daemon.keys["host"], 20)


def play_a_game(daemon: Daemon, phones: Phones) -> None:
    scorer = Scorer(daemon.port, daemon.keys["host"])
    scorer.begin()
    for _ in range(MOVES):
        scorer.move(phones=phones)
    scorer.move("abandon")


def mebibytes(daemon: Daemon, field: str) -> float:
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024
