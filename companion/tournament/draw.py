"""Seats a round: draws its tables, and then keeps them in line with who is due and what is free.

Nothing here touches a heat that has been played.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.store.database import random_id
from companion.tournament.groups import group_key, sharing, spread
from companion.tournament.messages import Progress
from companion.tournament.state import Heat, Tournament

T = TypeVar("T")


def draw_tables(
    entrants: Sequence[T], table_size: int, seed: int, round: int = 1, groups: Sequence[str] = ()
) -> list[list[T]]:
    """As few tables as hold them, the largest first, differing in size by one at most.

    `groups` has each entrant's family, club or town, whose members are spread over the tables.
    By hashing, since Python's own shuffle may change, and a draw must be repeatable for ever.
    """

    def ticket(what: int | str) -> bytes:
        return hashlib.sha256(f"{seed}/{round}/{what}".encode()).digest()

    shuffled = sorted(range(len(entrants)), key=ticket)
    count = -(-len(shuffled) // table_size)
    if not (shared := sharing(groups)):
        return [[entrants[index] for index in shuffled[table::count]] for table in range(count)]
    alone = set(shuffled).difference(*shared)
    parties = [*shared, *([index] for index in alone)]
    parties.sort(key=lambda party: ticket(f"group {party[0]}"))
    # Not by the seats' tickets, or the first seats would go with the first tables.
    dealt = (i for party in parties for i in sorted(party, key=lambda i: ticket(f"member {i}")))
    table_of = dict(zip(dealt, spread(list(map(len, parties)), count, ticket), strict=True))
    tables: list[list[T]] = [[] for _ in range(count)]
    for index in shuffled:
        tables[table_of[index]].append(entrants[index])
    return sorted(tables, key=len, reverse=True)


def begun_again(heat: Heat, venue: str | None) -> list[Heat]:
    """Under a new id, so that only one game at one box can ever report it."""
    again = Heat(random_id(), heat.round, heat.number, heat.advance, heat.seats, venue)
    return [
        heat.closed(None),
        replace(again, any_box=heat.any_box, size=heat.size, final=heat.final),
    ]


def reseated(now: Tournament) -> Tournament:
    """Brings the unplayed heats of the last round into line with who is due in it.

    No table grows past the size that it was drawn for, and nobody gets a heat with no opponent.
    Whoever cannot be seated so is left in `Tournament.unseated`, for the organiser.
    """
    if not now.last_round or now.is_qualifying_round:
        return now
    round, first = len(now.rounds), now.last_round[0]
    final = first.final
    if len(now.last_round) == 1 and not first.played:
        alone = len(now.due_in(round, final=True)) == 1
        final = (alone or first.advance == 1) and not now.waiting_after(round)
    due = set(now.due_in(round, final=final))
    heats = [
        replace(h, seats=tuple(s for s in h.seats if s in due))
        for h in now.last_round
        if not h.played
    ]
    seated = {now.person(seat) for heat in now.last_round if heat.played for seat in heat.seats}
    seated |= {seat for heat in heats for seat in heat.seats}
    size = first.size or max(now.plan.table_size, *(len(heat.seats) for heat in now.last_round))
    left = _fill(now, heats, sorted(due - seated - now.doubts.keys()), size)
    if left and (not final or (round == 1 and heats and not now.title_holders)):
        numbers = range(-(-len(left) // size))
        last = now.last_round[-1].number
        new = [
            Heat(random_id(), round, last + 1 + n, first.advance, (), size=size) for n in numbers
        ]
        _fill(now, new, left, size)
        donors, new = _evened(now, heats, new)
        if all(len(heat.seats) > heat.advance for heat in new):
            heats, final = donors + new, False
    after = with_byes(now.with_heats(replace(heat, final=final) for heat in heats))
    # A round that has lost a heat may be the final now, and one that has lost all is undrawn.
    return reseated(after) if len(after.last_round) == 1 < len(now.last_round) else after


def with_byes(now: Tournament) -> Tournament:
    """A heat that has been sent out with no more players than places needs no game."""
    changed = []
    for heat in (heat for heat in now.last_round if not heat.played):
        if not heat.seats:
            changed.append(heat.closed(None))
        elif heat.venue and len(heat.seats) <= heat.advance:
            changed.append(
                heat.closed(Progress(False, dict.fromkeys(heat.seats, 1), frozenset(heat.seats)))
            )
        elif heat.result:  # it had a bye, and has gained a player since
            changed += begun_again(heat, heat.venue)
    return now.with_heats(changed)


def to_free_tables(now: Tournament, free: Mapping[str, int]) -> Tournament:
    """Moves waiting heats to other boxes' idle tables, so that their queues act as one.

    `free` counts those of each box that has just been heard from. A box that is silent or behind
    neither gives nor takes, since it may have begun the heat.
    """
    queued = [heat for heat in now.last_round if heat.status == "queued"]
    behind = {heat.venue for heat in now.heats.values() if heat.undelivered}
    in_step = {venue: tables for venue, tables in free.items() if venue not in behind}
    waiting = [h for h in queued if h.any_box and h.venue and in_step.get(h.venue) == 0]
    takers = {h.venue for h in now.last_round if h.any_box} - {heat.venue for heat in queued}
    idle = [venue for venue, tables in in_step.items() if venue in takers for _ in range(tables)]
    moved = [one for pair in zip(waiting, idle, strict=False) for one in begun_again(*pair)]
    return now.with_heats(moved) if moved else now


def _fill(now: Tournament, heats: list[Heat], entries: list[int], size: int) -> list[int]:
    """Seats each entry in the smallest of `heats`, and of those where fewest are of their group.

    Returns those for whom there is no room.
    """
    seated = [_groups_in(now, heat) for heat in heats] if entries else []
    for count, entry in enumerate(entries):
        group = group_key(now.group_of(entry))
        at = min(
            range(len(heats)),
            key=lambda index: (len(heats[index].seats), seated[index].get(group, 0)),
            default=None,
        )
        if at is None or len(heats[at].seats) >= size:
            return entries[count:]
        heats[at] = replace(heats[at], seats=(*heats[at].seats, entry))
        seated[at] = _groups_in(now, heats[at])
    return []


def _evened(now: Tournament, donors: list[Heat], new: list[Heat]) -> tuple[list[Heat], list[Heat]]:
    """Moves players to the new heats from the largest others, the last in the queue first.

    A heat gives its last seat, unless another player would meet fewer of their group.
    """
    donors, new = list(donors), list(new)
    while donors:
        giver = max(range(len(donors)), key=lambda at: (len(donors[at].seats), at))
        taker = min(range(len(new)), key=lambda at: len(new[at].seats))
        seats = donors[giver].seats
        if len(seats) - 1 <= len(new[taker].seats):
            break
        there = _groups_in(now, new[taker])
        moving = min(reversed(seats), key=lambda seat: there[group_key(now.group_of(seat))])
        donors[giver] = replace(donors[giver], seats=tuple(s for s in seats if s != moving))
        new[taker] = replace(new[taker], seats=(*new[taker].seats, moving))
    return donors, new


def _groups_in(now: Tournament, heat: Heat) -> Counter[str]:
    return Counter(key for seat in heat.seats if (key := group_key(now.group_of(seat))))
