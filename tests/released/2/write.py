"""Wrote the files beside it. It runs on release 0.2.0 (e6b1153) alone, from the top of a checkout:

    PYTHONPATH=. python PATH/TO/write.py

Nothing that it asks for names a variant but the second game, so all the rest is `basic`.
"""

import tempfile
from pathlib import Path

from tests.support.daemon import cuccu
from tests.support.server import serving
from tests.support.tournament import Organiser, entrants, play_heat

HERE = Path(__file__).parent
TWO = ("Anna", "Bruno")


def hub(served):
    api, host = served.api, served.stranger.with_key(served.keys["host"])
    # The dealer's Hunter from the pack fines Bruno, who is out. In Campli it has no effect.
    api.start(TWO, stake=100, rules={"counters": 1})
    api.play("dealer 2", "sto", "passo", "block XIIII")
    api.start(TWO, stake=100, variant="campli", rules={"counters": 1})
    api.play("dealer 2", "showdown", "lose 1 2", "showdown", "lose 1")
    api.post("/ui/tables/1/rule-sets", name="Nonna", rules={"cat": "stay"})
    organiser = Organiser(host)
    venue = organiser.do("venues/add", name="Bar Centrale", tables=1)["id"]
    organiser.open(entrants(6), 3)
    organiser.draw(1, venues=[venue])
    (HERE / "seatings.json").write_bytes(organiser.file_for(venue))
    api.start(stake=200, id="the start")
    api.play("dealer 4", "sto", "sto", "sto", "passo")
    (HERE / "record.cuccu").write_bytes(api.get("/api/v1/tables/1/record").body)
    (HERE / "history.cuccu").write_bytes(host.get("/ui/club/export?format=records").body)
    (HERE / "backup.sqlite").write_bytes(host.get("/ui/host/backup").body)


def bar(served):
    organiser = Organiser(served.stranger.with_key(served.keys["host"]))
    organiser.open_file((HERE / "seatings.json").read_bytes())
    play_heat(organiser.host)
    organiser.do("heats/confirm", table=1)
    (HERE / "results.json").write_bytes(organiser.results_file())


for box in (hub, bar):
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as served:
        box(served)
(HERE / "replayed.jsonl").write_text(cuccu("replay", "--json", HERE / "history.cuccu").stdout)
