"""One connection to the broker. It mends itself, and hands what arrives to its owner's thread."""

import json
import logging
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from companion.common.errors import Refusal
from companion.common.json_fields import Fields

REPEAT_SECONDS = 2.0
AT_A_TIME = 100  # documents in one message
MAX_MESSAGE_BYTES = 500_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Login:
    host: str
    port: int
    username: str
    password: str


def from_box(box: str, what: str) -> str:
    return f"cuccu/boxes/{box}/{what}"


def to_box(box: str, what: str) -> str:
    return f"cuccu/hub/{box}/{what}"


class BrokerConnection:
    def __init__(self, login: Login, topics: list[str], wake: Callable[[], None]) -> None:
        from paho.mqtt.client import Client
        from paho.mqtt.enums import CallbackAPIVersion

        self.login = login
        self.refused = False  # the broker does not know us
        self.connections = 0
        self._inbox: deque[tuple[str, bytes]] = deque(maxlen=500)
        self._client = client = Client(CallbackAPIVersion.VERSION2)

        def connected(_: Any, __: Any, ___: Any, reason: Any, ____: Any) -> None:
            self.refused = reason.is_failure
            if not self.refused:
                client.subscribe([(topic, 0) for topic in topics])
                self.connections += 1
            wake()

        def received(_: Any, __: Any, message: Any) -> None:
            if len(message.payload) <= MAX_MESSAGE_BYTES:
                self._inbox.append((message.topic, message.payload))
                wake()

        client.on_connect, client.on_message = connected, received
        client.username_pw_set(login.username, login.password)
        client.reconnect_delay_set(1, 4)
        client.connect_async(login.host, login.port, keepalive=15)
        client.loop_start()

    @property
    def is_up(self) -> bool:
        return self._client.is_connected()

    def send(self, topic: str, message: object, *, retain: bool = False) -> None:
        if self.is_up:
            self._client.publish(topic, json.dumps(message), retain=retain)

    def hand_over(self, take: Callable[[str, Fields], None]) -> None:
        """What cannot be read, or cannot be saved now, is dropped. Its sender will repeat it."""
        for topic, payload in self._arrived():
            try:
                take(topic, Fields.read(payload))
            except Refusal as refusal:
                _log.warning("A message on %r was not taken: %s", topic, refusal.code)

    def close(self) -> None:
        # Its thread ends by itself. Waiting could take as long as a connection's timeout.
        self._client.disconnect()

    def _arrived(self) -> Iterator[tuple[str, bytes]]:
        for _ in range(len(self._inbox)):
            yield self._inbox.popleft()
