"""Limits on one request: the size of its headers, and its body's size, time and memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from werkzeug.datastructures import Headers

from companion.server.error_responses import BadRequest
from companion.server.transport.event_stream import Message, Receive

MAX_HEADER_BYTES = 16 * 1024  # with the request line
MAX_BODY_BYTES = 64 * 1024
MAX_UPLOAD_BYTES = 4 * 1024 * 1024  # from the host alone
MAX_HELD_BYTES = 16 * 1024 * 1024  # of all large bodies together
_SMALL_BYTES = 4096  # which holds any move, and is never turned away


def headers_too_large() -> BadRequest:
    return BadRequest(413, "too-large", high=MAX_HEADER_BYTES)


def check_header_size(scope: Message) -> None:
    """uvicorn's own limit is only for headers that arrive in pieces."""
    query = scope["query_string"]
    target = len(scope["raw_path"]) + (len(query) + 1 if query else 0)
    lines = sum(len(name) + len(value) + len(": \r\n") for name, value in scope["headers"])
    if len(f"{scope['method']}  HTTP/1.1\r\n\r\n") + target + lines > MAX_HEADER_BYTES:
        raise headers_too_large()


class BodyReader:
    """Reads bodies whole, and counts the memory that the large ones hold together."""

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
