"""Who stands where in a tournament, who wins what, and what a correction would change."""

from collections import defaultdict
from dataclasses import dataclass

from companion.common.money import share
from companion.game.facts import Fact, fact
from companion.tournament.state import Tournament


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    entry: int
    name: str
    round: int  # the furthest reached
    still_in: bool
    prize: int


def standings(now: Tournament) -> list[Standing]:
    """By the round reached, then by the place in its heat. Equals share a place, and its prizes."""
    # Each entrant's round, and place in it: 0 for someone who is still in.
    reached = {e.number: (e.first_round, 0) for e in now.entries.values() if not e.absent}
    for heat in (heat for heats in now.rounds for heat in heats):
        # Whoever was through from an earlier round has a later heat, or has missed it.
        outcome, goes_on = heat.outcome, heat.round == len(now.rounds) and not now.champion
        for entry in heat.seats:
            if outcome is None or outcome.places is None:
                reached[entry] = (heat.round, 0)
            elif goes_on and entry in outcome.through and not now.entries[entry].absent:
                reached[entry] = (heat.round + 1, 0)
            else:
                reached[entry] = (heat.round, outcome.places[entry])

    fees = now.plan.fee * len(reached)
    prizes = [fees * percent // 100 for percent in now.plan.prizes] if now.champion else []
    # Thousands of entrants make a few dozen groups, so only those need ranking.
    groups = defaultdict(list)
    for entry in sorted(reached):
        groups[reached[entry]].append(entry)
    table: list[Standing] = []
    for round, place in sorted(groups, key=lambda group: (-group[0], group[1])):
        equals, ahead = groups[round, place], len(table)
        won = share(sum(prizes[ahead : ahead + len(equals)]), len(equals))
        for entry, prize in zip(equals, won, strict=True):
            table.append(
                Standing(ahead + 1, entry, now.entries[entry].name, round, not place, prize)
            )
    return table


def consequences(before: Tournament, after: Tournament, round: int) -> list[Fact]:
    """In the round after a heat whose result has changed."""
    if round >= len(before.rounds):
        return []
    seats = [
        {
            entry: heat
            for heats in one.rounds[round : round + 1]
            for heat in heats
            for entry in heat.seats
        }
        for one in (before, after)
    ]
    was_due, is_due = (set(one.due_in(round + 1)) for one in (before, after))
    told = []
    for entry in sorted(was_due ^ is_due):
        details = {"text": after.entries[entry].name, "round": round + 1}
        heat = seats[1].get(entry) or seats[0].get(entry)
        if heat is None:
            told += [fact("missed-round", **details)] if entry in is_due else []
        elif entry in is_due:
            told.append(fact("gains-seat", number=heat.number, **details))
        elif entry in seats[1]:
            told.append(fact("keeps-seat", number=heat.number, **details))
        else:
            told.append(fact("loses-seat", number=heat.number, **details))
    return told
