"""Says which of the club's players each entrant is, and corrects that.

Names are settled a few at a time, so that no table waits for the disk.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from sqlite3 import Connection

from companion.club.corrections import names as club_names
from companion.common.errors import Illegal
from companion.common.text import fold
from companion.game.facts import fact
from companion.game.setup import MAX_NAME_LENGTH
from companion.store import players
from companion.store.database import random_id, transaction
from companion.store.players import Name
from companion.store.trail import Correction, Edit, edit
from companion.store.writer import Writer
from companion.tournament import venue_rows
from companion.tournament.messages import HERE, Seating, WalkInHeat
from companion.tournament.organising import Person
from companion.tournament.state import Entry, OtherVenue, Tournament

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
            taken = {*known, *people, *venue_rows.seated_under(db, seating.title)}
            (found,) = players.identify(db, [name], taken, [] if player else [given])
            if player is None and found != given:
                players.adopt(db, given, Name(""), found)
            player = found
        elif player == given and name and seating.box != HERE:
            players.respell_if_unchecked(db, player, name)
        people.append(player)
    return people


def rename(db: Connection, now: Tournament, entry: int, name: str) -> Correction:
    """A regular's entries pass to whoever has that name, so that their other games stay theirs."""
    was = now.entry(entry)
    kept = players.stored_name(db, was.player)
    if players.name_key(name) in map(players.name_key, (was.name, kept.name)):
        return club_names.rename(db, was.player, _recapitalised(kept, name))
    if players.is_known_only_in(db, was.player, now.number):
        known = players.exact_matches(db, name)
        if len(known) == 1 and known[0] not in now.entries_of:
            return club_names.merge(db, was.player, known[0])
        return club_names.rename(db, was.player, Name(name))
    player = players.find_or_add(db, name, now.entries_of)
    edits = [_edit(db, now, one, player_id=player) for one in now.entries_of[was.player]]
    return Correction("tournament", edits=edits)


def merge(db: Connection, now: Tournament, entry: int, other: int) -> Correction:
    """Two entries are one person. The other's name stays, unless only this one is of the club."""
    pair = (now.entry(entry), now.entry(other))
    if now.plan.qualifying is None:
        raise Illegal("no-qualifying")
    edits = [_edit(db, now, one, settled=1) for one in pair]
    if pair[0].player == pair[1].player:
        return Correction("tournament", edits=edits, facts=[fact("one-person", entry=entry)])
    gone, kept = sorted(pair, key=lambda one: not players.is_a_visitor(db, one.player))
    merged = club_names.merge(db, gone.player, kept.player)
    return replace(merged, edits=[*merged.edits, *edits])


def tell_apart(db: Connection, now: Tournament, entry: int) -> Correction:
    """The entry is none of those that it was likened to, or shared a person with."""
    was = now.entry(entry)
    edits = [_edit(db, now, now.entries[n], settled=1) for n in (entry, *now.doubts.get(entry, ()))]
    theirs = {one.number for one in now.entries_of[was.player]} - {entry}
    if theirs.intersection(now.doubts.get(entry, theirs)):
        edits.append(_edit(db, now, was, player_id=players.add_namesake(db, was.player)))
    return Correction("tournament", edits=edits, facts=[fact("own-person", entry=entry)])


def _edit(db: Connection, now: Tournament, entry: Entry, **cells: int | str) -> Edit:
    return edit(db, "entries", {"tournament": now.number, "number": entry.number}, cells)


def _recapitalised(name: Name, typed: str) -> Name:
    """`typed` is the name, or the whole label, in other capitals."""
    words = typed.split()
    count = len(name.name.split())
    note = " ".join(words[count:])[1:-1] if name.note else ""
    return Name(" ".join(words[:count]), note or name.note)


def _id_by_name(db: Connection, venue: str, name: str) -> str:
    """A file of 0.2.0 has no ids, and there a name is one person at its venue."""
    query = "SELECT id FROM players WHERE folded = ? AND name = ? AND venue = ? ORDER BY twin"
    found = db.execute(query, (fold(name), name, venue)).fetchone()
    return str(found[0]) if found else ""


def _add_visitor(
    db: Connection, player: str, label: str, box: str, venue: OtherVenue | None
) -> None:
    """A namesake has their venue for a note, or failing that a number."""
    name = Name(re.sub(r" #\d+$", "", label))
    noted = Name(name.name, venue.name if venue else "")
    fits = len(noted.label) <= MAX_NAME_LENGTH and not players.exact_matches(db, noted.label)
    is_second = next(players.free_twins(db, name.name)) > 1
    players.adopt(db, player, noted if is_second and fits else name)
    db.execute("UPDATE players SET venue = nullif(?, ?) WHERE id = ?", (box, HERE, player))
