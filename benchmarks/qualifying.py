"""A table that plays while the hub takes in a month of open qualifying, of 5,000 entries."""

import json
import random
import threading
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, ratio, timed
from benchmarks.wire import Scorer
from companion.common.json_converter import to_json
from companion.tournament.messages import Progress, WalkInHeat
from tests.support.daemon import Daemon
from tests.support.tournament import Organiser

VENUES, TABLE = 48, 20  # one from each table makes 250 qualifiers


def measure(folder: Path) -> Iterator[Figure]:
    with Daemon(folder) as daemon:
        organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
        organiser.open([], TABLE, fee="2", qualifiers=1)
        heats = _heats(organiser.view()["plan"]["qualifying"]["id"], 5000)
        scorer = Scorer(daemon.port, daemon.keys["tables"]["1"])
        scorer.begin()
        idle = sorted(scorer.move() for _ in range(200))

        def run_the_month() -> None:
            for venue in range(VENUES):
                file = {"results": [], "walk_ins": list(map(to_json, heats[venue::VENUES]))}
                assert organiser.open_file(json.dumps(file)).status == 200
            organiser.step("qualifying", open=False)
            while question := organiser.view()["question"]:
                organiser.step("entry", entry=question[0]["entry"], same_as=question[1]["entry"])
            organiser.step("draw", advance=2, table_size=10)

        taken, lasted = [], []
        host = threading.Thread(target=lambda: lasted.append(timed(run_the_month)))
        host.start()
        while host.is_alive():
            taken.append(scorer.move())
        assert organiser.view()["fees"] == 5000 * 2_00
        yield ratio("A move while the hub takes that month in", median(taken), median(idle), None)
        detail = f"{idle[-1] * 1000:.0f} ms when idle; the month takes {lasted[0]:.1f} s"
        yield Figure("The slowest of those moves", max(taken) * 1000, "ms", detail=detail)


def _heats(tournament: str, entries: int) -> list[WalkInHeat]:
    """Each person tries twice, on average."""
    rng = random.Random(entries)

    def word() -> str:
        return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()

    people = [f"{word()} {word()}" for _ in range(entries // 2)]
    progress = Progress(True, {seat: seat for seat in range(1, TABLE + 1)}, frozenset({1}))
    return [
        WalkInHeat(
            tournament,
            f"bar{n % VENUES}",
            f"h{n}",
            1,
            1,
            tuple(rng.sample(people, TABLE)),
            progress,
        )
        for n in range(entries // TABLE)
    ]
