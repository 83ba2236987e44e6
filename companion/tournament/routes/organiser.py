"""/ui/host/tournament: running a tournament from its hub.

A correction answers with a preview, until the preview's digest comes back as `agreed`.
"""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from flask import Blueprint, Response, request

from companion.club.corrections.preview import Preview
from companion.common.errors import Illegal, Unreadable
from companion.common.json_converter import INLINE, JsonObject, between
from companion.common.money import read_money, read_shares
from companion.common.names import tidy
from companion.documents.worker_process import in_worker_process
from companion.game.rules import Rules
from companion.game.setup import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Name,
    check_has_heats,
    check_stake,
    check_table_size,
    read_name,
)
from companion.game.variants.loader import RequestedRules, read_rules
from companion.server import current
from companion.server.current import app
from companion.store.database import random_id
from companion.tournament import entrants, organising, results, views
from companion.tournament.service import Change
from companion.tournament.state import Plan, Qualifying, Tournament
from companion.words.wording import Wording

organiser = Blueprint("organiser", __name__, url_prefix="/ui/host")

TableSize = Annotated[int, between(MIN_PLAYERS, MAX_PLAYERS)]


@dataclass(frozen=True)
class PlanForm:
    """A tournament's settings, as they were typed."""

    name: Name
    table_size: TableSize
    game: Annotated[RequestedRules, INLINE]
    seed: Annotated[int, between(0)] | None = None
    fee: str = ""
    prizes: str = ""
    qualifiers: int | None = None  # from each heat of an open qualifying

    def plan(self, rules: Rules, seed: int, qualifying: Qualifying | None) -> Plan:
        """The seed and the qualifying stay as they are given here, unless the form has its own."""
        check_has_heats(rules.variant)
        if qualifying and self.qualifiers is not None:
            if not 1 <= self.qualifiers < self.table_size:
                raise Illegal("bad-advance", high=self.table_size - 1)
            qualifying = replace(qualifying, advance=self.qualifiers)
        return Plan(
            self.name,
            check_table_size(self.table_size, rules.variant),
            seed if self.seed is None else self.seed,
            rules,
            check_stake(read_money(self.fee.strip() or "0")),
            read_shares(self.prizes),
            qualifying,
        )


@organiser.get("/tournament")
def overview() -> JsonObject:
    hub = app.tournaments.hub
    if (now := hub.latest) is None:
        return {}
    ranked = hub.standings(now)
    return (
        views.summary(now, ranked, current.number("standings", 10))
        | views.organiser_view(now, ranked, current.number("round"), current.number("from"))
        | {"found": views.found(now, ranked, request.args.get("name", ""))}
        | {"refused": list(hub.refused().values())}
    )


@organiser.post("/tournament")
def create(*, form: Annotated[PlanForm, INLINE]) -> JsonObject:
    qualifying = None if form.qualifiers is None else Qualifying(random_id(), form.qualifiers)
    app.tournaments.hub.create(
        form.plan(form.game.chosen, secrets.randbelow(1_000_000), qualifying)
    )
    return {}


@organiser.post("/tournament/plan")
def change_plan(*, form: Annotated[PlanForm, INLINE], agreed: str | None = None) -> JsonObject:
    def step(now: Tournament) -> Tournament:
        rules = now.plan.rules
        if form.game.variant not in (None, rules.variant.name):
            rules = form.game.chosen
        elif form.game.rules is not None:
            rules = read_rules(rules.variant, form.game.rules)
        return organising.change_plan(now, form.plan(rules, now.plan.seed, now.plan.qualifying))

    return _correct(step, agreed)


@organiser.post("/files/roster")
def preview_roster() -> Response:
    """The file as a table, with the reader's proposal. Nothing is entered yet."""
    now = app.tournaments.latest
    table = in_worker_process(
        "companion.documents.roster:preview",
        request.get_data(),
        sheet=request.args.get("sheet"),
        columns=request.args.getlist("column"),
        entered=[e.name for e, *_ in now.entries_of.values()] if now else [],
        language=current.language(),
        apart=request.args.get("apart"),
    )
    return Response(table, mimetype="application/json")


@organiser.post("/files/entries")
def enter(
    *,
    names: list[str],
    groups: tuple[str, ...] = (),
    round: int | None = None,
    agreed: str | None = None,
) -> JsonObject:
    """`groups` has each name's family, club or town, if the draw is to keep those apart."""
    if groups and len(groups) != len(names):
        count = len(names)
        raise Unreadable("bad-number", rule="groups", text=len(groups), low=count, high=count)
    if len(names) > organising.MAX_ENTRANTS:
        raise Unreadable("too-many-entrants", high=organising.MAX_ENTRANTS)
    names = [read_name(name, row) for row, name in enumerate(names, 1)]
    groups = tuple(map(tidy, groups))
    return _shown(app.tournaments.enter(names, groups, round, current.table_request().id, agreed))


@organiser.post("/tournament/draw")
def draw(*, advance: int, table_size: TableSize) -> JsonObject:
    app.tournaments.draw(advance, table_size)
    return {}


@organiser.post("/tournament/undo-draw")
def undo_draw(*, agreed: str | None = None) -> JsonObject:
    return _correct(organising.undo_draw, agreed)


@organiser.post("/tournament/call-off")
def call_off(*, agreed: str | None = None) -> JsonObject:
    return _correct(organising.call_off, agreed)


@organiser.post("/tournament/send")
def send(*, venues: list[str], heat: str | None = None, any_box: bool = False) -> JsonObject:
    app.tournaments.send(venues, heat, any_box=any_box)
    return {}


@organiser.post("/tournament/entry")
def change_entry(
    *,
    entry: int,
    name: Name | None = None,
    remove: bool = False,
    absent: bool | None = None,
    heat: str | None = None,
    swap: int | None = None,
    same_as: int | None = None,
    round: int | None = None,
    agreed: str | None = None,
) -> JsonObject:
    """Makes the first change that is given."""
    identify = app.tournaments.identify
    if name is not None:
        return _shown(identify(partial(entrants.rename, entry=entry, name=name), agreed))
    if remove:
        return _correct(lambda now: organising.remove(now, entry), agreed)
    if absent is not None:
        return _correct(lambda now: organising.mark_absent(now, entry, absent), agreed)
    if heat is not None:
        return _correct(lambda now: organising.move(now, entry, heat), agreed)
    if swap is not None:
        return _correct(lambda now: organising.swap(now, entry, swap), agreed)
    if same_as == entry:
        return _shown(identify(partial(entrants.tell_apart, entry=entry), agreed))
    if same_as is not None:
        return _shown(identify(partial(entrants.merge, entry=entry, other=same_as), agreed))
    if round is None:
        raise Unreadable("needs-integer", rule="round", text="null")
    return _correct(lambda now: organising.place_in_round(now, entry, round), agreed)


@organiser.post("/tournament/qualifying")
def open_or_close_qualifying(*, open: bool, agreed: str | None = None) -> JsonObject:
    warnings = [] if open else app.tournaments.to_boxes.results_to_come()
    step = partial(organising.set_qualifying_open, is_open=open)
    return _shown(app.tournaments.correct(step, agreed, warnings))


@organiser.post("/tournament/confirm")
def confirm(*, seen: dict[str, int]) -> JsonObject:
    app.tournaments.confirm(seen)
    return {}


@organiser.post("/tournament/result")
def enter_result(
    *,
    heat: str,
    strike_out: bool = False,
    as_played: bool | None = None,
    order: tuple[int, ...] | None = None,
    agreed: str | None = None,
) -> JsonObject:
    if strike_out:
        return _correct(lambda now: organising.strike_out(now, heat), agreed)
    if as_played is not None:
        return _correct(lambda now: results.settle_dispute(now, heat, as_played=as_played), agreed)
    if order is None:
        raise Unreadable("needs-list", rule="order", text="null")
    return _shown(app.tournaments.enter_result(heat, order, agreed))


def _correct(step: Change, agreed: str | None) -> JsonObject:
    return _shown(app.tournaments.correct(step, agreed))


def _shown(preview: Preview | None) -> JsonObject:
    return preview.to_json(Wording(current.language())) if preview else {}
