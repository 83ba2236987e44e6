"""A tournament as the host's page and the hall show it: a screenful at a time."""

from collections.abc import Callable, Iterable
from itertools import islice
from operator import itemgetter
from typing import TypeVar

from companion.common.json_fields import JsonObject
from companion.common.text import fold
from companion.tournament.formats.messages import Seating
from companion.tournament.standings import Standing
from companion.tournament.state import Heat, Report, Tournament

HEATS_AT_A_TIME = 48
MOST_FOUND = 12

_Heat = TypeVar("_Heat", Heat, JsonObject)


def standing_to_json(standing: Standing) -> JsonObject:
    return {
        "place": standing.place,
        "entry": standing.entry,
        "name": standing.name,
        "round": standing.round,
        "still_in": standing.still_in,
        "prize": standing.prize,
    }


def summary(now: Tournament, ranked: list[Standing], most: int) -> JsonObject:
    fees = now.plan.fee * len(ranked)
    return {
        "number": now.number,
        "title": now.plan.title,
        "entrants": len(ranked),
        "champion": now.champion and now.entries[now.champion].name,
        "fees": fees,
        "kept": fees - sum(standing.prize for standing in ranked),
        "rounds": [
            {
                "heats": len(heats),
                "players": sum(len(heat.seats) for heat in heats),
                "confirmed": sum(bool(heat.result) for heat in heats),
            }
            for heats in now.rounds
        ],
        "standings": [standing_to_json(standing) for standing in ranked[:most]],
    }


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
        "disputed": heat.disputed,
        "table": report and report.table,
        "seen": report and report.revision,
        "reported": [now.entries[entry].name for entry in sorted(heat.progress.through)],
        "players": [
            {
                "entry": entry,
                "name": now.entries[entry].name,
                "place": places.get(entry),
                "through": bool(outcome and entry in outcome.through),
            }
            for entry in heat.seats
        ],
    }


def as_a_venue(heats: list[tuple[Seating, Report]], typed: str) -> JsonObject:
    """At a box that knows only the heats which a hub has sent it."""
    shown: list[JsonObject] = [
        {
            "id": seating.heat,
            "round": seating.round,
            "number": seating.number,
            "table": report.table,
            "status": report.status,
            "players": [{"name": name} for name in seating.names],
        }
        for seating, report in heats
    ]
    words = fold(typed).split()
    matches = (
        {"name": player["name"], "seat": seat, "heat": heat}
        for heat in shown
        for seat, player in enumerate(heat["players"], 1)
        if _holds(fold(player["name"]), words)
    )
    return {
        "title": heats[-1][0].title,
        "only_this_box": True,
        "found": list(islice(matches, MOST_FOUND)),
        "coming": coming(shown, itemgetter("status")),
        "venues": {},
    }


def coming(heats: Iterable[_Heat], status: Callable[[_Heat], str]) -> list[_Heat]:
    """Those called to a table, then those that wait for one."""
    ahead = [heat for heat in heats if status(heat) in ("called", "queued")]
    return sorted(ahead, key=lambda heat: status(heat) != "called")[:HEATS_AT_A_TIME]


def found(now: Tournament, ranked: list[Standing], typed: str) -> list[JsonObject]:
    """Those whose names hold every word typed, each with their latest heat."""
    words = fold(typed).split()
    matches = [e.number for e in now.entries.values() if _holds(e.folded, words)]
    views = []
    for entry in matches[:MOST_FOUND]:
        heat = next((h for heats in reversed(now.rounds) for h in heats if entry in h.seats), None)
        standing = next((standing_to_json(one) for one in ranked if one.entry == entry), None)
        views.append(
            {
                "entry": entry,
                "name": now.entries[entry].name,
                "absent": now.entries[entry].absent,
                "standing": standing,
                "heat": heat and heat_view(now, heat),
                "seat": heat and heat.seats.index(entry) + 1,
            }
        )
    return views


def _holds(folded: str, words: list[str]) -> bool:
    return bool(words) and all(word in folded for word in words)
