"""The listening socket and uvicorn, tuned for a room of phones that sleep and vanish."""

import asyncio
import errno
import resource
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn

from companion.access.addresses import own_address
from companion.common.errors import Refusal
from companion.server.application import Application
from companion.server.transport.asgi_app import AsgiApp
from companion.server.transport.connection_limits import MAX_CONNECTIONS, LimitedProtocol
from companion.server.transport.request_limits import MAX_HEADER_BYTES

REQUEST_SECONDS = 10.0  # for the headers to arrive, and again for the body
_SEND_BUFFER_BYTES = 32 * 1024
_VANISHED_AFTER_MS = 30_000
_GOODBYE_SECONDS = 0.4


def listen(bind: str, port: int) -> socket.socket:
    """Opens the listening socket, and lets the process hold enough connections."""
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
    """uvicorn, made to stop at once among open streams, and when the daemon must start again.

    `on_tick` and `shutdown` are not public, and are a reason for the pin in pyproject.toml.
    """

    def __init__(self, app: Application, deadline: float = REQUEST_SECONDS) -> None:
        self._asgi = AsgiApp(app, deadline)
        self._start_again = app.start_again
        protocol: Any = partial(LimitedProtocol, deadline)
        config = uvicorn.Config(
            self._asgi,
            http=protocol,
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
        """For the watchdog: empty if a move's threads and a page's both answer a request."""
        host, port = listener.getsockname()[:2]
        answers = (_answers(own_address(host), port, path) for path in ("/healthz", "/ui/release"))
        return [] if all(answers) else ["server"]

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._start_again.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._asgi.channels.end()
        asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        """Drops the clients that will not read, or have not finished asking."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _answers(host: str, port: int, path: str) -> bool:
    with suppress(OSError), socket.create_connection((host, port), REQUEST_SECONDS) as line:
        line.sendall(f"GET {path} HTTP/1.1\r\nHost: box\r\nConnection: close\r\n\r\n".encode())
        return line.recv(12) == b"HTTP/1.1 200"
    return False
