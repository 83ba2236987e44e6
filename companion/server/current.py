"""The request in hand: who sent it, and its fields, checked."""

import re
from collections.abc import Sequence
from typing import TypeVar, cast

from flask import Response, current_app, g, request

from companion.access.door import Visitor
from companion.common.errors import Unreadable
from companion.common.json_fields import Fields
from companion.common.text import excerpt
from companion.game.setup import read_name
from companion.server import asked
from companion.server.guard import language_of
from companion.server.services import Services
from companion.table.changes import Request
from companion.table.snapshot import Snapshot
from companion.table.speakers import Source

T = TypeVar("T")


def services() -> Services:
    return cast(Services, current_app.extensions["cuccu"])


def visitor() -> Visitor:
    return cast(Visitor, g.visitor)


def language() -> str:
    return language_of(request.headers)


def source() -> Source:
    return asked.source(visitor())


def fields() -> Fields:
    if "fields" not in g:
        g.fields = asked.fields(request.get_data())
    return cast(Fields, g.fields)


def optional(name: str, kind: type[T]) -> T | None:
    return fields().optional(name, kind)


def required(name: str, kind: type[T]) -> T:
    return fields().required(name, kind)


def choice(name: str, choices: Sequence[str]) -> str:
    """From the query. The first is the default."""
    value = request.args.get(name, choices[0]).lower()
    if value not in choices:
        raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=", ".join(choices))
    return value


def number(name: str, default: int = 0) -> int:
    """From the query."""
    value = request.args.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,12}", value):
        raise Unreadable("needs-integer", rule=name, text=excerpt(value))
    return int(value)


def table_request() -> Request:
    return asked.request(fields(), visitor())


def name(seat: int = 1) -> str:
    return read_name(required("name", str), seat)


def state(snapshot: Snapshot) -> Response:
    return Response(snapshot.encoded, mimetype="application/json")
