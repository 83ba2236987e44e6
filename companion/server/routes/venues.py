"""Other boxes: linking to them, and carrying heats to and from those that have no link."""

import json
import re

from flask import Blueprint, Response, request

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.common.text import fold
from companion.common.typed_names import names_in
from companion.game.setup import MAX_PLAYERS, read_name
from companion.server import current
from companion.server.current import app
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.store.database import random_id
from companion.table.tables import MAX_TABLES
from companion.tournament import refused_heats
from companion.tournament.formats import messages, walk_ins
from companion.tournament.formats.stored import venue_to_json
from companion.tournament.mqtt.status import heard_to_json, hub_status_to_json, link_status_to_json
from companion.tournament.state import HERE, OtherVenue
from companion.tournament.venue import VenueName

venues = Blueprint("venues", __name__)


@venues.post("/api/v1/link/join")
@allow(Access.ANYONE)
def ask_to_join() -> JsonObject:
    approved, port = app.tournaments.to_boxes.ask(current.fields())
    return {"approved": approved, "port": port}


@venues.get("/ui/host/venues")
def boxes() -> JsonObject:
    """As the hub sees them."""
    hub, link = app.tournaments.local_link.hub, app.tournaments.to_boxes.status()
    heats = list(hub.latest.heats.values()) if hub.latest else []
    outdated = hub.venues_needing_an_update()
    return hub_status_to_json(link) | {
        "venues": [
            venue_to_json(venue)
            | (heard_to_json(link.heard[id]) if id in link.heard else {})
            | {"id": id, "needs_update": id in outdated}
            | {"undelivered": sum(heat.venue == id and heat.undelivered for heat in heats)}
            for id, venue in hub.venues().items()
        ]
    }


@venues.post("/ui/host/venues/approve")
def approve() -> JsonObject:
    app.tournaments.to_boxes.approve(current.required("code", str))
    return {}


@venues.post("/ui/host/venues/add")
def add_unlinked() -> JsonObject:
    venue = OtherVenue(
        current.name(), current.fields().number("tables", 1, MAX_TABLES), linked=False
    )
    app.tournaments.local_link.hub.set_venue(venue_id := random_id(), venue)
    return {"id": venue_id}


@venues.post("/ui/host/venues/remove")
def remove() -> JsonObject:
    venue_id = current.required("id", str)
    venue = app.tournaments.local_link.hub.venues().get(venue_id)
    if venue and venue.linked:
        app.tournaments.to_boxes.dismiss(venue_id)
    app.tournaments.local_link.hub.set_venue(venue_id, None)
    return {}


@venues.get("/ui/host/venues/seatings")
def seatings_file() -> Response:
    hub, venue = app.tournaments.local_link.hub, request.args.get("id", "")
    if venue not in hub.venues():
        raise Illegal("no-venue")
    name, invitation = hub.venues()[venue].name, walk_ins.invitation_to(hub.latest, venue)
    file = {
        "venue": {"id": venue, "name": name, "tournament": hub.latest.number if hub.latest else 0},
        "seatings": list(map(messages.write_seating, hub.seatings(venue, undelivered=False))),
        "invitation": invitation and walk_ins.write_invitation(invitation),
        "erased": hub.erased(),
    }
    return download(json.dumps(file), _file_name("seatings", name))


@venues.get("/ui/host/heats")
def heats_here() -> JsonObject:
    """As a box sees its own."""
    snapshots = ((table.number, table.snapshot) for table in app.tables)
    venue = app.tournaments.local_link.venue
    plays_for = venue.plays_for()
    return {
        "plays_for": plays_for and {"name": plays_for.name},
        "qualifying": _qualifying_here(),
        "hub": (link := app.tournaments.to_hub.status()) and link_status_to_json(link),
        "waiting": venue.waiting(),
        "unsent": sum(report.box != HERE for report in venue.unsent())
        + sum(heat.box != HERE for heat in venue.unsent_walk_ins()),
        "tables": [
            {
                "table": number,
                "version": now.version,
                "heat": now.heat and now.heat.to_json(),
                "through": [now.game.setup.players[seat - 1] for seat in now.game.winnings],
            }
            for number, now in snapshots
            if now.in_a_heat and now.game
        ],
    }


@venues.post("/ui/host/heats/confirm")
def confirm_here() -> JsonObject:
    local_link = app.tournaments.local_link
    local_link.venue.confirm(current.required("table", int), current.optional("seen", int))
    local_link.catch_up()
    return {}


@venues.post("/ui/host/heats/walk-in")
def seat_walk_ins() -> JsonObject:
    """`heat` is an id that the page makes up, so that pressing twice makes one heat."""
    local_link = app.tournaments.local_link
    if (invited := local_link.invitation()) is None:
        raise Illegal("qualifying-closed")
    typed = names_in(current.required("names", str))
    names = [read_name(name, seat) for seat, name in enumerate(typed[: 2 * MAX_PLAYERS], 1)]
    local_link.venue.seat_walk_ins(invited, messages.read_id(current.fields(), "heat"), names)
    return {}


@venues.post("/ui/host/heats/forget")
def forget_venue() -> JsonObject:
    app.tournaments.local_link.venue.stop_playing_for_others()
    return {}


@venues.get("/ui/host/heats/results")
def results_file() -> Response:
    """All that no hub is known to have stored, which without a link is every one."""
    local_link = app.tournaments.local_link
    local_link.catch_up()
    reports = [
        messages.write_report(report) for report in local_link.venue.unsent() if report.box != HERE
    ]
    played = [heat for heat in local_link.venue.unsent_walk_ins() if heat.box != HERE]
    file = {"results": reports, "walk_ins": list(map(walk_ins.write_walk_in, played))}
    plays_for = local_link.venue.plays_for()
    return download(json.dumps(file), _file_name("results", plays_for.name if plays_for else ""))


@venues.post("/ui/host/files/heats")
def take_file() -> JsonObject:
    """Of seatings or of results. Taking one twice changes nothing."""
    local_link = app.tournaments.local_link
    try:
        file = Fields.read(request.get_data())
    except Unreadable:
        file = Fields({})
    if "seatings" in file.values:
        return _take_seatings(file)
    if "results" not in file.values:
        raise Unreadable("not-heats")
    reports = [messages.read_report(Fields(one)) for one in file.list_of("results", dict)]
    heats = local_link.hub.latest.heats if local_link.hub.latest else {}
    theirs = [report for report in reports if report.box != HERE]
    played = [heat for heat in walk_ins.walk_ins_in(file) if heat.box != HERE]
    count = sum(report.heat in heats for report in theirs) + local_link.hub.take_walk_ins(played)
    if (reports or played) and not local_link.hub.latest:
        raise Illegal("other-tournament")
    local_link.hub.take(theirs)
    with app.writer.reading() as db:
        sent = {report.heat for report in theirs} | {heat.heat for heat in played}
        refused = sent.intersection(refused_heats.listed(db))
    return {"count": count} | ({"refused": len(refused)} if refused else {})


@venues.post("/ui/host/hub")
def join_a_hub() -> JsonObject:
    """With no address, the box leaves its hub."""
    link = app.tournaments.to_hub
    if address := current.optional("address", str):
        link.join(address, current.name())
    else:
        link.leave()
    return {}


def _take_seatings(file: Fields) -> JsonObject:
    venue = app.tournaments.local_link.venue
    seatings = [messages.read_seating(Fields(one)) for one in file.list_of("seatings", dict)]
    seatings = [seating for seating in seatings if seating.box != HERE]
    given = file.nested("invitation", walk_ins.read_invitation)
    named, erased = file.nested("venue", _read_venue), messages.read_erased(file)
    boxes = {one.box for one in (*seatings, given) if one} | ({named.id} if named else set())
    if len(boxes) > 1 or HERE in boxes:
        raise Unreadable("bad-document", rule="box")
    if boxes:
        venue.play_for(named or VenueName(min(boxes), ""), given)
    app.people.erase_for_hub(erased)
    venue.take(seatings)
    return {"count": len(seatings)} | ({"invited": given.title} if given and given.is_open else {})


def _read_venue(fields: Fields) -> VenueName:
    name = read_name(fields.required("name", str), 1)
    return VenueName(messages.read_id(fields, "id"), name, fields.defaulted("tournament", 0))


def _qualifying_here() -> JsonObject | None:
    local_link = app.tournaments.local_link
    if (invited := local_link.invitation()) is None:
        return None
    played = local_link.venue.walk_ins_played(invited.tournament)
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


def _file_name(kind: str, venue: str) -> str:
    """Only plain letters and digits of the venue's name reach the header."""
    return "-".join(["cuccu", kind, *re.findall("[a-z0-9]+", fold(venue))[:6]]) + ".json"
