"""Wrote the files beside it. It runs on release 7aa31a8 alone, from the top of a checkout of that:

PYTHONPATH=. python PATH/TO/write.py
"""

import json
import tempfile
from pathlib import Path

from tests.support.server import serving
from tests.support.tournament import Organiser, entrants

HERE = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as served:
    organiser, results = Organiser(served.stranger.with_key(served.keys["host"])), []
    # The first has a champion. The second has one heat left too, but a title holder still waits.
    for holder_starts in (2, 3):
        organiser.open(entrants(9), 4, fee="5", prizes="50 30")
        organiser.do("files/entries", names=["Holder"], round=holder_starts)
        organiser.step("entry", entry=9, absent=True)
        for _ in range(2):
            organiser.draw(1, venues=())
            organiser.enter_in_seat_order()
        results.append(organiser.results()["standings"])
    (HERE / "standings.json").write_text(json.dumps(results) + "\n")
    (HERE / "backup.sqlite").write_bytes(organiser.host.get("/ui/host/backup").body)
