"""Which player each entrant is. It is settled a few names at a time, so that no table waits."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from sqlite3 import Connection

from companion.common.text import fold
from companion.store import players
from companion.store.database import transaction
from companion.store.writer import Writer
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.organising import Person
from companion.tournament.state import Tournament

_AT_A_TIME = 50


def identify(writer: Writer, now: Tournament, names: Sequence[str]) -> list[Person]:
    """People who are all different, and none of whom is entered yet."""

    def find(db: Connection, groups: Sequence[list[int]]) -> None:
        with transaction(db):
            for rows in groups:
                found = players.identify(db, [names[row] for row in rows], taken)
                taken.update(found)
                for row, player in zip(rows, found, strict=True):
                    people[row] = (player, players.label_of(db, player))

    namesakes = defaultdict(list)
    for row, name in enumerate(names):
        namesakes[fold(name)].append(row)
    # `Marco #2` says who is meant, so a bare `Marco` must not take him first.
    groups = sorted(namesakes.values(), key=lambda rows: " #" not in names[rows[0]])
    taken = {entry.player for entry in now.entries.values() if not entry.removed}
    people = [("", "")] * len(names)
    for start in range(0, len(groups), _AT_A_TIME):
        writer.run(partial(find, groups=groups[start : start + _AT_A_TIME]))
    return people


def identify_walk_ins(writer: Writer, now: Tournament, heats: Sequence[WalkInHeat]) -> list[Person]:
    """A person for each seat. A name is one player at one venue, and another at the next.

    That only gives the name a home: whether two qualifiers are one person is always asked.
    """

    def add(db: Connection, seats: Sequence[tuple[str, str]]) -> None:
        with transaction(db):
            known.update({(venue, name): players.add(db, name) for venue, name in seats})

    known = {(e.venue, e.name): e.player for e in now.entries.values() if e.venue}
    seats = [(heat.box, name) for heat in heats for name in heat.names]
    new = [seat for seat in dict.fromkeys(seats) if seat not in known]
    for start in range(0, len(new), _AT_A_TIME):
        writer.run(partial(add, seats=new[start : start + _AT_A_TIME]))
    return [(known[seat], seat[1]) for seat in seats]
