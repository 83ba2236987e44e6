"""/ui/host/tournament: running a tournament from its hub."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from flask import Blueprint, Response, request

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import JsonObject
from companion.common.money import read_money, read_shares
from companion.documents.worker_process import in_worker_process
from companion.game.facts import Fact, fact
from companion.game.rules import Rules
from companion.game.setup import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    check_has_heats,
    check_stake,
    check_table_size,
    read_name,
)
from companion.game.variants.loader import read_rules
from companion.game.variants.rules_json import requested_rules
from companion.server import current
from companion.server.current import app
from companion.server.routes.corrections import answer
from companion.store.database import random_id
from companion.store.trail import Correction
from companion.tournament import organising, qualifying, refused_heats, results
from companion.tournament.corrections import merge, rename, tell_apart
from companion.tournament.formats import views
from companion.tournament.formats.organiser_view import organiser_view
from companion.tournament.mqtt.status import SILENT_SECONDS
from companion.tournament.state import HERE, Plan, Qualifying, Tournament

organiser = Blueprint("organiser", __name__, url_prefix="/ui/host")


@organiser.get("/tournament")
def overview() -> JsonObject:
    hub = app.tournaments.local_link.hub
    now = hub.latest
    if now is None:
        return {}
    ranked = hub.standings(now)
    with app.writer.reading() as db:
        refused = list(refused_heats.listed(db).values())
    return (
        views.summary(now, ranked, current.number("standings", 10))
        | organiser_view(now, ranked, current.number("round"), current.number("from"))
        | {"found": views.found(now, ranked, request.args.get("name", "")), "refused": refused}
    )


@organiser.post("/tournament")
def create() -> JsonObject:
    plan = _plan(requested_rules(current.fields()))
    if current.optional("qualifiers", int) is not None:
        plan = replace(plan, qualifying=Qualifying(random_id(), _qualifiers(plan)))
    app.tournaments.local_link.hub.create(plan)
    return {}


@organiser.post("/tournament/plan")
def change_plan() -> JsonObject:
    def step(now: Tournament) -> Tournament:
        rules, variant = now.plan.rules, current.optional("variant", str)
        if variant not in (None, rules.variant.name):
            rules = requested_rules(current.fields())
        elif (options := current.optional("rules", dict)) is not None:
            rules = read_rules(rules.variant, options)
        plan, held = _plan(rules, now.plan.seed), now.plan.qualifying
        if held and current.optional("qualifiers", int) is not None:
            held = replace(held, advance=_qualifiers(plan))
        return organising.change_plan(now, replace(plan, qualifying=held))

    return _correct(step)


@organiser.post("/files/roster")
def preview_roster() -> Response:
    """The file as a table, with the reader's proposal. Nothing is entered yet."""
    now = app.tournaments.local_link.hub.latest
    table = in_worker_process(
        "companion.documents.roster.preview:preview",
        request.get_data(),
        sheet=request.args.get("sheet"),
        columns=request.args.getlist("column"),
        entered=[e.name for e, *_ in now.entries_of.values()] if now else [],
        language=current.language(),
    )
    return Response(table, mimetype="application/json")


@organiser.post("/files/entries")
def enter() -> JsonObject:
    typed = current.fields().list_of("names", str)
    if len(typed) > organising.MAX_ENTRANTS:
        raise Unreadable("too-many-entrants", high=organising.MAX_ENTRANTS)
    names = [read_name(name, row) for row, name in enumerate(typed, 1)]
    round, request_id = current.optional("round", int), current.table_request().id
    now = app.tournaments.local_link.hub.latest
    late = now is not None and bool(now.last_round) and not now.is_qualifying_round
    corrections = app.tournaments.corrections
    return answer(partial(corrections.enter, names, round, request_id), ask=late)


@organiser.post("/tournament/draw")
def draw() -> JsonObject:
    advance, size = current.required("advance", int), _table_size()
    return _step(lambda now: organising.draw_round(now, advance, size))


@organiser.post("/tournament/undo-draw")
def undo_draw() -> JsonObject:
    return _correct(organising.undo_draw)


@organiser.post("/tournament/call-off")
def call_off() -> JsonObject:
    return _correct(organising.call_off)


@organiser.post("/tournament/send")
def send() -> JsonObject:
    """One heat to one venue, or else all that are drawn, shared among the venues."""
    known = {id: venue.tables for id, venue in app.tournaments.local_link.hub.venues().items()}
    known[HERE] = len(app.tables)
    chosen, heat = current.fields().list_of("venues", str), current.optional("heat", str)
    if not chosen or not set(chosen) <= known.keys():
        raise Illegal("no-venue")
    outdated = app.tournaments.local_link.hub.venues_needing_an_update()
    if set(chosen) <= outdated.keys():
        raise Illegal("box-needs-update", text=outdated[chosen[0]].name)
    chosen = [venue for venue in chosen if venue not in outdated]
    if heat:
        return _step(lambda now: organising.send_one(now, heat, chosen[0]))
    tables, any_box = {venue: known[venue] for venue in chosen}, current.optional("any_box", bool)
    return _step(lambda now: organising.send(now, tables, any_box=bool(any_box)))


@organiser.post("/tournament/entry")
def change_entry() -> JsonObject:
    entry = current.required("entry", int)
    if current.optional("name", str) is not None:
        return _identify(partial(rename, entry=entry, name=current.name()))
    if current.optional("remove", bool):
        return _correct(lambda now: organising.remove(now, entry))
    if (absent := current.optional("absent", bool)) is not None:
        return _correct(lambda now: organising.mark_absent(now, entry, absent))
    if (heat := current.optional("heat", str)) is not None:
        return _correct(lambda now: organising.move(now, entry, heat))
    if (other := current.optional("swap", int)) is not None:
        return _correct(lambda now: organising.swap(now, entry, other))
    if (same := current.optional("same_as", int)) == entry:
        return _identify(partial(tell_apart, entry=entry))
    if same is not None:
        return _identify(partial(merge, entry=entry, other=same))
    round = current.required("round", int)
    return _correct(lambda now: organising.place_in_round(now, entry, round))


@organiser.post("/tournament/qualifying")
def open_or_close_qualifying() -> JsonObject:
    is_open = current.required("open", bool)
    warnings = [] if is_open else _results_to_come()
    return _correct(lambda now: qualifying.set_open(now, is_open), warnings)


def _results_to_come() -> list[Fact]:
    """From the venues that the hub cannot be sure of."""
    heard, told = app.tournaments.to_boxes.status().heard, []
    for box, venue in app.tournaments.local_link.hub.venues().items():
        if not venue.linked:
            told.append(fact("results-by-file", text=venue.name))
        elif box not in heard or heard[box].seconds > SILENT_SECONDS:
            told.append(fact("results-unheard", text=venue.name))
        elif heard[box].unsent:
            told.append(fact("results-unsent", text=venue.name, count=heard[box].unsent))
    return told


@organiser.post("/tournament/confirm")
def confirm() -> JsonObject:
    seen = current.required("seen", dict)
    return _step(lambda now: results.confirm(now, seen))


@organiser.post("/tournament/result")
def enter_result() -> JsonObject:
    heat = current.required("heat", str)
    if current.optional("strike_out", bool):
        return _correct(lambda now: qualifying.strike_out(now, heat))
    if (as_played := current.optional("as_played", bool)) is not None:
        return _correct(lambda now: results.settle_dispute(now, heat, as_played=as_played))
    order, local_link = current.fields().list_of("order", int), app.tournaments.local_link
    local_link.catch_up()
    with local_link.hub.held() as now:
        # A first result overrules nothing, and its form has shown all that it does.
        overrules = now.heat(heat).played or now.heat(heat).result is not None
    return _correct(lambda now: results.enter_result(now, heat, order), ask=overrules)


def _correct(
    step: Callable[[Tournament], Tournament], warnings: Sequence[Fact] = (), *, ask: bool = True
) -> JsonObject:
    corrections = app.tournaments.corrections
    return answer(lambda agreed: corrections.correct(step, agreed, warnings), ask=ask)


def _identify(step: Callable[[Connection, Tournament], Correction]) -> JsonObject:
    return answer(partial(app.tournaments.corrections.identify, step))


def _step(step: Callable[[Tournament], Tournament]) -> JsonObject:
    local_link = app.tournaments.local_link
    local_link.catch_up()  # so that a heat which has just begun here is known to have
    local_link.hub.change(step)
    local_link.catch_up()
    return {}


def _table_size() -> int:
    return current.fields().number("table_size", MIN_PLAYERS, MAX_PLAYERS)


def _qualifiers(plan: Plan) -> int:
    if not 1 <= (count := current.required("qualifiers", int)) < plan.table_size:
        raise Illegal("bad-advance", high=plan.table_size - 1)
    return count


def _plan(rules: Rules, seed: int | None = None) -> Plan:
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    given = current.optional("seed", int) is not None
    check_has_heats(rules.variant)
    return Plan(
        current.name(),
        check_table_size(_table_size(), rules.variant),
        current.fields().number("seed", 0) if given else seed,
        rules,
        check_stake(read_money((current.optional("fee", str) or "").strip() or "0")),
        read_shares(current.optional("prizes", str) or ""),
    )
