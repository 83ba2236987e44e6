"""What everyone in the hall may see of the tables and the tournament."""

import json

from flask import Blueprint, Response, request

from companion.common.json_fields import JsonObject
from companion.documents.csv_writer import csv_lines, euros
from companion.server import current
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.server.rendering import render_page
from companion.server.services import NotFound
from companion.table.snapshot import Snapshot
from companion.tournament.formats import views
from companion.tournament.state import HERE, Tournament

_STANDINGS_SHOWN = 30

hall = Blueprint("hall", __name__)


@hall.get("/ui/hall/tables")
@allow(Access.HALL)
def tables() -> JsonObject:
    return {"tables": [_glance(table.snapshot) for table in current.services().tables]}


@hall.get("/ui/hall/tournament")
@allow(Access.MEMBER)
def tournament() -> JsonObject:
    local_link, typed = current.services().club().local_link, request.args.get("name", "")
    hub, most = local_link.hub, current.number("standings", _STANDINGS_SHOWN)
    now = hub.latest
    if visited := _another_hubs(typed, most, has_own=now is not None):
        return visited
    if now is None:
        return {}
    ranked = hub.standings(now)
    coming = views.coming(now.last_round, lambda heat: heat.status)
    return views.summary(now, ranked, most) | {
        "found": views.found(now, ranked, typed),
        "coming": [views.heat_view(now, heat) for heat in coming],
        "venues": _venue_names(),
        "earlier": list(hub.titles().items())[:-1],
    }


@hall.get("/ui/hall/results")
@allow(Access.MEMBER)
def results() -> Response:
    now = _tournament()
    ranked = current.services().club().local_link.hub.standings(now)
    if current.choice("format", ("csv", "json")) == "csv":
        lines = [(s.place, s.name, s.round, int(s.still_in), euros(s.prize)) for s in ranked]
        return download(
            "".join(csv_lines([("place", "player", "round", "still_in", "prize"), *lines])),
            "cuccu-results.csv",
        )
    heats = [views.heat_view(now, heat) for heats in now.rounds for heat in heats]
    whole = {
        "format": 1,
        "title": now.plan.title,
        "standings": list(map(views.standing_to_json, ranked)),
        "heats": [
            {name: heat[name] for name in ("round", "number", "status", "players")}
            for heat in heats
        ],
    }
    return download(json.dumps(whole), "cuccu-results.json")


@hall.get("/seating")
@allow(Access.MEMBER)
def seating_list() -> str:
    """For printing: by name, and by heat."""
    now = _tournament()
    round = current.number("round") or len(now.rounds)
    if not 1 <= round <= len(now.rounds):
        raise NotFound("not-found")
    heats = [views.heat_view(now, heat) for heat in now.rounds[round - 1]]
    seats = [
        (player, seat, heat) for heat in heats for seat, player in enumerate(heat["players"], 1)
    ]
    seats.sort(key=lambda line: now.entries[line[0]["entry"]].folded)
    return render_page(
        "seating.html",
        title=now.plan.title,
        round=round,
        heats=heats,
        seats=seats,
        venues=_venue_names(),
    )


def _another_hubs(typed: str, most: int, *, has_own: bool) -> JsonObject | None:
    """The tournament in which this box is a venue, if that comes before any of its own."""
    club = current.services().club()
    venue, link = club.local_link.venue, club.to_hub.status()
    guests, sent, invited = venue.guest_heats(), link and link.standings, venue.invitation()
    title = guests[-1][0].title if guests else sent.title if sent else None
    if invited and invited.is_open:
        title = title or invited.title
    if not has_own and (plays_for := venue.plays_for()):
        title = title or venue.latest_title(plays_for.id)
    if not title:
        return None
    ranked = sent.first if sent else []
    is_over = bool(sent and sent.is_over and ranked)
    return views.as_a_venue(title, guests, ranked, typed) | {
        "champion": ranked[0].name if is_over else None,
        "podium": views.podium(ranked) if is_over else [],
        "standings": list(map(views.standing_to_json, ranked[:most])),
        "ranked": sent.count if sent else 0,
        "known": len(ranked),
    }


def _tournament() -> Tournament:
    hub, number = current.services().club().local_link.hub, current.number("tournament")
    now = hub.stored(number) if number else hub.latest
    if now is None:
        raise NotFound("no-tournament")
    return now


def _venue_names() -> dict[str, str]:
    return {HERE: ""} | {
        id: venue.name for id, venue in current.services().club().local_link.hub.venues().items()
    }


def _glance(snapshot: Snapshot) -> JsonObject:
    state = snapshot.state
    return {name: state[name] for name in ("phase", "hand", "turn", "winners", "seats", "heat")}
