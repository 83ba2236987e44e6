"""/ui/club: past nights, the leaderboard and the people."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

from flask import Blueprint, Response, request

from companion.club import history_json
from companion.club.settling_up import accounts
from companion.common.json_fields import JsonObject
from companion.common.text import fold
from companion.server import current
from companion.server.downloads import download, download_made_by_worker
from companion.server.guard import Access, allow
from companion.server.services import NotFound
from companion.store import statistics
from companion.store.stored_games import stored_game

_NIGHTS_AT_A_TIME = 20
_MOST_PEOPLE = 200
_ENDINGS = {"csv": "csv", "json": "json", "records": "cuccu"}
# One at a time, on a thread that gives way to a move: on Linux, niceness is a thread's own.
_LONG_READS = ThreadPoolExecutor(1, "long-read", os.nice, (19 if sys.platform == "linux" else 0,))

season = Blueprint("season", __name__, url_prefix="/ui/club")


@season.get("/nights")
@allow(Access.MEMBER)
def nights() -> JsonObject:
    with current.services().writer.reading() as db:
        found = statistics.nights(
            db, current.number("before") or sys.maxsize, _NIGHTS_AT_A_TIME + 1
        )
    shown = list(map(history_json.night_to_json, found[:_NIGHTS_AT_A_TIME]))
    return {"nights": shown, "more": len(found) > _NIGHTS_AT_A_TIME}


@season.get("/night")
@allow(Access.MEMBER)
def night() -> JsonObject:
    number = current.number("number")
    with current.services().writer.reading() as db:
        found, games = statistics.nights(db, number + 1, 1), statistics.games_of(db, number)
    if not found or found[0].number != number:
        raise NotFound("not-found")
    return history_json.night_to_json(found[0]) | {
        "games": list(map(history_json.past_game_to_json, games)),
        "accounts": list(map(history_json.account_to_json, accounts(games))),
    }


@season.get("/games/<game>")
@allow(Access.MEMBER)
def counters_through(game: str) -> JsonObject:
    with current.services().writer.reading() as db:
        seats, held = statistics.seats_of(db, game), statistics.counters_by_hand(db, game)
    return {
        "seats": [
            history_json.past_seat_to_json(seat)
            | {"counters": [after.get(seat.entrant) for after in held]}
            for seat in seats
        ]
    }


@season.get("/games/<game>/record")
@allow(Access.MEMBER)
def record(game: str) -> Response:
    with current.services().writer.reading() as db:
        stored = stored_game(db, game)
    if stored is None:
        raise NotFound("not-found")
    return download(stored.record(), "game.cuccu")


@season.get("/leaderboard")
@allow(Access.MEMBER)
def leaderboard() -> JsonObject:
    writer, since = current.services().writer, request.args.get("since", "")

    def read() -> list[statistics.Tally]:
        with writer.reading() as db:
            return statistics.leaderboard(db, since, _MOST_PEOPLE)

    return {"players": list(map(history_json.tally_to_json, _LONG_READS.submit(read).result()))}


@season.get("/export")
@allow(Access.MEMBER)
def export() -> Response:
    form = current.choice("format", list(_ENDINGS))
    database = current.services().appliance.site.folder.database
    name = f"cuccu-history.{_ENDINGS[form]}"
    return download_made_by_worker(name, "companion.documents.exports:export_to", database, form)


@season.get("/people")
@allow(Access.MEMBER)
def people() -> JsonObject:
    with current.services().writer.reading() as db:
        found = statistics.people(db, fold(request.args.get("name", "")), _MOST_PEOPLE)
    return {"people": list(map(history_json.person_to_json, found))}


@season.get("/people/<player>")
@allow(Access.MEMBER)
def person(player: str) -> JsonObject:
    with current.services().writer.reading() as db:
        found = statistics.career_of(db, player)
    if found is None:
        raise NotFound("no-such-player")
    return history_json.career_to_json(found)


@season.post("/people/<player>/name")
def rename(player: str) -> JsonObject:
    current.services().club().people.rename(player, current.name())
    return {}


@season.post("/people/<player>/merge")
def merge(player: str) -> JsonObject:
    current.services().club().people.merge(player, into=current.required("into", str))
    return {}


@season.post("/people/<player>/erase")
def erase(player: str) -> JsonObject:
    services = current.services()
    services.club().people.erase(player)
    return {}
