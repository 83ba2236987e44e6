"""The listening socket and uvicorn, tuned for a room of phones that sleep and vanish."""

import asyncio
import errno
import resource
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from companion.access.addresses import own_address
from companion.common.errors import Refusal
from companion.server.services import Services
from companion.server.transport.asgi_front import Front

REQUEST_SECONDS = 10.0  # for the headers to arrive, and again for the body
MAX_CONNECTIONS = 2000  # past which the one that has waited longest to ask is dropped
MAX_HEADER_BYTES = 16 * 1024
_SEND_BUFFER_BYTES = 32 * 1024
_VANISHED_AFTER_MS = 30_000
_GOODBYE_SECONDS = 0.4
_MOVES_FIRST_SECONDS = 0.3


def listen(bind: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in bind else socket.AF_INET
        listener = socket.create_server((bind, port), family=family, backlog=1024)
    except (OSError, ValueError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Refusal("port-busy", number=port) from None
        if code == errno.EACCES:
            raise Refusal("port-forbidden", number=port) from None
        raise Refusal("bad-address", text=bind) from None
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = (
        2 * MAX_CONNECTIONS if most == resource.RLIM_INFINITY else min(most, 2 * MAX_CONNECTIONS)
    )
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), most))
    # Accepted sockets inherit these. Without the first, every request waits 44 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_AFTER_MS)
    return listener


class Server(uvicorn.Server):
    def __init__(self, services: Services, deadline: float = REQUEST_SECONDS) -> None:
        self._front = Front(services, deadline)
        self._start_again = services.start_again
        config = uvicorn.Config(
            self._front,
            http=_impatient_protocol(deadline),
            loop="asyncio",
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            log_level="error",
            access_log=False,  # a path can hold a key
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        )
        super().__init__(config)

    def failing(self, listener: socket.socket) -> list[str]:
        """Unless a request gets through the event loop and Flask's threads, as a phone's would.

        Not Flask's while it loads: a slow box would be restarted before it had finished, for ever.
        """
        path = b"/ui/release" if self._front.has_flask else b"/healthz"
        host, port = listener.getsockname()[:2]
        with (
            suppress(OSError),
            socket.create_connection((own_address(host), port), REQUEST_SECONDS) as line,
        ):
            line.sendall(b"GET %b HTTP/1.1\r\nHost: box\r\nConnection: close\r\n\r\n" % path)
            if line.recv(12) == b"HTTP/1.1 200":
                return []
        return ["server"]

    async def main_loop(self) -> None:
        heartbeats = asyncio.create_task(self._front.channels.keep_alive())
        loop = asyncio.get_running_loop()
        loop.call_later(_MOVES_FIRST_SECONDS, loop.run_in_executor, None, self._front.load_flask)
        await super().main_loop()
        heartbeats.cancel()

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._start_again.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._front.channels.end()
        asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """On those that will not read, or have not finished asking."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _impatient_protocol(deadline: float) -> type[H11Protocol]:
    class Protocol(H11Protocol):
        """uvicorn would wait for ever for the rest of a request's headers."""

        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self.app_state = {"transport": transport}  # each request's scope gets a copy
            self._start_waiting()
            if len(self.connections) > MAX_CONNECTIONS:
                waiting = (
                    other
                    for other in self.connections
                    if isinstance(other, Protocol) and other._is_waiting
                )
                min(
                    waiting, key=lambda other: other._timer.when() if other._timer else 0
                ).transport.abort()

        @property
        def _is_waiting(self) -> bool:
            return not self.transport.is_closing() and (
                self.cycle is None or self.cycle.response_complete
            )

        def on_response_complete(self) -> None:
            super().on_response_complete()
            self._start_waiting()

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            if self._timer:
                self._timer.cancel()

        def _start_waiting(self) -> None:
            if self._timer:
                self._timer.cancel()
            self._timer = self.loop.call_later(deadline, self._give_up)

        def _give_up(self) -> None:
            if self._is_waiting:
                self.transport.abort()

    return Protocol
