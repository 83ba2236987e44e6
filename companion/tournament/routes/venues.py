"""Other boxes: linking to them, and carrying heats to and from those that have no link."""

import json
import re
from dataclasses import dataclass
from typing import Annotated, Any

from flask import Blueprint, Response, request

from companion.common.errors import Unreadable
from companion.common.json_converter import INLINE, JsonObject, read_json, to_json
from companion.common.names import names_in
from companion.common.text import fold
from companion.game.setup import MAX_PLAYERS, Name, read_name
from companion.server.current import app
from companion.server.file_transfers import download
from companion.server.guard import Access, allow
from companion.store.database import random_id
from companion.tournament.link.connection import LinkRequest, TableCount
from companion.tournament.messages import HERE, Id, Results, SeatingsFile, VenueName
from companion.tournament.state import OtherVenue

venues = Blueprint("venues", __name__)


@dataclass(frozen=True)
class _AnyFile:
    """Enough of a file to tell which kind it is."""

    seatings: Any = None
    results: Any = None


@venues.post("/api/v1/link/join")
@allow(Access.ANYONE)
def ask_to_link(*, asked: Annotated[LinkRequest, INLINE]) -> JsonObject:
    return dict(to_json(app.tournaments.to_boxes.ask(asked)))


@venues.get("/ui/host/venues")
def boxes() -> JsonObject:
    """As the hub sees them."""
    return app.tournaments.to_boxes.view()


@venues.post("/ui/host/venues/approve")
def approve(*, code: str) -> JsonObject:
    app.tournaments.to_boxes.approve(code)
    return {}


@venues.post("/ui/host/venues/add")
def add_unlinked(*, name: Name, tables: TableCount) -> JsonObject:
    app.tournaments.hub.set_venue(venue_id := random_id(), OtherVenue(name, tables, linked=False))
    return {"id": venue_id}


@venues.post("/ui/host/venues/remove")
def remove(*, id: str) -> JsonObject:
    app.tournaments.to_boxes.remove(id)
    return {}


@venues.get("/ui/host/venues/seatings")
def seatings_file() -> Response:
    file = app.tournaments.seatings_file(request.args.get("id", ""))
    return _download("seatings", file, file.venue)


@venues.get("/ui/host/heats")
def heats_here() -> JsonObject:
    """As a box sees its own."""
    snapshots = ((table.number, table.snapshot) for table in app.tables)
    venue = app.tournaments.venue
    return {
        "plays_for": to_json(venue.plays_for()),
        "qualifying": _qualifying_here(),
        "hub": to_json(app.tournaments.to_hub.status()),
        "waiting": venue.waiting(),
        "unsent": len(venue.unsent().of(lambda box: box != HERE)),
        "tables": [
            {
                "table": number,
                "version": now.version,
                "heat": to_json(now.heat),
                "through": [now.game.setup.players[seat - 1] for seat in now.game.winnings],
            }
            for number, now in snapshots
            if now.in_a_heat and now.game
        ],
    }


@venues.post("/ui/host/heats/confirm")
def confirm_here(*, table: int, seen: int | None = None) -> JsonObject:
    app.tournaments.confirm_at_table(table, seen)
    return {}


@venues.post("/ui/host/heats/walk-in")
def seat_walk_ins(*, heat: Id, names: str) -> JsonObject:
    """`heat` is an id that the page makes up, so that pressing twice makes one heat."""
    typed = enumerate(names_in(names)[: 2 * MAX_PLAYERS], 1)
    app.tournaments.seat_walk_ins(heat, [read_name(name, seat) for seat, name in typed])
    return {}


@venues.post("/ui/host/heats/forget")
def forget_venue() -> JsonObject:
    app.tournaments.venue.stop_playing_for_others()
    return {}


@venues.get("/ui/host/heats/results")
def results_file() -> Response:
    return _download("results", app.tournaments.results_file(), app.tournaments.venue.plays_for())


@venues.post("/ui/host/files/heats")
def open_file() -> JsonObject:
    """Of seatings or of results."""
    data = request.get_data()
    try:
        kind = read_json(_AnyFile, data)
    except Unreadable:
        kind = _AnyFile()
    if kind.seatings is not None:
        app.tournaments.open_seatings(file := read_json(SeatingsFile, data))
        count, given = len(file.seatings), file.invitation
        return {"count": count} | ({"invited": given.title} if given and given.is_open else {})
    if kind.results is None:
        raise Unreadable("not-heats")
    count, refused = app.tournaments.open_results(read_json(Results, data))
    return {"count": count} | ({"refused": refused} if refused else {})


@venues.post("/ui/host/hub")
def link_to_a_hub(*, address: str = "", name: str = "") -> JsonObject:
    """With no address, the box leaves its hub."""
    if address:
        app.tournaments.to_hub.link(address, read_name(name, 1))
    else:
        app.tournaments.to_hub.leave()
    return {}


def _qualifying_here() -> JsonObject | None:
    if (invited := app.tournaments.invitation()) is None:
        return None
    played = app.tournaments.venue.walk_ins_played(invited.tournament)
    entries = sum(len(heat.names) for heat in played)
    return {
        "title": invited.title,
        "open": invited.is_open,
        "table_size": invited.table_size,
        "advance": invited.advance,
        "fee": invited.fee,
        "heats": len(played),
        "entries": entries,
        "fees": entries * invited.fee,
    }


def _download(kind: str, file: object, venue: VenueName | None) -> Response:
    """Only plain letters and digits of the venue's name reach the header."""
    words = re.findall("[a-z0-9]+", fold(venue.name))[:6] if venue else []
    return download(json.dumps(to_json(file)), "-".join(["cuccu", kind, *words]) + ".json")
