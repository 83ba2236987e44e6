"""A tournament of 5,000 against one of 500, and what it costs a table that is playing meanwhile."""

import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, in_turns, ratio, timed
from benchmarks.wire import Scorer
from companion.tournament import organising
from companion.tournament.standings import standings
from companion.tournament.state import Plan, Progress, Tournament
from tests.support.daemon import Daemon
from tests.support.tournament import Organiser, entrants


def measure(folder: Path) -> Iterator[Figure]:
    entered = [
        organising.enter(
            Tournament(1, Plan("Campli", 10, 7)), [(name, name) for name in entrants(count)], 1
        )
        for count in (5000, 500)
    ]
    draws = [partial(organising.draw_round, one, 2, 10) for one in entered]
    yield ratio("The draw, for 5,000", *in_turns(31, *(partial(timed, draw) for draw in draws)), 12)
    tables = [partial(standings, _played(draw())) for draw in draws]
    yield ratio(
        "Standings, for 5,000", *in_turns(31, *(partial(timed, table) for table in tables)), 12
    )

    with Daemon(folder) as daemon:
        organiser = Organiser(daemon.stranger.with_key(daemon.keys["host"]))
        organiser.open(entrants(5000), 10)
        scorer = Scorer(daemon.port, daemon.keys["tables"]["1"])
        scorer.begin()

        def draw_and_rank() -> None:
            organiser.step("draw", advance=2, table_size=10)
            organiser.view()
            organiser.step("undo-draw")

        taken, lasted = [], []
        for _ in range(5):
            host = threading.Thread(target=lambda: lasted.append(timed(draw_and_rank)))
            host.start()
            while host.is_alive():
                taken.append(scorer.move())
        taken.sort()
        detail = f"median {median(taken) * 1000:.1f} ms; they take {min(lasted) * 1000:.0f}"
        yield Figure(
            "The slowest move during that draw and its standings",
            taken[-1] * 1000,
            "ms",
            detail=detail,
        )


def _played(now: Tournament) -> Tournament:
    for heat in now.last_round:
        places = {entry: place for place, entry in enumerate(heat.seats, 1)}
        now = now.with_heats([heat.closed(Progress(True, places, frozenset(heat.seats[:2])))])
    return now
