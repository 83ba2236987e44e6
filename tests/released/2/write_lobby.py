"""Writes lobby.sqlite, to the path that it is given. Run it with e6b1153 on PYTHONPATH.

Three played on buttons 2, 5 and 9. For the next game, the first has left and button 12 has joined.
"""

import sys
from dataclasses import replace
from pathlib import Path

from companion.store import players
from companion.table.table import Table
from tests.support.box import ROUND_TABLE, PlayedBox
from tests.support.table import PROGRAM, Club

club = Club(Path(sys.argv[1]))
with PlayedBox(club, ROUND_TABLE) as box:
    box.press(2, 5, 9)
    box.hold(2)
    bruno = club.table.snapshot.seated[1]
    club.writer.run(lambda db: players.set_name(db, bruno, players.Name("Bruno")))
    club.say("dealer 1", "abandon")
    box.press(2, 12)
club.prefer(variant="lu-stu")
Table(2, club.writer, club.clock).prefer(
    lambda now: replace(now.preferences, variant="basic"), PROGRAM
)
club.writer.close()
