"""What everyone in the hall may see of the tables and the tournament."""

import json

from flask import Blueprint, Response, request

from companion.access.authentication import WrongKey
from companion.common.errors import NotFound
from companion.common.json_converter import JsonObject, to_json
from companion.documents.exports import csv_lines, euros
from companion.server import current
from companion.server.current import app
from companion.server.file_transfers import download
from companion.server.guard import Access, allow
from companion.server.static_files import render_page
from companion.table.snapshot import Snapshot
from companion.tournament import views
from companion.tournament.finder import AtAVenue, AtTheHub
from companion.tournament.messages import HERE
from companion.tournament.state import Tournament

_STANDINGS_SHOWN = 30

hall = Blueprint("hall", __name__)


@hall.get("/ui/hall/tables")
@allow(Access.HALL)
def tables() -> JsonObject:
    return {"tables": [_glance(table.snapshot) for table in app.tables]}


@hall.get("/ui/hall/tournament")
@allow(Access.MEMBER)
def tournament() -> JsonObject:
    typed, most = request.args.get("name", ""), current.number("standings", _STANDINGS_SHOWN)
    shown = app.tournaments.shown()
    if shown is None:
        return {}
    view = _at_a_venue(shown, most) if isinstance(shown, AtAVenue) else _at_the_hub(shown, most)
    return view | {"id": shown.id, "found": shown.found(typed)}


@hall.get("/ui/hall/stage")
@allow(Access.MEMBER)
def stage() -> JsonObject:
    return {"stage": app.tournaments.stage()}


@hall.get("/ui/hall/entrant")
@allow(Access.MEMBER)
def entrant() -> JsonObject:
    """For a phone that knows someone, by the `who` that the finder gave it."""
    shown = app.tournaments.shown()
    shown = None if shown is None or shown.is_over else shown
    found = shown.entrant(request.args.get("who", "")) if shown else None
    return {
        "tournament": shown and shown.id,
        "only_this_box": isinstance(shown, AtAVenue),
        "entrant": found,
        "call": found and _call(found),
    }


@hall.get("/ui/hall/results")
@allow(Access.MEMBER)
def results() -> Response:
    now, hub = _tournament(), app.tournaments.hub
    if current.number("tournament") and not current.visitor().reads_books:  # for its prizes
        raise WrongKey("books-private")
    ranked = hub.standings(now)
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
        "standings": to_json(ranked),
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


def _at_the_hub(shown: AtTheHub, most: int) -> JsonObject:
    coming = views.coming(shown.now.last_round, lambda heat: heat.status)
    hub = app.tournaments.hub
    return views.summary(shown.now, shown.ranked, most) | {
        "coming": [views.heat_view(shown.now, heat) for heat in coming],
        "venues": _venue_names(),
        "earlier": list(hub.titles().items())[:-1] if current.visitor().reads_books else [],
    }


def _at_a_venue(shown: AtAVenue, most: int) -> JsonObject:
    ranked = shown.ranked
    heats = (views.guest_heat_view(*heat) for heat in shown.heats)
    return {
        "title": shown.title,
        "only_this_box": True,
        "coming": views.coming(heats, lambda heat: heat["status"]),
        "venues": {},
        "champion": ranked[0].name if shown.is_over else None,
        "podium": views.podium(ranked) if shown.is_over else [],
        "standings": to_json(ranked[:most]),
        "entrants": shown.count,
        "known": len(ranked),
    }


def _call(entrant: JsonObject) -> JsonObject | None:
    """Where an entrant should be sitting, if their heat has a table."""
    heat = entrant.get("heat")
    if not heat or heat["status"] not in ("called", "playing") or entrant.get("absent"):
        return None
    venue = heat.get("venue", HERE)
    return {
        "heat": heat["id"],
        "begun": heat["status"] == "playing",
        "table": heat["table"],
        "seat": entrant["seat"],
        "venue": None if venue == HERE else _venue_names().get(venue, "…"),
        "admitted": venue == HERE and current.visitor().plays_at(heat["table"]),
    }


def _tournament() -> Tournament:
    hub, number = app.tournaments.hub, current.number("tournament")
    now = hub.stored(number) if number else hub.latest
    if now is None:
        raise NotFound("no-tournament")
    return now


def _venue_names() -> dict[str, str]:
    return {HERE: ""} | {id: venue.name for id, venue in app.tournaments.hub.venues().items()}


def _glance(snapshot: Snapshot) -> JsonObject:
    state = snapshot.state
    return {name: state[name] for name in ("phase", "hand", "turn", "winners", "seats", "heat")}
