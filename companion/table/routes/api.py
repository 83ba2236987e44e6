"""The promised API: a table's routes under /api/v1, and /healthz.

A table's stream is served before Flask is reached, since it would hold a thread here.
"""

from typing import Annotated, Any

from flask import Blueprint, Response

from companion.common.errors import NotFound, Unreadable
from companion.common.json_converter import INLINE, JsonObject
from companion.game.notation.moves import read_move
from companion.game.setup import Setup, Terms, check_stake, read_players
from companion.game.variants.loader import RequestedRules
from companion.server import current
from companion.server.current import app
from companion.server.guard import Access, allow
from companion.store.stored_games import stored_game
from companion.store.writer import NotSaved

table_api = Blueprint("table_api", __name__)


@table_api.get("/healthz")
@allow(Access.ANYONE)
def health() -> dict[str, bool]:
    if not app.writer.is_running:
        raise NotSaved("disk-busy")
    return {"ok": True}


@table_api.get("/api/v1/tables/<int:table>")
@allow(Access.WATCH)
def state(table: int) -> Response:
    return current.state(app.table(table).snapshot)


@table_api.get("/api/v1/tables/<int:table>/record")
@allow(Access.WATCH)
def record(table: int) -> Response:
    with app.writer.reading() as db:
        stored = stored_game(db, app.table(table).snapshot.game_id or "", labelled=True)
    if stored is None:
        raise NotFound("no-game")
    return Response(stored.record(), mimetype="text/plain")


@table_api.post("/api/v1/tables/<int:table>/games")
@allow(Access.PLAY)
def start_game(
    table: int,
    *,
    players: list[Any],
    stake: int = 0,
    rules: Annotated[RequestedRules, INLINE],
    terms: Annotated[JsonObject, INLINE],
) -> Response:
    if not all(isinstance(name, str) for name in players):
        raise Unreadable("needs-names")
    chosen, money = rules.chosen, Terms().changed(terms)
    names = read_players(players, chosen.variant)
    setup = Setup(names, check_stake(stake, money.unit), chosen, money)
    return current.state(app.table(table).start(setup, current.table_request()))


@table_api.post("/api/v1/tables/<int:table>/moves")
@allow(Access.PLAY)
def make_move(table: int, *, move: str) -> Response:
    at = app.table(table)
    return current.state(at.play(read_move(move, at.snapshot.rules), current.table_request()))
