"""Bytes written to the card for each move, over several evenings, with every copy counted."""

import resource
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.history import store_games
from benchmarks.wire import Scorer
from companion.store.backups import BYTES_FOR_EACH_COMMIT, newest_first
from companion.store.data_folder import DataFolder
from tests.support.daemon import Daemon

EVENINGS, GAMES_AN_EVENING, MOVES_A_GAME = 3, 6, 110
MOVES = EVENINGS * GAMES_AN_EVENING * (MOVES_A_GAME + 3)


def measure(folder: Path) -> Iterator[Figure]:
    empty = _bytes_for_each_move(folder / "none")
    yield Figure("Written for each move, on an empty box", empty / 1000, "kB")
    for games in (500, 5_000):
        store_games(folder / str(games), games)
        written = _bytes_for_each_move(folder / str(games))
        detail = f"{written / 1000:.1f} kB against {empty / 1000:.1f}"
        yield Figure(
            f"Written for each move, with {games:,} games", written / empty, "×", 1.3, detail
        )


def _bytes_for_each_move(data: Path) -> float:
    """As the kernel counts them, from each start to each stop."""
    backups, before = newest_first(DataFolder(data)), _written_by_children()
    for _ in range(EVENINGS):
        with Daemon(data) as daemon:
            scorer = Scorer(daemon.port, daemon.keys["host"])
            for _ in range(GAMES_AN_EVENING):
                scorer.begin()
                for _ in range(MOVES_A_GAME):
                    scorer.move()
                scorer.move("abandon")
            time.sleep(6)  # so that a backup that has fallen due is taken
            daemon.stop()
    written = (_written_by_children() - before) / MOVES
    # A long history's next backup is many evenings away, and these moves owe their share of it.
    return written + (BYTES_FOR_EACH_COMMIT if newest_first(DataFolder(data)) == backups else 0)


def _written_by_children() -> int:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_oublock * 512
