"""A club imports 5,000 games of 400 people while a table plays, and then reads its standings."""

import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from statistics import median, quantiles

from benchmarks.figures import Figure, ratio, timed
from benchmarks.memory import mebibytes
from benchmarks.wire import Scorer
from tests.support.client import Client
from tests.support.daemon import Daemon
from tests.support.history import CLUB, correct, import_sheet, ok, read_sheet

PEOPLE, GAMES, GAMES_A_NIGHT, TABLE = 400, 5000, 25, 8
_BETWEEN_MOVES = 0.05


def measure(folder: Path) -> Iterator[Figure]:
    sheet = results_sheet()
    with Daemon(folder) as daemon, ThreadPoolExecutor(1) as host:
        scorer = Scorer(daemon.port, daemon.keys["tables"]["1"])
        scorer.begin()

        def move() -> float:
            time.sleep(_BETWEEN_MOVES)
            return scorer.move()

        quiet, meanwhile, worker = [move() for _ in range(200)], [], 0.0
        importing = host.submit(timed, lambda: _import(daemon.host, sheet))
        while not importing.done():
            meanwhile.append(move())
            worker = max(worker, _workers_megabytes(daemon))
        yield Figure("Importing 5,000 games, with the preview", importing.result(), "s", 15)
        own = mebibytes(daemon, "VmHWM") * 2**20 / 1e6
        detail = f"the daemon's {own:.0f} and the worker's {worker:.0f}"
        yield Figure("Memory for that, at most", own + worker, "MB", 400, detail)
        yield ratio("A move meanwhile", median(meanwhile), median(quiet), 3)
        p95 = (quantiles(taken, n=20)[-1] for taken in (meanwhile, quiet))
        yield ratio("The same, at p95", *p95, None)
        yield Figure("The slowest of those moves", max(meanwhile) * 1000, "ms")

        for rules in ({"best_nights": 20, "least_games": 10}, {"ranked_by": "chance"}):
            ok(correct(daemon.host, "league", season=1, **rules))
            seconds = median(timed(lambda: _standings(daemon.host)) for _ in range(9))
            yield Figure(f"The standings, by {rules.get('ranked_by', 'points')}", seconds, "s", 0.3)


def results_sheet() -> bytes:
    """Each table is drawn from all the people, which makes the most rows for the standings."""
    rng = random.Random(GAMES)

    def word() -> str:
        return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()

    people = [f"{word()} {word()}" for _ in range(PEOPLE)]
    lines = ["Data;Partita;Giocatore;Posto;Posta"]
    for game in range(GAMES):
        night, number = divmod(game, GAMES_A_NIGHT)
        day = date(2022, 1, 7) + timedelta(weeks=night)
        for place, name in enumerate(rng.sample(people, TABLE), 1):
            lines.append(f"{day:%d/%m/%Y};{number + 1};{name};{place}°;2,50")
    return "\n".join(lines).encode()


def _import(host: Client, sheet: bytes) -> None:
    """As the page does it."""
    offered = ok(read_sheet(host, sheet))
    new = {one["player"]: "" for one in offered["people"]}
    assert ok(import_sheet(host, offered, new))["count"] == GAMES


def _standings(host: Client) -> None:
    assert ok(host.get(f"{CLUB}/leaderboard"))["count"] == PEOPLE


def _workers_megabytes(daemon: Daemon) -> float:
    """The peak of the process that reads the sheet, while there is one."""
    with suppress(OSError, TypeError):  # it has just ended
        for children in Path(f"/proc/{daemon.process.pid}/task").glob("*/children"):
            for child in children.read_text().split():
                status = Path(f"/proc/{child}/status").read_text()
                return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    return 0
