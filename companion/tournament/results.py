"""How a heat gets its result: from its box, or from the host."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.common.errors import Illegal
from companion.tournament.reseating import begun_again, reseated
from companion.tournament.state import Heat, Progress, Report, Tournament


def take_reports(now: Tournament, reports: Sequence[Report]) -> Tournament:
    """Old, repeated and misdirected ones change nothing."""
    heats: dict[str, Heat] = {}
    for report in reports:
        heat = heats.get(report.heat) or now.heats.get(report.heat)
        if (
            heat is None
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
    return now.with_heats(heats.values()) if heats else now


def confirm(now: Tournament, seen: Mapping[str, int]) -> Tournament:
    """`seen` has the revision of each heat's report that the host was looking at."""
    heats = [now.heat(heat_id) for heat_id in seen]
    for heat in heats:
        if not heat.outcome or not heat.report or heat.report.revision != seen[heat.id]:
            raise Illegal("result-changed", number=heat.number)
    return now.with_heats(heat.closed(heat.outcome) for heat in heats if heat.closed_on is None)


def enter_result(now: Tournament, heat_id: str, order: Sequence[int]) -> Tournament:
    """`order` runs from the winner down. Whoever is left out of it shares the last place."""
    heat = now.heat(heat_id)
    needed = min(heat.advance, len(heat.seats))
    if (
        heat.withdrawn
        or len(set(order)) != len(order)
        or not set(order) <= set(heat.seats)
        or len(order) < needed
    ):
        raise Illegal("bad-result", number=needed)
    places = dict.fromkeys(heat.seats, len(order) + 1) | {e: n for n, e in enumerate(order, 1)}
    return reseated(
        now.with_heats([heat.closed(Progress(True, places, frozenset(order[:needed])))])
    )


def settle_dispute(now: Tournament, heat_id: str, *, as_played: bool) -> Tournament:
    """Either the box's game counts, with whoever sat in it, or the host's decision stands."""
    heat = now.heat(heat_id)
    if not as_played:
        return now.with_heats([heat.closed(heat.result)] if heat.closed_on else [])
    if heat.report is None or not heat.progress.places or heat.round > len(now.rounds):
        raise Illegal("result-changed", number=heat.number)
    seats = heat.report.entries
    others = [h for h in now.rounds[heat.round - 1] if h is not heat and set(h.seats) & set(seats)]
    if any(other.played for other in others):
        raise Illegal("has-played")
    emptied = (replace(h, seats=tuple(s for s in h.seats if s not in seats)) for h in others)
    return reseated(now.with_heats([replace(heat, seats=seats).closed(heat.progress), *emptied]))
