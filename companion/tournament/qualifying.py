"""Open qualifying at the hub: gathering the heats that venues made from whoever walked in."""

from collections.abc import Sequence
from dataclasses import replace

from companion.common.errors import Illegal
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.organising import Person, check_room
from companion.tournament.reseating import reseated
from companion.tournament.state import Entry, Heat, Progress, Tournament


def is_ours(now: Tournament, heat: WalkInHeat) -> bool:
    return now.plan.qualifying is not None and heat.tournament == now.plan.qualifying.id


def take_walk_ins(
    now: Tournament, played: Sequence[WalkInHeat], people: Sequence[Person]
) -> Tournament:
    """Every seat is a new entry. `people` has a person for each, in the heats' order."""
    check_room(now, len(people))
    entries: list[Entry] = []
    heats = []
    last = max((heat.number for heat in now.heats.values() if heat.walk_in), default=0)
    for number, one in enumerate(played, last + 1):
        before = len(now.entries) + len(entries)
        seated = people[len(entries) : len(entries) + len(one.names)]
        entries += [
            Entry(before + seat, player, name, venue=one.box)
            for seat, (player, name) in enumerate(seated, 1)
        ]
        places = {before + seat: place for seat, place in (one.progress.places or {}).items()}
        result = Progress(True, places, frozenset(before + s for s in one.progress.through))
        seats = tuple(sorted(places))
        heats.append(
            Heat(one.heat, 1, number, one.advance, seats, one.box, result=result, walk_in=True)
        )
    return reseated(now.with_entries(entries).with_heats(heats))


def set_open(now: Tournament, is_open: bool) -> Tournament:
    if (qualifying := now.plan.qualifying) is None or not now.is_qualifying_round:
        raise Illegal("no-qualifying")
    return now.with_plan(replace(now.plan, qualifying=replace(qualifying, is_open=is_open)))


def strike_out(now: Tournament, heat_id: str) -> Tournament:
    """A walk-in heat that should not count, such as a trial. Its entries go with it."""
    heat = now.heat(heat_id)
    if not heat.walk_in:
        raise Illegal("no-such-heat")
    if any(now.latest_played(entry) > 1 for entry in heat.seats):
        raise Illegal("has-played")
    return reseated(now.without_entries(heat.seats).with_heats([heat.closed(None)]))
