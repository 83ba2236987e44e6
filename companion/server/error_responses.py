"""A refusal as an HTTP answer."""

import json
from typing import Any

from flask import Response

from companion.access.authentication import NoKey, WrongKey
from companion.common.errors import NotFound, Refusal
from companion.documents.worker_process import Busy
from companion.store.writer import NotSaved
from companion.table.commands import Conflict
from companion.table.permissions import NotYours
from companion.table.snapshot import Snapshot
from companion.words.wording import Wording


class BadRequest(Refusal):
    """Refused by the server itself, before any table saw it."""

    def __init__(self, status: int, code: str, **details: Any) -> None:
        super().__init__(code, **details)
        self.status = status


_STATUSES = {
    NoKey: 401,
    WrongKey: 403,
    NotYours: 403,
    NotFound: 404,
    Conflict: 409,
    NotSaved: 503,
    Busy: 429,
}


def status_of(refusal: Refusal) -> int:
    return refusal.status if isinstance(refusal, BadRequest) else _STATUSES.get(type(refusal), 422)


def json_error(refusal: Refusal, language: str, table: Snapshot | None = None) -> Response:
    """The API's error. `reason` is its message without the moves, which a page shows as buttons."""
    words = Wording.of(language, table.game if table else None)
    said = {"message": words.refusal_with_moves(refusal), "reason": words.refusal(refusal)}
    more = {"state": table.state} if table and isinstance(refusal, Conflict) else {}
    body = json.dumps({"error": refusal.code, **said, **more})
    return error_response(refusal, body, "application/json")


def error_response(refusal: Refusal, body: str, kind: str) -> Response:
    status = status_of(refusal)
    response = Response(body, status, {"Cache-Control": "no-store"}, kind)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
