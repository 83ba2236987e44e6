"""Keeping the last round in line with who is due in it, without touching a played heat."""

from dataclasses import replace

from companion.store.database import random_id
from companion.tournament.state import Heat, Progress, Tournament


def begun_again(heat: Heat, venue: str | None) -> list[Heat]:
    """Under a new id, so that only one game at one box can ever report it."""
    again = Heat(random_id(), heat.round, heat.number, heat.advance, heat.seats, venue)
    return [heat.closed(None), replace(again, any_box=heat.any_box)]


def reseated(now: Tournament) -> Tournament:
    """Brings the unplayed heats of the last round into line with who is due in it."""
    if not now.rounds:
        return now
    round, first = len(now.rounds), now.last_round[0]
    due = set(now.due_in(round))
    unplayed = [
        replace(h, seats=tuple(s for s in h.seats if s in due))
        for h in now.last_round
        if not h.played
    ]
    size = max(now.plan.table_size, *(len(heat.seats) for heat in now.last_round))
    is_over = all(heat.result for heat in now.last_round)
    roomy = [heat for heat in unplayed if len(heat.seats) < size]
    heats, number = {heat.id: heat for heat in unplayed}, now.last_round[-1].number
    for entry in sorted(due - {seat for heat in now.last_round for seat in heat.seats}):
        if not roomy and is_over and now.entries[entry].first_round != round:
            continue  # a correction that comes too late
        if not roomy:
            number += 1
            roomy.append(Heat(random_id(), round, number, first.advance, ()))
        smallest = roomy.pop(min(range(len(roomy)), key=lambda index: len(roomy[index].seats)))
        heats[smallest.id] = grown = replace(smallest, seats=(*smallest.seats, entry))
        if len(grown.seats) < size:
            roomy.append(grown)
    return with_byes(now.with_heats(heats.values()))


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
