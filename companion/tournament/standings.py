"""Who stands where in a tournament, and who wins what."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from companion.common.json_converter import override
from companion.common.money import share
from companion.tournament.messages import Count, Positive
from companion.tournament.state import FINAL, Entry, Tournament

_UNPLACED = 1000  # behind everyone who played in the round


@dataclass(frozen=True, slots=True)
class Standing:
    place: Positive
    entry: Positive
    name: str
    round: Count  # the furthest reached
    still_in: bool
    prize: Count


@dataclass(frozen=True)
class HubStandings:
    """The top of the standings, as a hub sends it for its boxes' halls."""

    digest: str  # by which a box says that it has them
    title: str
    is_over: Annotated[bool, override(rename="over")]
    count: Count
    first: list[Standing]


def paying(now: Tournament) -> list[Entry]:
    """Every entry but those that were removed, or whose player never turned up."""
    return [
        entry
        for entry in now.entries.values()
        if not entry.removed
        and (not entry.absent or entry.venue or _has_gone_through(now, entry.number))
    ]


def fees(now: Tournament) -> int:
    return now.plan.fee * len(paying(now))


def standings(now: Tournament) -> list[Standing]:
    """By the round reached, then by the place in its heat. Equals share a place, and its prizes."""
    entries, last, over = paying(now), len(now.rounds), now.champion is not None
    # Each person's round, and place in it: 0 for someone who is still in.
    reached: dict[int, tuple[int, int]] = {}
    seated = [{now.person(seat) for heat in heats for seat in heat.seats} for heats in now.rounds]
    # By round, those who are due in it and have no seat in the next.
    may_go_on = [
        set(now.due_in(round)) - later for round, later in enumerate([*seated[1:], set()], 1)
    ]
    for heat in (heat for heats in now.rounds for heat in heats):
        outcome = heat.outcome
        # Whoever is through stays in until the round after next is drawn without them.
        waiting = 0 if heat.round >= last - 1 and not over else _UNPLACED
        goes_on = set() if heat.final and over else may_go_on[heat.round - 1]
        for seat in heat.seats:
            entry = now.person(seat)
            if now.missed(seat, heat):
                continue
            if outcome is None or outcome.places is None:
                here = (heat.round, 0)
            elif seat in outcome.through and entry in goes_on:
                here = (heat.round + 1, waiting)
            else:
                here = (heat.round, outcome.places[seat])
            reached[entry] = min(here, reached.get(entry, here), key=_best_first)
    for entry in (entry.number for entry in entries if now.person(entry.number) == entry.number):
        starts = now.entries[entry].first_round
        if starts == FINAL:
            starts = last if now.final else last + 1
        waits = not over and starts >= last and not now.entries[entry].absent
        if entry not in reached or (waits and starts > reached[entry][0]):
            reached[entry] = (starts, 0) if waits else (min(starts, last), _UNPLACED)

    taken = now.plan.fee * len(entries)
    prizes = [taken * percent // 100 for percent in now.plan.prizes] if over else []
    # Thousands of entrants make a few dozen groups, so only those need ranking.
    groups = defaultdict(list)
    for entry in sorted(reached):
        groups[reached[entry]].append(entry)
    table: list[Standing] = []
    for round, place in sorted(groups, key=_best_first):
        equals, ahead = groups[round, place], len(table)
        won = share(sum(prizes[ahead : ahead + len(equals)]), len(equals))
        for entry, prize in zip(equals, won, strict=True):
            table.append(
                Standing(ahead + 1, entry, now.entries[entry].name, round, not place, prize)
            )
    return table


def _best_first(reached: tuple[int, int]) -> tuple[int, int]:
    return -reached[0], reached[1]


def _has_gone_through(now: Tournament, entry: int) -> bool:
    return any(not now.missed(entry, heat) for heat in now.seats_of.get(entry, ()))
