"""The slowest move while a name is erased from 20,000 games."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.history import store_games
from benchmarks.wire import Scorer, answer, connect, request
from tests.support.daemon import Daemon
from tests.support.games import NAMES

GAMES = 20_000


def measure(folder: Path) -> Iterator[Figure]:
    store_games(folder, GAMES)
    with Daemon(folder) as daemon, ThreadPoolExecutor() as pool:
        host = daemon.stranger.with_key(daemon.keys["host"])
        scorer = Scorer(daemon.port, daemon.keys["host"])
        (person,) = host.get(f"/ui/club/people?name={NAMES[0]}").json["people"]
        scorer.begin()
        began, path = time.monotonic(), f"/ui/club/people/{person['player']}/erase"
        erasing = pool.submit(_post_patiently, daemon, path)
        moves = []
        while not erasing.done():
            moves.append(scorer.move())
            time.sleep(0.05)
        erasing.result()
    detail = f"of {len(moves)} moves, in {time.monotonic() - began:.0f} s"
    yield Figure(
        "The slowest move during an erasure, 20,000 games", max(moves) * 1000, "ms", None, detail
    )


def _post_patiently(daemon: Daemon, path: str) -> None:
    with connect(daemon.port) as line:
        line.sendall(request("POST", path, daemon.keys["host"], {}))
        answer(line)
