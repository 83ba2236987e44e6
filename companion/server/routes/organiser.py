"""/ui/host/tournament: running a tournament from its hub."""

import secrets
from collections.abc import Callable

from flask import Blueprint, request

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import JsonObject
from companion.common.money import read_money, read_shares
from companion.common.text import fold
from companion.documents.worker_process import in_worker_process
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
from companion.tournament import organising, results
from companion.tournament.formats import views
from companion.tournament.formats.stored import plan_to_json
from companion.tournament.standings import consequences
from companion.tournament.state import HERE, Plan, Tournament
from companion.words.wording import Wording

organiser = Blueprint("organiser", __name__, url_prefix="/ui/host")


@organiser.get("/tournament")
def overview() -> JsonObject:
    hub = current.services().club().local_link.hub
    now = hub.latest
    if now is None:
        return {}
    ranked, start = hub.standings(now), current.number("from")
    round = min(current.number("round") or len(now.rounds), len(now.rounds))
    heats = now.rounds[round - 1] if round else []
    disputed = [heat for heat in now.heats.values() if heat.disputed]
    return views.summary(now, ranked, 10) | {
        "plan": plan_to_json(now.plan),
        "round": round,
        "from": start,
        "heats": [
            views.heat_view(now, heat) for heat in heats[start : start + views.HEATS_AT_A_TIME]
        ],
        "at_a_time": views.HEATS_AT_A_TIME,
        "disputed": [views.heat_view(now, heat) for heat in disputed[: views.HEATS_AT_A_TIME]],
        "drawn": sum(heat.status == "drawn" for heat in now.last_round),
        "due": len(now.due_in(len(now.rounds) + 1)),
        "found": views.found(now, ranked, request.args.get("name", "")),
        "open": [[heat.id, heat.number] for heat in now.last_round if not heat.played],
    }


@organiser.post("/tournament")
def create() -> JsonObject:
    current.services().club().local_link.hub.create(_plan(requested_rules(current.fields())))
    return {}


@organiser.post("/tournament/plan")
def change_plan() -> JsonObject:
    def step(now: Tournament) -> Tournament:
        rules, variant = now.plan.rules, current.optional("variant", str)
        if variant not in (None, rules.variant.name):
            rules = requested_rules(current.fields())
        elif (options := current.optional("rules", dict)) is not None:
            rules = read_rules(rules.variant, options)
        return organising.change_plan(now, _plan(rules))

    return _step(step)


@organiser.post("/files/roster")
def preview_roster() -> JsonObject:
    """Nothing is entered yet."""
    roster: JsonObject = in_worker_process(
        "companion.documents.roster.reader:read_roster_as_json", request.get_data()
    )
    now = current.services().club().local_link.hub.latest
    entered = {entry.folded for entry in now.entries.values()} if now else set()
    return roster | {"entered": [name for name in roster["names"] if fold(name) in entered]}


@organiser.post("/files/entries")
def enter() -> JsonObject:
    local_link = current.services().club().local_link
    typed = current.fields().list_of("names", str)
    if len(typed) > organising.MAX_ENTRANTS:
        raise Unreadable("too-many-entrants", high=organising.MAX_ENTRANTS)
    local_link.hub.enter(
        [read_name(name, row) for row, name in enumerate(typed, 1)], current.optional("round", int)
    )
    local_link.catch_up()
    return {}


@organiser.post("/tournament/draw")
def draw() -> JsonObject:
    advance, size = current.required("advance", int), _table_size()
    return _step(lambda now: organising.draw_round(now, advance, size))


@organiser.post("/tournament/undo-draw")
def undo_draw() -> JsonObject:
    return _step(organising.undo_draw)


@organiser.post("/tournament/call-off")
def call_off() -> JsonObject:
    return _step(organising.call_off)


@organiser.post("/tournament/send")
def send() -> JsonObject:
    """One heat to one venue, or else all that are drawn, shared among the venues."""
    services = current.services()
    known = {id: venue.tables for id, venue in services.club().local_link.hub.venues().items()}
    known[HERE] = len(services.tables)
    chosen, heat = current.fields().list_of("venues", str), current.optional("heat", str)
    if not chosen or not set(chosen) <= known.keys():
        raise Illegal("no-venue")
    outdated = services.club().local_link.hub.venues_needing_an_update()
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
    if (absent := current.optional("absent", bool)) is not None:
        return _step(lambda now: organising.mark_absent(now, entry, absent))
    if (heat := current.optional("heat", str)) is not None:
        return _step(lambda now: organising.move(now, entry, heat))
    if (other := current.optional("swap", int)) is not None:
        return _step(lambda now: organising.swap(now, entry, other))
    round = current.required("round", int)
    return _step(lambda now: organising.place_in_round(now, entry, round))


@organiser.post("/tournament/confirm")
def confirm() -> JsonObject:
    seen = current.required("seen", dict)
    return _step(lambda now: results.confirm(now, seen))


@organiser.post("/tournament/result")
def enter_result() -> JsonObject:
    """If it changes a later round, it waits until those changes are sent back as `agreed`."""
    heat, agreed = current.required("heat", str), current.optional("agreed", list)
    as_played = current.optional("as_played", bool)
    order = current.fields().list_of("order", int) if as_played is None else []
    wording, unagreed = Wording(current.language()), list[str]()

    def step(now: Tournament) -> Tournament:
        if as_played is None:
            after = results.enter_result(now, heat, order)
        else:
            after = results.settle_dispute(now, heat, as_played=as_played)
        changes = list(map(wording.fact, consequences(now, after, now.heat(heat).round)))
        if changes and changes != agreed:
            unagreed.extend(changes)
            return now
        return after

    return _step(step) | {"changes": unagreed}


def _step(step: Callable[[Tournament], Tournament]) -> JsonObject:
    local_link = current.services().club().local_link
    local_link.catch_up()  # so that a heat which has just begun here is known to have
    local_link.hub.change(step)
    local_link.catch_up()
    return {}


def _table_size() -> int:
    return current.fields().number("table_size", MIN_PLAYERS, MAX_PLAYERS)


def _plan(rules: Rules) -> Plan:
    given = current.optional("seed", int) is not None
    check_has_heats(rules.variant)
    return Plan(
        current.name(),
        check_table_size(_table_size(), rules.variant),
        current.fields().number("seed", 0) if given else secrets.randbelow(1_000_000),
        rules,
        check_stake(read_money((current.optional("fee", str) or "").strip() or "0")),
        read_shares(current.optional("prizes", str) or ""),
    )
