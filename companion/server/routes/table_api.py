"""The promised API: a table's routes under /api/v1, and /healthz.

A table's stream is in `transport/stream_channels.py`, since it would hold a thread here.
"""

from flask import Blueprint, Response

from companion.common.errors import NotFound
from companion.game.notation.moves import read_move
from companion.server import current, request_fields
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
def start_game(table: int) -> Response:
    setup = request_fields.setup(current.fields(), current.optional("stake", int) or 0)
    return current.state(app.table(table).start(setup, current.table_request()))


@table_api.post("/api/v1/tables/<int:table>/moves")
@allow(Access.PLAY)
def make_move(table: int) -> Response:
    at = app.table(table)
    move = read_move(current.required("move", str), at.snapshot.rules)
    return current.state(at.play(move, current.table_request()))
