"""A hub's plans, heats and venues as JSON, in its own database."""

from companion.common.json_fields import Fields, JsonObject
from companion.game.variants.loader import FIRST_RELEASE_VARIANT
from companion.game.variants.rules_json import rules_from_json, rules_to_json
from companion.tournament.formats.messages import (
    read_progress,
    read_report,
    write_progress,
    write_report,
)
from companion.tournament.state import Heat, OtherVenue, Plan, Qualifying


def plan_to_json(plan: Plan) -> JsonObject:
    return {
        "title": plan.title,
        "table_size": plan.table_size,
        "seed": plan.seed,
        **rules_to_json(plan.rules),
        "fee": plan.fee,
        "prizes": list(plan.prizes),
        "qualifying": plan.qualifying and _qualifying_to_json(plan.qualifying),
    }


def plan_from_json(fields: Fields) -> Plan:
    return Plan(
        title=fields.required("title", str),
        table_size=fields.required("table_size", int),
        seed=fields.required("seed", int),
        rules=rules_from_json(fields, FIRST_RELEASE_VARIANT),
        fee=fields.required("fee", int),
        prizes=tuple(fields.list_of("prizes", int)),
        qualifying=fields.nested("qualifying", _qualifying_from_json),
    )


def heat_to_json(heat: Heat) -> JsonObject:
    return {
        "id": heat.id,
        "round": heat.round,
        "number": heat.number,
        "advance": heat.advance,
        "seats": list(heat.seats),
        "venue": heat.venue,
        "revision": heat.revision,
        "report": heat.report and write_report(heat.report),
        "result": heat.result and write_progress(heat.result),
        "withdrawn": heat.withdrawn,
        "closed_on": heat.closed_on and write_progress(heat.closed_on),
        "any_box": heat.any_box,
        "size": heat.size,
        "final": heat.final,
        "walk_in": heat.walk_in,
    }


def heat_from_json(fields: Fields) -> Heat:
    return Heat(
        id=fields.required("id", str),
        round=fields.required("round", int),
        number=fields.required("number", int),
        advance=fields.required("advance", int),
        seats=tuple(fields.list_of("seats", int)),
        venue=fields.optional("venue", str),
        revision=fields.required("revision", int),
        report=fields.nested("report", read_report),
        result=fields.nested("result", read_progress),
        withdrawn=fields.required("withdrawn", bool),
        closed_on=fields.nested("closed_on", read_progress),
        any_box=bool(fields.optional("any_box", bool)),
        size=fields.optional("size", int),
        final=fields.defaulted("final", False),
        walk_in=fields.defaulted("walk_in", False),
    )


def venue_to_json(venue: OtherVenue) -> JsonObject:
    return {
        "name": venue.name,
        "tables": venue.tables,
        "linked": venue.linked,
        "variants": list(venue.variants),
    }


def venue_from_json(fields: Fields) -> OtherVenue:
    return OtherVenue(
        name=fields.required("name", str),
        tables=fields.required("tables", int),
        linked=fields.required("linked", bool),
        variants=listed_variants(fields),
    )


def listed_variants(fields: Fields) -> tuple[str, ...]:
    """Those that a box plays. The first release lists none, and plays only one."""
    listed = (
        fields.list_of("variants", str)
        if fields.optional("variants", list)
        else [FIRST_RELEASE_VARIANT]
    )
    return tuple(name[:40] for name in listed[:200])


def _qualifying_to_json(qualifying: Qualifying) -> JsonObject:
    return {
        "id": qualifying.id,
        "advance": qualifying.advance,
        "open": qualifying.is_open,
        "revision": qualifying.revision,
    }


def _qualifying_from_json(fields: Fields) -> Qualifying:
    return Qualifying(
        id=fields.required("id", str),
        advance=fields.required("advance", int),
        is_open=fields.required("open", bool),
        revision=fields.required("revision", int),
    )
