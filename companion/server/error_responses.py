"""A refusal as an HTTP answer."""

import json
from typing import Any

from companion.access.authentication import NoKey, WrongKey
from companion.common.errors import Refusal
from companion.documents.worker_process import Busy
from companion.server.services import NotFound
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


def body_of(refusal: Refusal, language: str, table: Snapshot | None) -> bytes:
    """`reason` is the message without the list of moves, which a page shows as buttons."""
    words = Wording.of(language, table.game if table else None)
    said = {"message": words.refusal_with_moves(refusal), "reason": words.refusal(refusal)}
    more = {"state": table.state} if table and isinstance(refusal, Conflict) else {}
    return json.dumps({"error": refusal.code, **said, **more}).encode()
