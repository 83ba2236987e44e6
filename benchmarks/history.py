"""A box with 10,000 stored games, against one with none."""

import threading
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, in_turns, ratio
from benchmarks.start import daemon_starter
from benchmarks.wire import Scorer
from companion.store.data_folder import DataFolder
from tests.support.daemon import Daemon
from tests.support.games import NAMES
from tests.support.stored_files import multiply_games
from tests.support.tournament import eventually, play_heat

GAMES = 10_000


def measure(folder: Path) -> Iterator[Figure]:
    store_games(folder / "many", GAMES)
    starters = [daemon_starter(folder / name) for name in ("many", "none")]
    yield ratio("Start, with 10,000 games", *in_turns(15, *starters), 1.2)
    with Daemon(folder / "many") as many, Daemon(folder / "none") as none:
        scorers = [Scorer(daemon.port, daemon.keys["host"]) for daemon in (many, none)]
        for scorer in scorers:
            scorer.send("moves", {"move": "abandon"})
            scorer.begin()
        time.sleep(30)  # past the check of both copies that follows a start
        yield ratio(
            "A move, with 10,000 games", *in_turns(500, *(one.move for one in scorers)), 1.2
        )
        turns = [
            partial(_beside_the_leaderboard, *pair)
            for pair in zip((many, none), scorers, strict=True)
        ]
        yield ratio("A move beside the leaderboard, with 10,000 games", *in_turns(40, *turns), 1.2)


def _beside_the_leaderboard(daemon: Daemon, scorer: Scorer) -> float:
    for _ in range(11):  # as at a table, or SQLite would never get to rewind its log
        scorer.move()
    reader = threading.Thread(target=daemon.api.get, args=["/ui/club/leaderboard"])
    reader.start()
    seconds = median(scorer.move() for _ in range(11))
    reader.join()
    return seconds


def store_games(folder: Path, games: int) -> None:
    """One game of eight is played with every word spoken, and its rows are copied."""
    with Daemon(folder) as daemon:
        daemon.api.start(NAMES, stake=200)
        while (state := play_heat(daemon.api, until=lambda now: now["phase"] == "exchange"))[
            "phase"
        ] != "over":
            daemon.api.play(*["sto"] * sum(bool(seat["counters"]) for seat in state["seats"]))
        daemon.stop()
    multiply_games(folder, games)
    with Daemon(folder) as daemon:  # which makes the mirror and the backup
        eventually(lambda: DataFolder(folder).noted("backup"), 600)
        daemon.stop()
