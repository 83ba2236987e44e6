"""Other boxes: linking to them, and carrying heats to and from those that have no link."""

import json

from flask import Blueprint, Response, request

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.server import current
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.store.database import random_id
from companion.table.tables import MAX_TABLES
from companion.tournament.formats import messages
from companion.tournament.formats.stored import venue_to_json
from companion.tournament.mqtt.status import heard_to_json, hub_status_to_json, link_status_to_json
from companion.tournament.state import HERE, OtherVenue

venues = Blueprint("venues", __name__)


@venues.post("/api/v1/link/join")
@allow(Access.ANYONE)
def ask_to_join() -> JsonObject:
    approved, port = current.services().club().to_boxes.ask(current.fields())
    return {"approved": approved, "port": port}


@venues.get("/ui/host/venues")
def boxes() -> JsonObject:
    """As the hub sees them."""
    services = current.services()
    hub, link = services.club().local_link.hub, services.club().to_boxes.status()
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
    current.services().club().to_boxes.approve(current.required("code", str))
    return {}


@venues.post("/ui/host/venues/add")
def add_unlinked() -> JsonObject:
    venue = OtherVenue(
        current.name(), current.fields().number("tables", 1, MAX_TABLES), linked=False
    )
    current.services().club().local_link.hub.set_venue(venue_id := random_id(), venue)
    return {"id": venue_id}


@venues.post("/ui/host/venues/remove")
def remove() -> JsonObject:
    services, venue_id = current.services(), current.required("id", str)
    venue = services.club().local_link.hub.venues().get(venue_id)
    if venue and venue.linked:
        services.club().to_boxes.dismiss(venue_id)
    services.club().local_link.hub.set_venue(venue_id, None)
    return {}


@venues.get("/ui/host/venues/seatings")
def seatings_file() -> Response:
    hub, venue = current.services().club().local_link.hub, request.args.get("id", "")
    if venue not in hub.venues():
        raise Illegal("no-venue")
    seatings = list(map(messages.write_seating, hub.seatings(venue, undelivered=False)))
    return download(json.dumps({"seatings": seatings}), "cuccu-seatings.json")


@venues.get("/ui/host/heats")
def heats_here() -> JsonObject:
    """As a box sees its own."""
    services = current.services()
    snapshots = ((table.number, table.snapshot) for table in services.tables)
    return {
        "hub": (link := services.club().to_hub.status()) and link_status_to_json(link),
        "waiting": services.club().local_link.venue.waiting(),
        "unsent": sum(report.box != HERE for report in services.club().local_link.venue.unsent()),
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
    local_link = current.services().club().local_link
    local_link.venue.confirm(current.required("table", int), current.optional("seen", int))
    local_link.catch_up()
    return {}


@venues.get("/ui/host/heats/results")
def results_file() -> Response:
    """All that no hub is known to have stored, which without a link is every one."""
    local_link = current.services().club().local_link
    local_link.catch_up()
    reports = [
        messages.write_report(report) for report in local_link.venue.unsent() if report.box != HERE
    ]
    return download(json.dumps({"results": reports}), "cuccu-results.json")


@venues.post("/ui/host/files/heats")
def take_file() -> JsonObject:
    """Of seatings or of results. Taking one twice changes nothing."""
    local_link = current.services().club().local_link
    try:
        file = Fields.read(request.get_data())
    except Unreadable:
        file = Fields({})
    if "seatings" in file.values:
        seatings = [messages.read_seating(Fields(one)) for one in file.list_of("seatings", dict)]
        local_link.venue.take([seating for seating in seatings if seating.box != HERE])
        return {"count": len(seatings)}
    if "results" not in file.values:
        raise Unreadable("not-heats")
    reports = [messages.read_report(Fields(one)) for one in file.list_of("results", dict)]
    heats = local_link.hub.latest.heats if local_link.hub.latest else {}
    theirs = [report for report in reports if report.box != HERE]
    count = sum(report.heat in heats for report in theirs)
    if reports and not count:
        raise Illegal("other-tournament")
    local_link.hub.take(theirs)
    return {"count": count}


@venues.post("/ui/host/hub")
def join_a_hub() -> JsonObject:
    """With no address, the box leaves its hub."""
    link = current.services().club().to_hub
    if address := current.optional("address", str):
        link.join(address, current.name())
    else:
        link.leave()
    return {}
