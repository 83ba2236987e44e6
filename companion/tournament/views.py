"""Shows a tournament to the hall's page and the organiser's, a screenful at a time."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, takewhile
from typing import TypeVar

from companion.common.json_converter import JsonObject, to_json
from companion.common.names import searchable
from companion.tournament.groups import sharing
from companion.tournament.messages import Report, Seating
from companion.tournament.standings import Standing, fees
from companion.tournament.state import FINAL, Heat, Tournament

HEATS_AT_A_TIME = 48
MOST_FOUND = 12
_MOST_LIKENED = 20
_STEPS = 3

_Heat = TypeVar("_Heat", Heat, JsonObject)


def summary(now: Tournament, ranked: list[Standing], most: int) -> JsonObject:
    taken = fees(now)
    return {
        "number": now.number,
        "title": now.plan.title,
        "entrants": len(ranked),
        "podium": podium(ranked) if now.champion else [],
        "champion": now.champion and now.entries[now.champion].name,
        "fees": taken,
        "kept": taken - sum(standing.prize for standing in ranked),
        "rounds": [
            {
                "heats": len(heats),
                "players": len({now.person(seat) for heat in heats for seat in heat.seats}),
                "confirmed": sum(bool(heat.result) for heat in heats),
                "final": any(heat.final for heat in heats),
            }
            for heats in now.rounds
        ],
        "standings": to_json(ranked[:most]),
    }


def podium(ranked: list[Standing]) -> list[JsonObject]:
    """The first three places, but for one that more than two people share."""
    top = list(takewhile(lambda one: one.place <= _STEPS, ranked))
    sharing = Counter(one.place for one in top)
    return [to_json(one) for one in top if sharing[one.place] <= 2]


def organiser_view(now: Tournament, ranked: list[Standing], round: int, start: int) -> JsonObject:
    """What the organiser's page needs beyond the hall's: above all, the one next step."""
    round = min(round or len(now.rounds), len(now.rounds))
    drawn = now.rounds[round - 1] if round else []
    heats = drawn[start : start + HEATS_AT_A_TIME]
    disputed = [heat for heat in now.heats.values() if heat.disputed]
    asked = list(now.doubts.items())[:1]
    return {
        "step": next_step(now),
        "plan": to_json(now.plan),
        "round": round,
        "from": start,
        "heats": [heat_view(now, heat) | {"together": together(now, heat)} for heat in heats],
        "apart": kept_apart(now, drawn),
        "at_a_time": HEATS_AT_A_TIME,
        "disputed": [heat_view(now, heat) for heat in disputed[:HEATS_AT_A_TIME]],
        "drawn": sum(heat.status == "drawn" for heat in now.last_round),
        "due": len(now.due_in(len(now.rounds) + 1)),
        "title_holders": len(now.title_holders),
        "open": [[heat.id, heat.number] for heat in now.last_round if not heat.played],
        "unseated": entrant_views(now, ranked, now.unseated[:MOST_FOUND]),
        "takings": takings(now),
        "doubts": len(now.doubts),
        # The entry in doubt, and then those that it may be.
        "question": [
            entry_view(now, one)
            for entry, others in asked
            for one in [entry, *{now.person(other): other for other in others}.values()]
        ][:_MOST_LIKENED],
    }


def together(now: Tournament, heat: Heat) -> list[JsonObject]:
    """Those of one group who share the heat. It is for the organiser alone."""
    groups = [] if heat.walk_in else list(map(now.group_of, heat.seats))
    return [
        {"group": groups[seats[0]], "names": [now.entries[heat.seats[at]].name for at in seats]}
        for seats in sharing(groups)
    ]


def kept_apart(now: Tournament, heats: list[Heat]) -> JsonObject | None:
    """The heats of a round in which a group meets. None if it has nobody to keep apart."""
    groups = {h.number: list(map(now.group_of, h.seats)) for h in heats if not h.walk_in}
    if not sharing(list(chain.from_iterable(groups.values()))):
        return None
    return {"except": [number for number, seated in groups.items() if sharing(seated)]}


def next_step(now: Tournament) -> str:
    statuses = {heat.status for heat in now.last_round}
    if now.champion:
        return "over"
    if now.plan.qualifying and now.plan.qualifying.is_open:
        return "qualify"
    if now.doubts:
        return "identify"
    if "drawn" in statuses:
        return "send"
    if statuses - {"confirmed"}:
        return "play"
    due = len(now.due_in(len(now.rounds) + 1, final=True))
    return "draw" if due > (0 if now.rounds else 1) else "enter"


def takings(now: Tournament) -> list[JsonObject]:
    """Each venue's share of the open qualifying."""
    heats = now.rounds[0] if now.plan.qualifying else []
    entries = Counter(heat.venue for heat in heats for _ in heat.seats)
    through = Counter(heat.venue for heat in heats if heat.result for _ in heat.result.through)
    return [
        {
            "venue": venue,
            "heats": count,
            "entries": entries[venue],
            "qualifiers": through[venue],
            "fees": entries[venue] * now.plan.fee,
        }
        for venue, count in Counter(heat.venue for heat in heats).items()
    ]


def heat_view(now: Tournament, heat: Heat) -> JsonObject:
    outcome, report = heat.outcome, heat.report
    places = outcome.places if outcome and outcome.places else {}
    return {
        "id": heat.id,
        "round": heat.round,
        "number": heat.number,
        "advance": heat.advance,
        "venue": heat.venue,
        "status": heat.status,
        "final": heat.final,
        "walk_in": heat.walk_in,
        "disputed": heat.disputed,
        "table": report and report.table,
        "seen": report and report.revision,
        "reported": [now.entries[entry].name for entry in sorted(heat.progress.through)],
        "players": [
            {
                "entry": entry,
                "name": now.entries[entry].name,
                "place": None if now.missed(entry, heat) else places.get(entry),
                "absent": now.missed(entry, heat),
                "through": bool(outcome and entry in outcome.through),
            }
            for entry in heat.seats
        ],
    }


def guest_heat_view(seating: Seating, report: Report) -> JsonObject:
    """At a box that plays it for another hub."""
    return {
        "id": seating.heat,
        "round": seating.round,
        "number": seating.number,
        "table": report.table,
        "status": report.status,
        "players": [{"name": name} for name in seating.names],
    }


def coming(heats: Iterable[_Heat], status: Callable[[_Heat], str]) -> list[_Heat]:
    """Those called to a table, then those that wait for one."""
    ahead = [heat for heat in heats if status(heat) in ("called", "queued")]
    return sorted(ahead, key=lambda heat: status(heat) != "called")[:HEATS_AT_A_TIME]


def found(now: Tournament, ranked: list[Standing], typed: str) -> list[JsonObject]:
    """Those whose names hold every word typed, the best placed first."""
    words = searchable(typed).split()
    matches = {e.number for e in now.entries.values() if holds(e.folded, words) and not e.removed}
    matches = set(map(now.person, matches))
    placed = [one.entry for one in ranked if one.entry in matches]
    return entrant_views(now, ranked, (placed + sorted(matches.difference(placed)))[:MOST_FOUND])


def entrant_views(now: Tournament, ranked: list[Standing], entries: list[int]) -> list[JsonObject]:
    """Of whoever made each entry, with their latest heat."""
    people = list(map(now.person, entries))
    standings = {one.entry: to_json(one) for one in ranked if one.entry in people}
    views = []
    for entry in map(now.entries.__getitem__, people):
        heat = next(reversed(now.seats_of.get(entry.number, [])), None)
        views.append(
            {
                "entry": entry.number,
                "name": entry.name,
                "absent": entry.absent,
                "venue": entry.venue,
                "first_round": entry.first_round,
                "awaits_final": entry.first_round == FINAL and not now.final,
                "entries": [
                    entry_view(now, e.number) for e in now.entries_of.get(entry.player, ())
                ],
                "standing": standings.get(entry.number),
                "heat": heat and heat_view(now, heat),
                "seat": heat and heat.seats.index(entry.number) + 1,
            }
        )
    return views


def entry_view(now: Tournament, number: int) -> JsonObject:
    """With the venue and the heat, if it walked in."""
    entry = now.entries[number]
    heat = next((heat.number for heat in now.seats_of.get(number, ()) if heat.walk_in), None)
    return {"entry": number, "name": entry.name, "venue": entry.venue, "heat": heat}


def holds(folded: str, words: list[str]) -> bool:
    return bool(words) and all(word in folded for word in words)
