"""A month of open qualifying: 5,000 entries against 500, and a table that plays meanwhile."""

import json
import random
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, in_turns, ratio, timed
from benchmarks.wire import Scorer
from companion.tournament import organising, qualifying
from companion.tournament.formats.walk_ins import WalkInHeat, write_walk_in
from companion.tournament.standings import standings
from companion.tournament.state import Plan, Progress, Qualifying, Tournament
from tests.support.daemon import Daemon
from tests.support.tournament import Organiser

VENUES, TABLE = 48, 20  # one from each table makes 250 qualifiers


def measure(folder: Path) -> Iterator[Figure]:
    months = [partial(timed, partial(_gather, _heats("month", count))) for count in (5000, 500)]
    yield ratio("Gathering, asking, drawing and ranking 5,000", *in_turns(15, *months), 12)

    with Daemon(folder) as daemon:
        organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
        organiser.open([], TABLE, fee="2", qualifiers=1)
        heats = _heats(organiser.view()["plan"]["qualifying"]["id"], 5000)
        scorer = Scorer(daemon.port, daemon.keys["tables"]["1"])
        scorer.begin()
        idle = sorted(scorer.move() for _ in range(200))

        def run_the_month() -> None:
            for venue in range(VENUES):
                file = {"results": [], "walk_ins": list(map(write_walk_in, heats[venue::VENUES]))}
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


def _gather(heats: list[WalkInHeat]) -> None:
    now = Tournament(1, Plan("Montorio", TABLE, 7, qualifying=Qualifying("month", 1, False)))
    people = [(name, name) for heat in heats for name in heat.names]
    now = qualifying.take_walk_ins(now, heats, people)
    # A person answers these one at a time, so only finding them is timed.
    answered = (replace(now.entries[entry], settled=True) for entry in now.doubts)
    asked = (
        replace(now.entries[o], settled=True) for others in now.doubts.values() for o in others
    )
    standings(organising.draw_round(now.with_entries([*answered, *asked]), 2, 10))
