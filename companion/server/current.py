"""The request in hand: who sent it, and its fields, checked."""

import re
from collections.abc import Callable, Sequence
from dataclasses import MISSING, dataclass, make_dataclass
from functools import cache
from inspect import signature
from typing import TypeVar, cast

from flask import Response, current_app, g, request
from werkzeug.local import LocalProxy

from companion.access.authentication import Visitor, WrongKey
from companion.access.links import is_loopback
from companion.club.history import read_day
from companion.common.errors import Unreadable
from companion.common.json_converter import read_json
from companion.common.text import excerpt
from companion.server.application import Application
from companion.server.error_responses import BadRequest
from companion.server.guard import language_of
from companion.table.commands import Request
from companion.table.permissions import Source
from companion.table.snapshot import Snapshot

MAX_ID_LENGTH = 200

T = TypeVar("T")


app = cast(Application, LocalProxy(lambda: current_app.extensions["cuccu"]))


@dataclass(frozen=True)
class _Retry:
    id: str | None
    seen: int | None


def visitor() -> Visitor:
    return cast(Visitor, g.visitor)


def is_laptops_own_page() -> bool:
    """Whether the host is asking from a browser on the laptop itself. It grants nothing."""
    if not (visitor().is_host and app.appliance.site.virtual):
        return False
    asked_for = re.sub(r":\d+$", "", request.headers.get("Host", "")).strip("[]")
    return is_loopback(asked_for) or asked_for == request.remote_addr


def language() -> str:
    return language_of(request.headers)


def source() -> Source:
    sender = visitor()
    if sender.device:
        return Source("device", sender.device, sender.is_host)
    return Source("key", "host" if sender.is_host else "table", sender.is_host)


def own_device() -> str:
    if (device := visitor().device) is None:
        raise WrongKey("phones-only")
    return device


def body(kind: type[T]) -> T:
    """The request's JSON, as a dataclass."""
    try:
        return read_json(kind, request.get_data())
    except Unreadable as error:
        raise (BadRequest(400, error.code) if error.code == "not-json" else error) from None


def fields_for(view: Callable[..., object]) -> dict[str, object]:
    """A view's keyword-only parameters are the fields of its JSON body."""
    kind = _body_of(view)
    return dict(vars(body(kind))) if kind else {}


@cache
def _body_of(view: Callable[..., object]) -> type | None:
    wanted = [
        (one.name, one.annotation, MISSING if one.default is one.empty else one.default)
        for one in signature(view).parameters.values()
        if one.kind is one.KEYWORD_ONLY
    ]
    return make_dataclass("Body", wanted, kw_only=True) if wanted else None


def choice(name: str, choices: Sequence[str]) -> str:
    """Reads one of `choices` from the query string. The first is the default."""
    value = request.args.get(name, choices[0]).lower()
    if value not in choices:
        raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=", ".join(choices))
    return value


def number(name: str, default: int = 0) -> int:
    """Reads a whole number from the query string."""
    value = request.args.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,12}", value):
        raise Unreadable("needs-integer", rule=name, text=excerpt(value))
    return int(value)


def day_or_blank(typed: str) -> str:
    return typed and read_day(typed)


def since() -> str:
    return day_or_blank(request.args.get("since", ""))


def table_request() -> Request:
    sent = body(_Retry)
    if sent.id is not None and not 0 < len(sent.id) <= MAX_ID_LENGTH:
        raise Unreadable("bad-id", high=MAX_ID_LENGTH)
    return Request(source(), sent.id, sent.seen)


def state(snapshot: Snapshot) -> Response:
    return Response(snapshot.encoded, mimetype="application/json")
