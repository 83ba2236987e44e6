"""Wrote the files beside it, but for games.sqlite and history.cuccu, which came with the release.

It runs on release 7aa31a8 alone, from the top of a checkout of that commit:

    PYTHONPATH=. python PATH/TO/write.py
"""

import json
import random
import shutil
import tempfile
from pathlib import Path

from companion.game.history import History
from companion.game.record import write_record
from companion.game.report import report

from companion.game.facts import Refusal
from companion.game.moves import read_move
from tests.support.games import random_move, random_setup
from tests.support.server import serving
from tests.support.tournament import Organiser, entrants

HERE = Path(__file__).parent
MISTAKES = [
    "sto",
    "passo",
    "give",
    "rest",
    "sweep",
    "block XI",
    "block XII",
    "block V",
    "buyback 1",
]


def played_games():
    """Random games under random house rules, with what the release made of every move."""
    for seed in range(40):
        rng = random.Random(seed)
        history = History.begin(random_setup(rng))
        moves, endings = [], 0
        while len(moves) < 90 and endings < 4:
            wrong = rng.random() < 0.08
            move = read_move(rng.choice(MISTAKES)) if wrong else random_move(rng, history)
            try:
                history = history.play(move)
            except Refusal as refusal:
                moves.append([str(move), refusal.code])
                continue
            state = report(history)
            endings += state["phase"] == "over"
            facts = [state[name] for name in ("phase", "dealer", "turn", "pool")]
            facts += [",".join(str(seat["counters"]) for seat in state["seats"])]
            facts += [f"{seat}:{won}" for seat, won in history.game.winnings.items()]
            moves.append([str(move), " ".join(map(str, facts))])
        yield {"headers": write_record(history.steps()[0].game.setup, []), "moves": moves}


def evening(folder):
    with serving(folder) as served:
        api, host = served.api, served.stranger.with_key(served.keys["host"])
        api.game_won_by("Bruno", stake=100)
        api.post("/ui/tables/1/rule-sets", name="Nonna", rules={"cat": "stay"})
        organiser = Organiser(host)
        venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
        organiser.open(entrants(6), 3, rules={"two-fools": "gain"})
        organiser.draw(1, venues=[venue])
        (HERE / "seatings.json").write_bytes(host.get(f"/ui/host/venues/seatings?id={venue}").body)
        api.start(stake=200, rules={"tavern-pays-nulla": "yes"}, id="the start")
        api.move("dealer 4")
        api.move("join 5 Zoe", id="the latecomer")
        api.play("sto", "sto", "sto", "passo")
        (HERE / "record.cuccu").write_bytes(api.get("/api/v1/tables/1/record").body)
        (HERE / "backup.sqlite").write_bytes(host.get("/ui/host/backup").body)


if __name__ == "__main__":
    lines = (json.dumps(game, separators=(",", ":")) + "\n" for game in played_games())
    (HERE / "played.jsonl").write_text("".join(lines))
    folder = Path(tempfile.mkdtemp())
    evening(folder)
    shutil.rmtree(folder)
