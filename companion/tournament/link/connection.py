"""What both ends of the link share: its topics and messages, and a connection to the broker."""

import hashlib
import json
import logging
import re
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from companion.common.errors import Refusal, Unreadable
from companion.common.json_converter import between, read_json, to_json
from companion.game.setup import Name
from companion.table.tables import MAX_TABLES
from companion.tournament.messages import HERE, Count, Id, Invitation, Seating
from companion.tournament.standings import HubStandings

# Two boxes with one number understand each other's messages, and play the same games. So it rises
# when a message changes its meaning, and with every new variant or revision of one.
PROTOCOL = 1

REPEAT_SECONDS = 2.0
AT_A_TIME = 100  # documents in one message
MAX_MESSAGE_BYTES = 500_000

TableCount = Annotated[int, between(1, MAX_TABLES)]
_log = logging.getLogger(__name__)


def which_to_update(*, hub: int, box: int) -> Literal["hub", "box"] | None:
    """Given their protocols. Until they agree, results and erasures pass, but no heat goes out."""
    return None if hub == box else "hub" if hub < box else "box"


@dataclass(frozen=True)
class LinkRequest:
    """A box asks a hub, over HTTP, to be let onto its broker."""

    box: Id
    name: Name
    tables: TableCount
    password: str

    def __post_init__(self) -> None:
        if self.box == HERE or not re.fullmatch(r"[0-9a-f]{24,64}", self.password):
            raise Unreadable("bad-document", rule="password")


@dataclass(frozen=True)
class LinkAnswer:
    approved: bool
    port: Annotated[int, between(1, 65535)]


def link_code(box: str, password: str) -> str:
    """What both hosts are shown, so that the right box is let in."""
    return hashlib.sha256(f"{box}/{password}".encode()).hexdigest()[:6].upper()


@dataclass(frozen=True)
class Status:
    """A box repeats this, and the hub answers with whatever the box lacks."""

    tables: TableCount
    free: Annotated[int, between(0, MAX_TABLES)]
    unsent: Count
    erased: int = 0  # how many ids the hub's last list had
    standings: str = ""  # the digest of those that it has


@dataclass(frozen=True)
class Seatings:
    seatings: list[Seating]


@dataclass(frozen=True)
class Stored:
    revisions: Mapping[str, Annotated[int, between(1, 2**52)]]  # by heat


@dataclass(frozen=True)
class Erased:
    erased: tuple[Id, ...]


@dataclass(frozen=True)
class HubNews:
    """Of the tournament as a whole."""

    invitation: Invitation | None
    walk_ins: Count  # how many of this box's the hub holds
    standings: HubStandings | None  # None if the box has them already


@dataclass(frozen=True)
class _AnyMessage:
    protocol: int = 0  # up to 0.3.0, releases sent none


def from_box(box: str, what: str) -> str:
    return f"cuccu/boxes/{box}/{what}"


def to_box(box: str, what: str) -> str:
    return f"cuccu/hub/{box}/{what}"


@dataclass(frozen=True)
class Login:
    host: str
    port: int
    username: str
    password: str


class BrokerConnection:
    """It reconnects by itself, and hands what arrives to its owner's thread."""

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

    def send(self, topic: str, message: object) -> None:
        """To the other end of the link."""
        self.publish(topic, {"protocol": PROTOCOL, **to_json(message)})

    def publish(self, topic: str, message: object, *, retain: bool = False) -> None:
        if self.is_up:
            self._client.publish(topic, json.dumps(message), retain=retain)

    def hand_over(self, take: Callable[[str, int, bytes], None]) -> None:
        """Gives `take` each message's topic, its sender's protocol, and the message.

        What cannot be read, or cannot be saved now, is dropped. Its sender will repeat it.
        """
        for _ in range(len(self._inbox)):
            topic, message = self._inbox.popleft()
            try:
                take(topic, read_json(_AnyMessage, message).protocol, message)
            except Refusal as refusal:
                _log.warning("A message on %r was not taken: %s", topic, refusal.code)

    def close(self) -> None:
        # Its thread ends by itself. Waiting could take as long as a connection's timeout.
        self._client.disconnect()
