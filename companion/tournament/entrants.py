"""Which player each entrant is. It is settled a few names at a time, so that no table waits."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import zip_longest
from sqlite3 import Connection

from companion.common.text import fold
from companion.game.setup import MAX_NAME_LENGTH
from companion.store import players, seatings
from companion.store.database import random_id, transaction
from companion.store.writer import Writer
from companion.tournament.formats.messages import Seating
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.organising import Person
from companion.tournament.state import HERE, OtherVenue, Tournament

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
    taken = set(now.entries_of)
    people = [("", "")] * len(names)
    for start in range(0, len(groups), _AT_A_TIME):
        writer.run(partial(find, groups=groups[start : start + _AT_A_TIME]))
    return people


def identify_walk_ins(
    writer: Writer, heats: Sequence[WalkInHeat], venues: Mapping[str, OtherVenue]
) -> list[Person]:
    """A person for each seat: whoever their venue says, and never a namesake from elsewhere."""

    def find(db: Connection) -> list[Person]:
        found: list[str] = []
        with transaction(db):
            for heat in heats:
                seated: list[str] = []
                for name, given in zip_longest(heat.names, heat.players):
                    known = players.present_id(db, given or _id_by_name(db, heat.box, name))
                    if known is None or known in seated:
                        known = given if given and not known else random_id()
                        _add_visitor(db, known, name, heat.box, venues.get(heat.box))
                    seated.append(known)
                found += seated
        return [(player, players.label_of(db, player)) for player in found]

    return writer.run(find)


def identify_seated(db: Connection, seating: Seating) -> list[str]:
    """At the box that plays it. An id that is new here may be a regular with exactly that name.

    It is never someone who has sat in this tournament, whom the hub would have named by their id.
    """
    if not seating.players:
        return players.identify(db, seating.names)
    people: list[str] = []
    known = [players.present_id(db, one) for one in seating.players]
    for given, player, name in zip(seating.players, known, seating.names, strict=True):
        if player is None or player in people:
            taken = {*known, *people, *seatings.seated_under(db, seating.title)}
            (found,) = players.identify(db, [name], taken, [] if player else [given])
            if player is None and found != given:
                players.adopt(db, given, players.Name(""), found)
            player = found
        elif player == given and name and seating.box != HERE:
            players.respell_if_unchecked(db, player, name)
        people.append(player)
    return people


def _id_by_name(db: Connection, venue: str, name: str) -> str:
    """A file of 0.2.0 has no ids, and there a name is one person at its venue."""
    query = "SELECT id FROM players WHERE folded = ? AND name = ? AND venue = ? ORDER BY twin"
    found = db.execute(query, (fold(name), name, venue)).fetchone()
    return str(found[0]) if found else ""


def _add_visitor(
    db: Connection, player: str, label: str, box: str, venue: OtherVenue | None
) -> None:
    """A namesake has their venue for a note, or failing that a number."""
    name = players.Name(re.sub(r" #\d+$", "", label))
    noted = players.Name(name.name, venue.name if venue else "")
    fits = len(noted.label) <= MAX_NAME_LENGTH and not players.exact_matches(db, noted.label)
    is_second = next(players.free_twins(db, name.name)) > 1
    players.adopt(db, player, noted if is_second and fits else name)
    db.execute("UPDATE players SET venue = nullif(?, ?) WHERE id = ?", (box, HERE, player))
