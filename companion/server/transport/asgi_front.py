"""The ASGI front. It serves the API and the streams, and gives Flask only whole requests."""

import asyncio
import logging
import threading
from contextlib import nullcontext
from functools import partial
from typing import Any

from werkzeug.datastructures import Headers

from companion.access.authentication import Visitor
from companion.common.errors import Refusal
from companion.server.error_responses import BadRequest, body_of, status_of
from companion.server.guard import Access, check_access, identify, language_of
from companion.server.routes import table_api
from companion.server.services import Services
from companion.server.transport.event_stream import Message, Receive, Send
from companion.server.transport.rate_limits import PHONE, PROGRAM, Sender, Senders
from companion.server.transport.request_bodies import MAX_BODY_BYTES, MAX_UPLOAD_BYTES, Bodies
from companion.server.transport.stream_channels import STREAMS, Channels
from companion.table.tables import BOX_TABLE

_UPLOADS = "/ui/host/files/"
_FLASK_THREADS = 16
_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]

_log = logging.getLogger(__name__)


class Front:
    def __init__(self, services: Services, deadline: float) -> None:
        self.channels = Channels(services)
        self._services = services
        self._bodies = Bodies(deadline)
        self._senders = Senders(services.clock)
        self._flask: Any = None
        self._loading = threading.Lock()

    @property
    def has_flask(self) -> bool:
        return self._flask is not None

    def load_flask(self) -> None:
        """Apart from the start, so that a table takes moves while a slow Pi is still at this."""
        from a2wsgi import WSGIMiddleware

        from companion.server.app import create_app

        with self._loading:
            if self._flask is None:
                app: Any = create_app(self._services)
                self._flask = WSGIMiddleware(app, workers=_FLASK_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = Headers([(k.decode("latin-1"), v.decode("latin-1")) for k, v in scope["headers"]])
        method, path, table = scope["method"], scope["path"], None
        try:
            visitor = identify(self._services.authenticator, headers)
            sender = await self._count(scope, visitor)
            if method == "GET" and (stream := STREAMS.fullmatch(path)):
                with sender.streaming():
                    await self.channels.serve(stream, scope, headers, receive, send)
            elif found := table_api.find(method, path):
                route, number = found
                check_access(visitor, method, headers, route.access, number)
                table = self._services.tables.get(number)
                async with (
                    self._bodies.whole(headers, receive, MAX_BODY_BYTES) as body,
                    sender if route.waits else nullcontext(),
                ):
                    answer = await _answer(
                        route, table_api.Call(self._services, number, visitor, body)
                    )
                await _reply(send, 200, answer, route.kind)
            else:
                limit = MAX_BODY_BYTES
                if path.startswith(_UPLOADS):
                    check_access(visitor, method, headers, Access.HOST, BOX_TABLE)
                    limit = MAX_UPLOAD_BYTES
                async with self._bodies.whole(headers, receive, limit) as body, sender:
                    await self._pass_to_flask(scope, body, send)
        except Refusal as refusal:
            body = body_of(refusal, language_of(headers), table.snapshot if table else None)
            await _reply(send, status_of(refusal), body, table_api.JSON)

    async def _count(self, scope: Message, visitor: Visitor) -> Sender:
        """A phone is known by its cookie, a program by its key, and a stranger by its address."""
        address = scope["client"] and scope["client"][0]
        if visitor.device or not visitor.roles:
            return await self._senders.count(visitor.device or address, PHONE)
        return await self._senders.count((address, visitor.roles), PROGRAM)

    async def _pass_to_flask(self, scope: Message, body: bytes, send: Send) -> None:
        if self._flask is None:
            await asyncio.to_thread(self.load_flask)
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        await self._flask({**scope, "headers": headers}, partial(_whole, body), send)


async def _answer(route: table_api.Route, call: table_api.Call) -> bytes:
    try:
        return await route.answer(call)
    except Refusal:
        raise
    except Exception as error:
        _log.exception("Failed in %s", route.answer.__name__)
        raise BadRequest(500, "internal") from error


async def _whole(body: bytes) -> Message:
    return {"type": "http.request", "body": body}


async def _reply(send: Send, status: int, body: bytes, kind: str) -> None:
    headers = [(b"content-type", kind.encode()), (b"content-length", b"%d" % len(body)), *_HEADERS]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    # Any other body that is turned away is left to drain, since closing could lose this answer.
    if status == 408:
        headers.append((b"connection", b"close"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
