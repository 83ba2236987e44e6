"""How a heat gets its result: from its box, or from the host."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.common.errors import Illegal
from companion.tournament.draw import begun_again, reseated
from companion.tournament.messages import Progress, Report
from companion.tournament.state import FINAL, Heat, Tournament


def take_reports(now: Tournament, reports: Sequence[Report]) -> Tournament:
    """Old, repeated and misdirected ones change nothing."""
    heats: dict[str, Heat] = {}
    for report in reports:
        heat = heats.get(report.heat) or now.heats.get(report.heat)
        if (
            heat is None
            or heat.walk_in
            or heat.venue != report.box
            or not set(report.entries) <= now.entries.keys()
        ):
            continue
        if heat.report and report.revision <= heat.report.revision:
            continue
        # A box that has a later seating than ours shows that we have come from a backup.
        revision = heat.revision if report.seating <= heat.revision else report.seating + 1
        heats[heat.id] = heat = replace(heat, report=report, revision=revision)
        if report.confirmed and heat.closed_on is None:
            if heat.outcome:
                heats[heat.id] = heat.closed(heat.outcome)
            elif not report.progress.places:  # its box's host has given it up
                heats |= {one.id: one for one in begun_again(heat, None)}
    if not heats:
        return now
    after = _with_results(now, list(heats.values()))
    return after if heats.keys() <= now.heats.keys() else reseated(after)


def confirm(now: Tournament, seen: Mapping[str, int]) -> Tournament:
    """`seen` has the revision of each heat's report that the host was looking at."""
    heats = [now.heat(heat_id) for heat_id in seen]
    for heat in heats:
        if not heat.outcome or not heat.report or heat.report.revision != seen[heat.id]:
            raise Illegal("result-changed", number=heat.number)
    return _with_results(now, [h.closed(h.outcome) for h in heats if h.closed_on is None])


def enter_result(now: Tournament, heat_id: str, order: Sequence[int]) -> Tournament:
    """`order` runs from the winner down. The others follow as they stood, or else share a place."""
    heat = now.heat(heat_id)
    needed = min(heat.advance, len(heat.seats))
    if heat.withdrawn or len(set(order)) != len(order) or not set(order) <= set(heat.seats):
        raise Illegal("bad-result", number=needed)
    stood = (heat.outcome and heat.outcome.places) or dict.fromkeys(heat.seats, 1)
    rank = {e: (0, order.index(e)) if e in order else (1, stood[e]) for e in heat.seats}
    places = {e: 1 + sum(other < rank[e] for other in rank.values()) for e in heat.seats}
    through = frozenset(entry for entry in heat.seats if places[entry] <= needed)
    if len(through) != needed:
        raise Illegal("bad-result", number=needed)
    after = _with_results(now, [heat.closed(Progress(True, places, through))])
    after = _without_lost_starts(now, after, heat.round)
    return reseated(_with_seats_passed_on(now, after, heat.round + 1))


def settle_dispute(now: Tournament, heat_id: str, *, as_played: bool) -> Tournament:
    """Either the box's game counts, with whoever sat in it, or the host's decision stands."""
    heat = now.heat(heat_id)
    if not as_played:
        return now.with_heats([heat.closed(heat.result)] if heat.closed_on else [])
    if heat.report is None or not heat.progress.places or heat.round > len(now.rounds):
        raise Illegal("result-changed", number=heat.number)
    seats = heat.report.entries
    others = [h for h in now.rounds[heat.round - 1] if h is not heat and set(h.seats) & set(seats)]
    if any(other.played or other.round < len(now.rounds) for other in others):
        raise Illegal("has-played")
    left = (replace(h, seats=tuple(s for s in h.seats if s not in seats)) for h in others)
    emptied = [replace(h, final=False) if h.seats else h.closed(None) for h in left]
    # They sat in the game, so they were entered. It was the final only if it is all that is left.
    back = now.with_entries(replace(now.entries[entry], removed=False) for entry in seats)
    rivals = (h for h in now.rounds[heat.round - 1] if h is not heat and set(h.seats) - set(seats))
    counted = replace(heat, seats=seats, final=heat.final and not any(rivals))
    return reseated(_with_results(back, [counted.closed(heat.progress), *emptied]))


def _without_lost_starts(before: Tournament, after: Tournament, round: int) -> Tournament:
    """Whoever is demoted in that round loses a later start that they had for going through."""
    was, now = (set(map(one.person, one.through_in(round))) for one in (before, after))
    moved_on = (
        e for e in map(after.entries.__getitem__, was - now) if round < e.first_round < FINAL
    )
    sat = (e for e in moved_on if any(h.round <= round for h in after.seats_of.get(e.number, ())))
    return after.with_entries(replace(entry, first_round=round) for entry in sat)


def _with_seats_passed_on(before: Tournament, after: Tournament, round: int) -> Tournament:
    """Whoever is promoted to a round that is over takes any seat that the demoted had won since."""
    last = len(after.rounds)
    if round >= last:
        return after
    promoted = sorted(set(after.due_in(round)) - set(before.due_in(round)))
    demoted = set(before.due_in(last)) - set(after.due_in(last))
    freed = [seat for h in after.last_round if not h.played for seat in h.seats if seat in demoted]
    heirs = (e for e in promoted[: len(freed)] if e not in after.due_in(last))
    return after.with_entries(replace(after.entries[e], first_round=last) for e in heirs)


def _with_results(now: Tournament, heats: Sequence[Heat]) -> Tournament:
    """Whoever newly goes through has turned up, whatever was ticked before."""
    won: set[int] = set()
    for heat in heats:
        was = now.heats.get(heat.id, heat).result
        if heat.result and heat.played:
            won |= heat.result.through - (was.through if was and was.begun else set())
    present = [replace(now.entries[e], absent=False) for e in won if now.entries[e].absent]
    return (now.with_entries(present) if present else now).with_heats(heats)
