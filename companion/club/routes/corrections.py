"""/ui/club: the host's corrections, and the trail of them."""

import sys
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from typing import Annotated

from flask import Blueprint

from companion.club import debts
from companion.club.corrections import games, names, nights, season_changes
from companion.club.corrections.corrector import Step
from companion.club.corrections.games import Number
from companion.club.corrections.names import NameOrBlank, Who
from companion.club.corrections.preview import Preview, describe
from companion.club.paper.typing_in import type_in
from companion.common.errors import NotFound
from companion.common.json_converter import INLINE, JsonObject
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.store import trail
from companion.store.seasons import League, Season
from companion.store.trail import Correction
from companion.words.wording import Wording

_ENTRIES_AT_A_TIME = 20

corrections = Blueprint("corrections", __name__, url_prefix="/ui/club")


@corrections.post("/correct/<kind>")
def correct(kind: str, *, agreed: str | None = None) -> JsonObject:
    """As for a view, the keyword-only parameters of the kind's step are the request's fields."""
    if kind not in _STEPS:
        raise NotFound("not-found")
    fields = current.fields_for(_STEPS[kind])
    if kind == "season":
        fields["today"] = app.tables.today()
    if kind == "unpaid":
        fields["tonight"] = app.tables.tonight
    return make(partial(_STEPS[kind], **fields), agreed)


@corrections.get("/trail")
@allow(Access.BOOKS)
def list_trail() -> JsonObject:
    """All of it, or one `tournament`'s part."""
    before, words = current.number("before") or sys.maxsize, Wording(current.language())
    with app.writer.reading() as db:
        found = trail.latest(db, before, _ENTRIES_AT_A_TIME + 1, current.number("tournament"))
        shown = [
            describe(db, one.correction).to_json(words)
            | {"number": one.number, "date": one.date}
            | {"by_host": one.by_host, "taken_back": one.taken_back}
            for one in found[:_ENTRIES_AT_A_TIME]
        ]
    return {"entries": shown, "more": len(found) > _ENTRIES_AT_A_TIME}


@corrections.post("/take-back")
def take_back(*, number: Number, agreed: str | None = None) -> JsonObject:
    return _shown(app.tournaments.take_back(number, agreed))


def make(step: Step, agreed: str | None) -> JsonObject:
    """Answers with a preview, until its digest comes back as `agreed`. Then the step is made."""
    by_host = current.visitor().is_host
    return _shown(app.tournaments.correct_the_club(step, agreed, by_host=by_host))


def _shown(preview: Preview | None) -> JsonObject:
    return preview.to_json(Wording(current.language())) if preview else {}


def _reseat(
    db: Connection, *, game: str, entrant: Number, who: Annotated[Who, INLINE]
) -> Correction:
    return games.reseat(db, game, entrant, who.find_or_add(db))


def _rename(db: Connection, *, who: Annotated[Who, INLINE]) -> Correction:
    return names.rename(db, who.player, who.typed)


def _merge(db: Connection, *, player: str, into: str) -> Correction:
    return names.merge(db, player, into)


def _begin_season(db: Connection, today: str | None, *, name: NameOrBlank = "") -> Correction:
    return season_changes.begin_season(db, name, today)


def _describe_season(
    db: Connection,
    *,
    season: Number,
    name: NameOrBlank = "",
    ends: Annotated[str, current.day_or_blank] = "",
    club: str = "",
    charity: str = "",
) -> Correction:
    holders = {"club": club or None, "charity": charity or None}
    return season_changes.describe_season(db, Season(season, name, ends or None), holders)


def _choose_league(
    db: Connection, *, season: Number, league: Annotated[League, INLINE]
) -> Correction:
    return season_changes.choose_league(db, season, league)


_STEPS: dict[str, Callable[..., Correction]] = {
    "void": games.void,
    "winner": games.award,
    "order": games.reorder,
    "stake": games.restake,
    "player": _reseat,
    "paper": type_in,
    "date": nights.redate,
    "unpaid": debts.mark_unpaid,
    "paid": debts.mark_paid,
    "reopen": nights.reopen,
    "practice": nights.clear_practice,
    "move": nights.move_night,
    "season": _begin_season,
    "season-details": _describe_season,
    "league": _choose_league,
    "rename": _rename,
    "merge": _merge,
}
