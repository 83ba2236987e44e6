"""The ASGI app that stands before Flask, so that no stalled or noisy phone can hold a thread.

It applies the limits, serves the event streams, and hands Flask only whole requests.
"""

import re
from functools import partial
from typing import Any

from a2wsgi import WSGIMiddleware
from werkzeug.datastructures import Headers

from companion.access.authentication import Visitor
from companion.common.errors import Refusal
from companion.server.app import create_app
from companion.server.application import Application
from companion.server.error_responses import json_error
from companion.server.guard import identify, language_of
from companion.server.transport.event_stream import Message, Receive, Send
from companion.server.transport.rate_limits import PHONE, PROGRAM, Sender, Senders
from companion.server.transport.request_limits import (
    MAX_BODY_BYTES,
    MAX_UPLOAD_BYTES,
    BodyReader,
    check_header_size,
)
from companion.server.transport.stream_channels import STREAMS, Channels

PAGE_THREADS = 16
_MOVE_THREADS = 32
_UPLOADS = "/ui/host/files/"
# What a game cannot go on without has threads of its own, which heavy pages cannot use up.
_NEEDED_TO_PLAY = re.compile(r"/healthz|/(api/v1|ui)/tables/[0-9]+(/moves|/games)?|/ui/box/.*")


class AsgiApp:
    def __init__(self, app: Application, deadline: float) -> None:
        self.channels = Channels(app)
        self._authenticator = app.authenticator
        self._bodies = BodyReader(deadline)
        self._senders = Senders(app.clock)
        flask: Any = create_app(app)
        self._move_threads: Any = WSGIMiddleware(flask, workers=_MOVE_THREADS)
        self._page_threads: Any = WSGIMiddleware(flask, workers=PAGE_THREADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = Headers([(k.decode("latin-1"), v.decode("latin-1")) for k, v in scope["headers"]])
        path = scope["path"]
        try:
            check_header_size(scope)
            visitor = identify(self._authenticator, headers)
            sender = await self._count_request(scope, visitor)
            if scope["method"] == "GET" and (stream := STREAMS.fullmatch(path)):
                with sender.streaming():
                    await self.channels.serve(stream, scope, headers, receive, send)
                return
            is_upload = visitor.is_host and path.startswith(_UPLOADS)
            limit = MAX_UPLOAD_BYTES if is_upload else MAX_BODY_BYTES
            async with self._bodies.whole(headers, receive, limit) as body:
                await self._pass_to_flask(scope, sender, body, send)
        except Refusal as refusal:
            await _refuse(refusal, language_of(headers), send)

    async def _count_request(self, scope: Message, visitor: Visitor) -> Sender:
        """A phone is known by its cookie, a program by its key, and a stranger by its address."""
        address = scope["client"] and scope["client"][0]
        if visitor.device or not visitor.roles:
            return await self._senders.count(visitor.device or address, PHONE)
        return await self._senders.count((address, visitor.roles), PROGRAM)

    async def _pass_to_flask(self, scope: Message, sender: Sender, body: bytes, send: Send) -> None:
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        if _NEEDED_TO_PLAY.fullmatch(scope["path"]):
            threads, turn = self._move_threads, sender.move_turns
        else:
            threads, turn = self._page_threads, sender.page_turns
        async with turn:
            await threads({**scope, "headers": headers}, partial(_whole_body, body), send)


async def _whole_body(body: bytes) -> Message:
    return {"type": "http.request", "body": body}


async def _refuse(refusal: Refusal, language: str, send: Send) -> None:
    response = json_error(refusal, language)
    # Any other body that is turned away is left to drain, since closing could lose this answer.
    if response.status_code == 408:
        response.headers["Connection"] = "close"
    headers = [(name.lower().encode(), value.encode()) for name, value in response.headers]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.get_data()})
