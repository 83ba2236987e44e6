"""Server-sent events. Each phone is sent the latest value only, and has no queue.

Events are written straight to the sockets, which `connection_limits.py` puts in the scope.
Through ASGI's `send`, waking a task for each phone would take most of a move's time.
"""

import asyncio
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from companion.common.errors import Refusal
from companion.server.error_responses import BadRequest

MAX_STREAMS = 700
HEARTBEAT_SECONDS = 5.0
_CATCH_UP_SECONDS = 0.1

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store")]
# A comment keeps programs' parsers quiet; a page can only see an event.
_HEARTBEATS = {False: b": alive\n\n", True: b"event: alive\ndata:\n\n"}


@dataclass(eq=False, slots=True)
class Reader:
    transport: asyncio.Transport
    chunked: bool  # HTTP/1.0 is not
    is_page: bool
    check_key: Callable[[], object]
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    sent: bytes | None = None


class Broadcast:
    """One changing value, and everyone who is listening to it."""

    def __init__(self, latest: Callable[[], bytes]) -> None:
        self._latest = latest
        self._readers: dict[Reader, None] = {}
        self._value = b""
        self._loop: asyncio.AbstractEventLoop | None = None
        self._catching_up: asyncio.TimerHandle | None = None

    def changed(self) -> None:
        """Has the latest value sent. Any thread may call this, and it waits for nobody."""
        self._on_the_loop(self._send)

    def check_keys(self) -> None:
        """Has the streams of those who have lost their role ended. Any thread may call this."""
        self._on_the_loop(self._end_the_unwelcome)

    def end(self) -> None:
        for reader in list(self._readers):
            self._end(reader)

    async def serve(self, reader: Reader, receive: Receive, send: Send) -> None:
        if len(self._readers) >= MAX_STREAMS:
            raise BadRequest(429, "too-many-streams", high=MAX_STREAMS)
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            self._loop.call_later(HEARTBEAT_SECONDS, self._beat)
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        gone = asyncio.ensure_future(_until_disconnected(receive))
        gone.add_done_callback(lambda _: reader.ended.set())
        self._readers[reader] = None
        try:
            self._check_key(reader)  # it may have been withdrawn since the request was admitted
            self._send()
            await reader.ended.wait()
        finally:
            self._readers.pop(reader, None)
            gone.cancel()
        await send({"type": "http.response.body", "body": b""})

    def _on_the_loop(self, callback: Callable[[], None]) -> None:
        if self._loop and self._readers:
            with suppress(RuntimeError):  # the loop has just closed
                self._loop.call_soon_threadsafe(callback)

    def _send(self) -> None:
        if not self._readers:
            return
        if (latest := self._latest()) != self._value:
            self._value = latest
        value, event = self._value, b"data: %b\n\n" % self._value
        chunk = _chunk(event)
        for reader in self._readers:
            if reader.sent is value:
                continue
            if _has_room(reader):
                reader.transport.write(chunk if reader.chunked else event)
                reader.sent = value
            elif self._catching_up is None and self._loop:
                self._catching_up = self._loop.call_later(_CATCH_UP_SECONDS, self._catch_up)

    def _beat(self) -> None:
        """Tells the readers that are up to date that the stream is still alive."""
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._beat)
        self._send()
        for reader in self._readers:
            if reader.sent is self._value and _has_room(reader):
                beat = _HEARTBEATS[reader.is_page]
                reader.transport.write(_chunk(beat) if reader.chunked else beat)

    def _catch_up(self) -> None:
        self._catching_up = None
        self._send()

    def _end_the_unwelcome(self) -> None:
        for reader in list(self._readers):
            self._check_key(reader)

    def _check_key(self, reader: Reader) -> None:
        try:
            reader.check_key()
        except Refusal:
            self._end(reader)

    def _end(self, reader: Reader) -> None:
        del self._readers[reader]
        reader.ended.set()


def _has_room(reader: Reader) -> bool:
    return not (reader.transport.get_write_buffer_size() or reader.transport.is_closing())


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
