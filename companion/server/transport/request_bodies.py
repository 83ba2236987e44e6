"""Reading a request's body, within limits of size, time and memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from werkzeug.datastructures import Headers

from companion.server.error_responses import BadRequest
from companion.server.transport.event_stream import Receive

MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 4 * 1024 * 1024  # from the host alone
MAX_HELD_BYTES = 16 * 1024 * 1024  # of all large bodies together
_SMALL_BYTES = 4096  # which holds any move, and is never turned away


class Bodies:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._held = 0

    @asynccontextmanager
    async def whole(self, headers: Headers, receive: Receive, limit: int) -> AsyncIterator[bytes]:
        size = limit if "Transfer-Encoding" in headers else int(headers.get("Content-Length", "0"))
        if size > limit:
            raise BadRequest(413, "too-large", high=limit)
        reserved = size if size > _SMALL_BYTES else 0
        if reserved and self._held + reserved > MAX_HELD_BYTES:
            raise BadRequest(429, "too-fast")
        self._held += reserved
        try:
            yield await self._read(receive, limit) if size else b""
        finally:
            self._held -= reserved

    async def _read(self, receive: Receive, limit: int) -> bytes:
        body = bytearray()
        with suppress(TimeoutError):
            async with asyncio.timeout(self._deadline):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    if len(body) > limit:
                        raise BadRequest(413, "too-large", high=limit)
                    if not message.get("more_body"):
                        return bytes(body)
        raise BadRequest(408, "too-slow")  # or the sender has gone, and is told nothing
