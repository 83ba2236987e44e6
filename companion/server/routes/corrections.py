"""/ui/club: the host's corrections, and the trail of them."""

import sys
from collections.abc import Callable
from functools import partial

from flask import Blueprint

from companion.club.corrections import games, names, nights, seasons, taking_back
from companion.club.corrections.corrector import Agreed, Step
from companion.club.corrections.preview import Preview, tell
from companion.common.currencies import read_unit
from companion.common.errors import NotFound
from companion.common.json_fields import Fields, JsonObject
from companion.common.money import read_money
from companion.game.setup import CAUSES, read_name
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.store import trail
from companion.store.players import Name
from companion.store.seasons import Season
from companion.words.wording import Wording

_ENTRIES_AT_A_TIME = 20

corrections = Blueprint("corrections", __name__, url_prefix="/ui/club")


@corrections.post("/correct/<kind>")
def correct(kind: str) -> JsonObject:
    if kind not in _READERS:
        raise NotFound("not-found")
    return make(_READERS[kind](current.fields()))


@corrections.get("/trail")
@allow(Access.BOOKS)
def list_trail() -> JsonObject:
    """All of it, or one `tournament`'s part."""
    before, words = current.number("before") or sys.maxsize, Wording(current.language())
    with app.writer.reading() as db:
        found = trail.latest(db, before, _ENTRIES_AT_A_TIME + 1, current.number("tournament"))
        shown = [
            tell(db, one.correction).to_json(words)
            | {"number": one.number, "date": one.date}
            | {"by_host": one.by_host, "taken_back": one.taken_back}
            for one in found[:_ENTRIES_AT_A_TIME]
        ]
    return {"entries": shown, "more": len(found) > _ENTRIES_AT_A_TIME}


@corrections.post("/take-back")
def take_back() -> JsonObject:
    number = current.fields().number("number", 1)
    with app.writer.reading() as db:
        is_a_patch = trail.standing(db, number).patch is not None
    if is_a_patch:
        return answer(lambda agreed: app.tournaments.corrections.take_back(number, agreed))
    undo = partial(taking_back.take_back, number=number)
    return answer(lambda agreed: app.corrector.take_back(number, undo, agreed))


def make(step: Step) -> JsonObject:
    corrector, is_host = app.corrector, current.visitor().is_host
    return answer(lambda agreed: corrector.make(step, agreed, by_host=is_host))


def answer(attempt: Callable[[Agreed], Preview | None], *, ask: bool = True) -> JsonObject:
    """A preview, until its digest comes back as `agreed`. Then the change is made."""
    local_link = app.tournaments.local_link
    local_link.catch_up()  # so that a heat which has just begun here is known to have
    preview = attempt(current.optional("agreed", str) if ask else True)
    local_link.catch_up()
    return preview.to_json(Wording(current.language())) if preview else {}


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
    today = app.tables.today()
    return partial(seasons.begin, name=_optional_text(given, "name"), today=today)


def _season_details(given: Fields) -> Step:
    ends = current.read_day(given.defaulted("ends", "")) or None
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
