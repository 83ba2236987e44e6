"""kill -9 at random moments. tests/vm has power cuts, which also lose the cache."""

import http.client
import random
import signal
import sqlite3
import threading
from contextlib import closing, suppress
from itertools import count

from companion.game.notation.record import replay
from tests.support.client import TABLE


def next_move(state):
    if state["phase"] == "showdown":
        return f"lose {next(seat['seat'] for seat in state['seats'] if seat['counters'])}"
    return "dealer 1" if state["phase"] == "draw" else "sto"


def test_every_acknowledged_move_is_there_and_none_twice(daemon, scale):
    rng, ids, acknowledged = random.Random(6), map(str, count()), []
    state, unanswered = daemon.api.state(), None
    for _ in range(10 * scale):
        threading.Timer(rng.uniform(0, 0.12), daemon.process.kill).start()
        with suppress(OSError, http.client.HTTPException):
            while True:
                if unanswered is None:
                    unanswered = {"id": next(ids), "seen": state["version"]}
                if state["phase"] in ("idle", "over"):
                    answer = daemon.api.start(**unanswered)
                else:
                    answer = daemon.api.post(f"{TABLE}/moves", move=next_move(state), **unanswered)
                assert answer.status == 200, answer.text
                assert answer.json["version"] == state["version"] + 1
                acknowledged.append(unanswered["id"])
                state, unanswered = answer.json, None
        daemon.stop(signal.SIGKILL)
        # The one that was in flight is there or not. Either way, sending it again makes it one.
        assert daemon.start().api.state()["version"] - state["version"] in (0, 1)
        assert daemon.api.state()["alerts"] == []  # a kill between the two commits is no damage

    with closing(sqlite3.connect(daemon.data / "games.sqlite")) as db:
        stored = [id for (id,) in db.execute("SELECT request_id FROM log ORDER BY version")]
    assert stored[: len(acknowledged)] == acknowledged
    assert len(stored) - 1 <= len(acknowledged) > 10 * scale
    assert (
        list(replay(daemon.api.get(f"{TABLE}/record").text).game.counters) == daemon.api.counters()
    )
