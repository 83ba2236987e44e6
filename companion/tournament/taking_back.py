"""Taking a correction back, without touching what has been played or decided since."""

from dataclasses import dataclass, replace

from companion.common.errors import Illegal
from companion.tournament.draw import begun_again, reseated
from companion.tournament.organising import change_plan
from companion.tournament.state import Entry, Heat, Plan, Tournament


@dataclass(frozen=True)
class Patch:
    """What a step touched, before and after. None is for what did not exist before."""

    plans: tuple[Plan, Plan] | None
    entries: list[tuple[Entry | None, Entry]]
    heats: list[tuple[Heat | None, Heat]]
    rounds: int  # how many there were afterwards


def patch_between(before: Tournament, after: Tournament) -> Patch:
    entries = () if after.entries is before.entries else after.entries.values()
    return Patch(
        None if before.plan == after.plan else (before.plan, after.plan),
        [(was, e) for e in entries if (was := before.entries.get(e.number)) is not e and was != e],
        [
            (old, h)
            for h in after.heats.values()
            if (old := before.heats.get(h.id)) is not h and old != h
        ],
        len(after.rounds),
    )


def take_back(now: Tournament, patch: Patch) -> Tournament:
    """Seats go back exactly if they still can. Otherwise the last round is seated afresh."""
    after = _with_entries_back(_with_plan_back(now, patch), patch)
    if len(now.rounds) == patch.rounds and all(_is_as_left(now, *pair) for pair in patch.heats):
        exact = after.with_heats(
            heat for was, made in patch.heats for heat in _restored(now.heats[made.id], was)
        )
        if is_sound(exact):
            return reseated(exact)
    results = [
        (was, made)
        for was, made in patch.heats
        if was and was.result != made.result and (was.played or made.played)
    ]
    if not (results or patch.entries or patch.plans):
        raise Illegal("changed-since")
    for was, made in results:
        if now.heats[made.id].result != made.result or was.result is None:
            raise Illegal("changed-since")
        after = after.with_heats(_restored(now.heats[made.id], was))
    if not is_sound(after):
        raise Illegal("changed-since")
    return reseated(after)


def _with_plan_back(now: Tournament, patch: Patch) -> Tournament:
    if patch.plans is None:
        return now
    was, made = patch.plans
    if now.with_plan(made) is not now:
        raise Illegal("changed-since")
    return change_plan(now, was)


def _with_entries_back(now: Tournament, patch: Patch) -> Tournament:
    if any(now.entries[made.number] != made for _, made in patch.entries):
        raise Illegal("changed-since")
    back = [was or replace(made, removed=True) for was, made in patch.entries]
    gone = [entry.number for entry in back if entry.removed]
    if any(now.latest_played(entry) > (now.entries[entry].venue is not None) for entry in gone):
        raise Illegal("has-played")
    return now.with_entries(back)


def _is_as_left(now: Tournament, was: Heat | None, made: Heat) -> bool:
    heat = now.heats[made.id]
    same = (heat.seats, heat.result, heat.withdrawn) == (made.seats, made.result, made.withdrawn)
    return same and (heat.played == made.played or (was is not None and was.result is not None))


def _restored(heat: Heat, was: Heat | None) -> list[Heat]:
    if was is None:
        return [heat.closed(None)]
    back = replace(
        heat,
        seats=was.seats,
        result=was.result,
        withdrawn=was.withdrawn,
        closed_on=was.closed_on,
        final=was.final,
    )
    # A box that has been told to close an unfinished heat will never play it.
    if heat.closed_on and not was.closed_on and heat.venue and not (heat.walk_in or back.outcome):
        return begun_again(back, heat.venue)
    return [back]


def is_sound(now: Tournament) -> bool:
    """Nobody is doubled or has a seat once removed, and only the last round is open."""
    if not now.plan.qualifying and any(len(one) > 1 for one in now.entries_of.values()):
        return False
    for heats in now.rounds:
        seats = [entry for heat in heats for entry in heat.seats]
        people = seats if heats and heats[0].walk_in else list(map(now.person, seats))
        if len(set(people)) < len(seats):
            return False
        if any(now.entries[e].removed for heat in heats if heat.played for e in heat.seats):
            return False
    return all(heat.result for heats in now.rounds[:-1] for heat in heats)
