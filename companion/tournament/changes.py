"""What a correction changes, as facts: shown before it is made, and kept in the trail.

They hold entries' numbers and players' ids, so that erasing a name leaves none behind.
"""

from collections import Counter
from collections.abc import Iterator

from companion.game.facts import Fact, fact
from companion.tournament.standings import fees, standings
from companion.tournament.state import FINAL, Entry, Heat, Tournament

_NAMED_NEWCOMERS = 8


def changes(before: Tournament, after: Tournament) -> list[Fact]:
    parts = (_plan, _entries, _heats, _seats, _prizes)
    return [told for part in parts for told in part(before, after)]


def _plan(before: Tournament, after: Tournament) -> Iterator[Fact]:
    was, plan = before.plan, after.plan
    if was.qualifying and plan.qualifying and was.qualifying.is_open != plan.qualifying.is_open:
        yield fact("qualifying-opens") if plan.qualifying.is_open else fact("qualifying-closes")
    elif was != plan:
        yield fact("settings-change")


def _entries(before: Tournament, after: Tournament) -> Iterator[Fact]:
    new = list(after.entries)[len(before.entries) :]
    if len(new) > _NAMED_NEWCOMERS:
        yield fact("many-entered", number=len(new))
    else:
        yield from (fact("entered", entry=entry) for entry in new)
    renamed = {}
    for was in before.entries.values():
        if (entry := after.entries[was.number]) is not was:
            if was.player != entry.player:
                renamed[was.player, entry.player] = fact(
                    "renamed", was=was.player, now=entry.player
                )
            if after.person(entry.number) == entry.number or was.removed != entry.removed:
                yield from _entry(was, entry)
    yield from renamed.values()


def _entry(was: Entry, entry: Entry) -> Iterator[Fact]:
    number = entry.number
    if was.removed != entry.removed:
        yield fact("removed", entry=number) if entry.removed else fact("entered", entry=number)
    if was.absent != entry.absent:
        yield fact("absent", entry=number) if entry.absent else fact("present", entry=number)
    if was.first_round != entry.first_round == FINAL:
        yield fact("starts-in-final", entry=number)
    elif was.first_round != entry.first_round:
        yield fact("starts-in", entry=number, round=entry.first_round)


def _heats(before: Tournament, after: Tournament) -> Iterator[Fact]:
    if len(after.rounds) != len(before.rounds):
        last = max(len(after.rounds), len(before.rounds))
        undrawn = len(after.rounds) < last
        yield fact("round-undrawn", round=last) if undrawn else fact("round-back", round=last)
    standing = {(heat.round, heat.number): heat for heats in after.rounds for heat in heats}
    for was in (heat for heats in before.rounds for heat in heats):
        heat = standing.get((was.round, was.number))
        if heat and heat is not was:
            yield from _heat(was, heat)
    for was in before.heats.values():
        if was.disputed and not after.heats[was.id].disputed:
            yield fact("dispute-settled", round=was.round, number=was.number)


def _heat(was: Heat, heat: Heat) -> Iterator[Fact]:
    where = {"round": heat.round, "number": heat.number}
    if was.venue and not heat.venue:
        yield fact("called-off", **where)
    elif heat.venue and not was.venue:
        yield fact("sent-again", **where)
    elif was.result and not heat.result:
        yield fact("result-taken-back", **where)
    if heat.result and not heat.played and not was.result:
        yield fact("bye", **where)
    elif heat.result and heat.played and heat.result != was.result:
        old = (was.outcome and was.outcome.places) or {}
        places = heat.result.places or {}
        for entry in sorted(places, key=places.__getitem__):
            if entry not in old:
                yield fact("placed", entry=entry, place=places[entry], **where)
            elif old[entry] != places[entry]:
                yield fact("replaced", entry=entry, place=places[entry], old=old[entry], **where)


def _seats(before: Tournament, after: Tournament) -> Iterator[Fact]:
    """Of each person as they are now known, whichever of their entries has the seat."""
    first = 2 if after.plan.qualifying else 1  # a walk-in's seat never changes
    for round in range(first, min(len(before.rounds), len(after.rounds)) + 1):
        had, has = (
            {after.person(e): heat for heat in one.rounds[round - 1] for e in heat.seats}
            for one in (before, after)
        )
        # Someone who had two seats keeps one of them.
        sat = Counter(
            (after.person(e), h.number) for h in before.rounds[round - 1] for e in h.seats
        )
        sits = Counter((entry, heat.number) for entry, heat in has.items())
        moved = {entry for entry, _ in (sat - sits) + (sits - sat)}
        was_due, is_due = set(map(after.person, before.due_in(round))), set(after.due_in(round))
        for entry in sorted(moved | (was_due ^ is_due)):
            heat = has.get(entry)
            if entry in moved and heat:
                is_new = (entry, heat.number) not in sat
                yield _seat_fact("gains-seat" if is_new else "keeps-one-seat", entry, heat)
            elif entry in moved:
                yield _seat_fact("loses-seat", entry, had[entry])
            elif heat and entry not in is_due and round > 1:
                yield _seat_fact("keeps-seat", entry, heat)
            elif not heat and entry in is_due and entry not in after.doubts:
                is_over = round < len(after.rounds)
                yield fact("round-was-played" if is_over else "no-seat", entry=entry, round=round)


def _seat_fact(kind: str, entry: int, heat: Heat) -> Fact:
    kind += "-in-final" if heat.final else ""
    return fact(kind, entry=entry, round=heat.round, number=heat.number)


def _prizes(before: Tournament, after: Tournament) -> Iterator[Fact]:
    if (before.champion and after.person(before.champion)) != after.champion:
        yield fact("champion", entry=after.champion) if after.champion else fact("no-champion")
    if fees(before) != fees(after):
        yield fact("fees-change", money=fees(after))
    if after.champion:
        won = {after.person(one.entry): one.prize for one in standings(before) if one.prize}
        changed = [one for one in standings(after) if one.prize != won.get(one.entry, 0)]
        yield from (fact("prize", entry=one.entry, money=one.prize) for one in changed)
