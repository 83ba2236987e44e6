"""A table's routes under /api/v1, and /healthz. Its stream is in `streams.py`.

They run on the event loop, and not in Flask: handing each move to a thread and back took longer
than saving it, and this way no page, however heavy, can keep a move from a thread.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass

from companion.access.authentication import Visitor
from companion.game.notation.moves import read_move
from companion.server import request_fields
from companion.server.error_responses import BadRequest
from companion.server.guard import Access
from companion.server.services import NotFound, Services
from companion.store.stored_games import stored_game
from companion.store.writer import Job, NotSaved
from companion.table.snapshot import Snapshot

JSON, TEXT = "application/json", "text/plain; charset=utf-8"


@dataclass(frozen=True, slots=True)
class Call:
    services: Services
    table: int
    visitor: Visitor
    body: bytes


@dataclass(frozen=True)
class Route:
    method: str
    access: Access
    answer: Callable[[Call], Awaitable[bytes]]
    kind: str = JSON
    waits: bool = True  # for the disk, and so must take its turn among its sender's requests


async def _health(call: Call) -> bytes:
    if not call.services.writer.is_running:
        raise NotSaved("disk-busy")
    return b'{"ok": true}'


async def _state(call: Call) -> bytes:
    return call.services.table(call.table).snapshot.encoded


async def _record(call: Call) -> bytes:
    def read() -> bytes:
        with call.services.writer.reading() as db:
            stored = stored_game(db, call.services.table(call.table).snapshot.game_id or "")
        if stored is None:
            raise NotFound("no-game")
        return stored.record().encode()

    return await asyncio.to_thread(read)


async def _start_game(call: Call) -> bytes:
    given = request_fields.fields(call.body)
    setup = request_fields.setup(given, given.optional("stake", int) or 0)
    request = request_fields.request(given, call.visitor)
    return await _saved(call, call.services.table(call.table).starting(setup, request))


async def _make_move(call: Call) -> bytes:
    given, loop = request_fields.fields(call.body), asyncio.get_running_loop()
    table = call.services.table(call.table)
    move = read_move(given.required("move", str), table.snapshot.rules)
    request = request_fields.request(given, call.visitor)

    def encode(after: Snapshot) -> None:
        loop.call_soon_threadsafe(getattr, after, "encoded")

    return await _saved(call, table.playing(move, request, encode))


async def _saved(call: Call, job: Job[Snapshot]) -> bytes:
    writer, future = call.services.writer, Future[Snapshot]()
    giving_up = asyncio.get_running_loop().call_later(writer.patience, future.cancel)
    saved = asyncio.wrap_future(future)
    try:
        writer.submit(job, future)  # last, since the writer cannot begin until this thread rests
        return (await saved).encoded
    except asyncio.CancelledError:
        if future.cancelled():
            raise NotSaved("disk-busy") from None
        raise
    finally:
        giving_up.cancel()


ROUTES = {
    "/healthz": Route("GET", Access.ANYONE, _health, waits=False),
    "/api/v1/tables/{table}": Route("GET", Access.WATCH, _state, waits=False),
    "/api/v1/tables/{table}/record": Route("GET", Access.WATCH, _record, TEXT),
    "/api/v1/tables/{table}/games": Route("POST", Access.PLAY, _start_game),
    "/api/v1/tables/{table}/moves": Route("POST", Access.PLAY, _make_move),
}
_TABLE = re.compile(r"(?<=^/api/v1/tables/)[0-9]{1,6}\b")


def find(method: str, path: str) -> tuple[Route, int] | None:
    """With the table's number, if the path has one."""
    number = _TABLE.search(path)
    route = ROUTES.get(_TABLE.sub("{table}", path)) if number or "{" not in path else None
    if route and route.method != {"HEAD": "GET"}.get(method, method):
        raise BadRequest(405, "wrong-method")
    return (route, int(number[0]) if number else 0) if route else None
