"""Limits on connections that have not finished asking, which ASGI never gets to see.

uvicorn has no setting for these, so this extends its HTTP protocol. That is not a public class,
and is why pyproject.toml pins uvicorn's version.
"""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.server.error_responses import json_error
from companion.server.transport.request_limits import MAX_HEADER_BYTES, headers_too_large
from companion.words.wording import LANGUAGES

MAX_CONNECTIONS = 2000  # past which the one that has waited longest to ask is dropped


class LimitedProtocol(H11Protocol):
    """Drops a connection whose request's headers have not arrived within `header_seconds`."""

    def __init__(self, header_seconds: float, **uvicorn_arguments: Any) -> None:
        super().__init__(**uvicorn_arguments)
        self._header_seconds = header_seconds
        self._timer = self.loop.call_later(header_seconds, self._give_up)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.app_state = {"transport": transport}  # for the streams; each scope gets a copy
        if len(self.connections) > MAX_CONNECTIONS:
            ours = (other for other in self.connections if isinstance(other, LimitedProtocol))
            waiting = (other for other in ours if other._is_waiting)
            min(waiting, key=lambda other: other._timer.when()).transport.abort()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._timer.cancel()
        self._timer = self.loop.call_later(self._header_seconds, self._give_up)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._timer.cancel()

    def send_400_response(self, msg: str) -> None:
        """Names the limit, if the trouble is headers that go on past it."""
        if not self._is_waiting or len(self.conn.trailing_data[0]) <= MAX_HEADER_BYTES:
            super().send_400_response(msg)
            return
        response = json_error(headers_too_large(), LANGUAGES[0])
        head = f"HTTP/1.1 {response.status}\r\nConnection: close\r\n{response.headers}"
        self.transport.write(head.encode() + response.get_data())
        self.transport.close()

    @property
    def _is_waiting(self) -> bool:
        is_answering = self.cycle is not None and not self.cycle.response_complete
        return not (is_answering or self.transport.is_closing())

    def _give_up(self) -> None:
        if self._is_waiting:
            self.transport.abort()
