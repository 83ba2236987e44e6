"""Other boxes: linking to them, and carrying heats to and from those that have no link."""

import json
from typing import Any

from flask import Blueprint, Response, request

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import Fields
from companion.server import current
from companion.server.downloads import download
from companion.server.guard import Access, allow
from companion.store.database import random_id
from companion.table.tables import MAX_TABLES
from companion.tournament.formats import messages
from companion.tournament.formats.stored import venue_to_json
from companion.tournament.state import HERE, OtherVenue

Answer = dict[str, Any]

venues = Blueprint("venues", __name__)


@venues.post("/api/v1/link/join")
@allow(Access.ANYONE)
def ask_to_join() -> Answer:
    return current.services().club().to_boxes.ask(current.fields())


@venues.get("/ui/host/venues")
def boxes() -> Answer:
    """As the hub sees them."""
    services = current.services()
    hub, link = services.club().local_link.hub, services.club().to_boxes.status()
    heats = list(hub.latest.heats.values()) if hub.latest else []
    heard, outdated = link.pop("heard"), hub.venues_needing_an_update()
    return link | {
        "venues": [
            venue_to_json(venue)
            | {"needs_update": id in outdated}
            | heard.get(id, {})
            | {"id": id, "undelivered": sum(h.venue == id and h.undelivered for h in heats)}
            for id, venue in hub.venues().items()
        ]
    }


@venues.post("/ui/host/venues/approve")
def approve() -> Answer:
    current.services().club().to_boxes.approve(current.required("code", str))
    return {}


@venues.post("/ui/host/venues/add")
def add_unlinked() -> Answer:
    venue = OtherVenue(
        current.name(), current.fields().number("tables", 1, MAX_TABLES), linked=False
    )
    current.services().club().local_link.hub.set_venue(venue_id := random_id(), venue)
    return {"id": venue_id}


@venues.post("/ui/host/venues/remove")
def remove() -> Answer:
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
def heats_here() -> Answer:
    """As a box sees its own."""
    services = current.services()
    snapshots = ((table.number, table.snapshot) for table in services.tables)
    return {
        "hub": services.club().to_hub.status(),
        "waiting": services.club().local_link.venue.waiting(),
        "unsent": sum(report.box != HERE for report in services.club().local_link.venue.unsent()),
        "tables": [
            {
                "table": number,
                "version": now.version,
                "heat": now.heat,
                "through": [now.game.setup.players[seat - 1] for seat in now.game.winnings],
            }
            for number, now in snapshots
            if now.in_a_heat and now.game
        ],
    }


@venues.post("/ui/host/heats/confirm")
def confirm_here() -> Answer:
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
def take_file() -> Answer:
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
def join_a_hub() -> Answer:
    """With no address, the box leaves its hub."""
    link = current.services().club().to_hub
    if address := current.optional("address", str):
        link.join(address, current.name())
    else:
        link.leave()
    return {}
