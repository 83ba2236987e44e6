"""/ui/club: the host's changes to the past. With `preview`, each only says what it would do."""

import sys
from collections.abc import Callable
from datetime import date
from functools import partial

from flask import Blueprint

from companion.club.amending import games, names, nights, seasons
from companion.club.amending.amender import Step
from companion.club.amending.json_forms import entry_to_json, preview_to_json
from companion.club.amending.telling import tell
from companion.common.currencies import read_unit
from companion.common.errors import Unreadable
from companion.common.json_fields import Fields, JsonObject
from companion.common.money import read_money
from companion.common.text import excerpt
from companion.game.setup import CAUSES, read_name
from companion.server import current
from companion.server.guard import Access, allow
from companion.server.services import NotFound
from companion.store import amendments
from companion.store.players import Name
from companion.store.seasons import Season

_ENTRIES_AT_A_TIME = 20

amending = Blueprint("amending", __name__, url_prefix="/ui/club")


@amending.post("/amend/<kind>")
def amend(kind: str) -> JsonObject:
    if kind not in _READERS:
        raise NotFound("not-found")
    return preview_or_make(_READERS[kind](current.fields()))


@amending.get("/trail")
@allow(Access.MEMBER)
def trail() -> JsonObject:
    with current.services().writer.reading() as db:
        found = amendments.trail(
            db, current.number("before") or sys.maxsize, _ENTRIES_AT_A_TIME + 1
        )
        shown = [entry_to_json(one, tell(db, one.amendment)) for one in found[:_ENTRIES_AT_A_TIME]]
    return {"entries": shown, "more": len(found) > _ENTRIES_AT_A_TIME}


@amending.post("/take-back")
def take_back() -> JsonObject:
    amender, number = current.services().club().amender, current.fields().number("number", 1)
    if current.optional("preview", bool):
        return preview_to_json(amender.preview_taking_back(number))
    amender.take_back(number)
    return {}


def preview_or_make(step: Step) -> JsonObject:
    amender = current.services().club().amender
    if current.optional("preview", bool):
        return preview_to_json(amender.preview(step))
    amender.make(step, by_host=current.visitor().is_host)
    return {}


def read_name_and_note(given: Fields) -> Name:
    return Name(read_name(given.required("name", str), 1), _optional_text(given, "note"))


def _optional_text(given: Fields, field: str) -> str:
    typed = given.defaulted(field, "")
    return read_name(typed, 1) if typed.strip() else ""


def _void(given: Fields) -> Step:
    return partial(games.void, game_id=given.required("game", str))


def _winner(given: Fields) -> Step:
    entrants = given.list_of("entrants", int)
    return partial(games.award, game_id=given.required("game", str), entrants=entrants)


def _stake(given: Fields) -> Step:
    unit = read_unit(given.required("unit", str))
    stake = read_money(given.required("stake", str).strip() or "0", unit)
    return partial(games.restake, game_id=given.required("game", str), stake=stake, unit=unit)


def _player(given: Fields) -> Step:
    game, entrant = given.required("game", str), given.number("entrant", 1)
    if player := given.optional("player", str):
        return partial(games.reseat, game_id=game, entrant=entrant, player=player)
    name = read_name_and_note(given)
    return lambda db: games.reseat(db, game, entrant, names.add(db, name))


def _reopen(given: Fields) -> Step:
    return partial(nights.reopen, number=given.number("night", 1))


def _practice(given: Fields) -> Step:
    and_earlier = bool(given.optional("and_earlier", bool))
    return partial(nights.clear_practice, number=given.number("night", 1), and_earlier=and_earlier)


def _rename(given: Fields) -> Step:
    return partial(
        names.rename, player=given.required("player", str), name=read_name_and_note(given)
    )


def _merge(given: Fields) -> Step:
    return partial(
        names.merge, player=given.required("player", str), into=given.required("into", str)
    )


def _season(given: Fields) -> Step:
    today = current.services().tables.today()
    return partial(seasons.begin, name=_optional_text(given, "name"), today=today)


def _season_details(given: Fields) -> Step:
    typed = given.defaulted("ends", "")
    try:
        ends = date.fromisoformat(typed).isoformat() if typed else None
    except ValueError:
        raise Unreadable("bad-date", text=excerpt(typed)) from None
    holders = {cause: given.optional(cause, str) or None for cause in CAUSES}
    season = Season(given.number("season", 1), _optional_text(given, "name"), ends, holders)
    return partial(seasons.describe, season=season)


def _move(given: Fields) -> Step:
    return partial(
        seasons.move_night, night=given.number("night", 1), season=given.number("season", 1)
    )


# A request is read here, since its step runs on the writer's thread.
_READERS: dict[str, Callable[[Fields], Step]] = {
    "void": _void,
    "winner": _winner,
    "stake": _stake,
    "player": _player,
    "reopen": _reopen,
    "practice": _practice,
    "rename": _rename,
    "merge": _merge,
    "season": _season,
    "season-details": _season_details,
    "move": _move,
}
