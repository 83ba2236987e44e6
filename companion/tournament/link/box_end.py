"""A box's end of the link: it repeats each whole result until the hub says that it is stored."""

import json
import math
import re
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from companion.club.people import People
from companion.common.errors import Refusal, Unreadable
from companion.common.json_converter import override, read_json, to_json
from companion.common.text import excerpt
from companion.store.data_folder import DataFolder
from companion.store.database import random_id
from companion.table.tables import Tables
from companion.tournament.link.connection import (
    AT_A_TIME,
    PROTOCOL,
    REPEAT_SECONDS,
    BrokerConnection,
    Erased,
    HubNews,
    LinkAnswer,
    LinkRequest,
    Login,
    Seatings,
    Status,
    Stored,
    from_box,
    link_code,
    to_box,
    which_to_update,
)
from companion.tournament.messages import Results
from companion.tournament.standings import HubStandings
from companion.tournament.venue import Venue


@dataclass(frozen=True)
class LinkStatus:
    """How the link stands, for the host's page."""

    state: str  # waiting, no-hub, up, down, refused, update-hub or update-box
    host: str
    code: str


@dataclass(frozen=True)
class _Identity:
    """It is kept outside the database, so that restoring a backup leaves this the same box."""

    box: str


@dataclass(frozen=True)
class _Membership:
    """This box's place at a hub. It is kept outside the database, which a restore replaces."""

    box: str
    name: str
    password: str
    host: str
    http_port: Annotated[int, override(rename="http")]
    mqtt_port: Annotated[int | None, override(rename="mqtt")] = None  # once the hub has approved

    @property
    def login(self) -> Login | None:
        port = self.mqtt_port
        return Login(self.host, port, f"box-{self.box}", self.password) if port else None


class BoxEnd:
    def __init__(
        self,
        folder: DataFolder,
        venue: Venue,
        people: People,
        tables: Tables,
        clock: Callable[[], float],
    ) -> None:
        self.wake = threading.Event()
        self.standings: HubStandings | None = None  # in memory only, where no erased name stays
        self._folder = folder
        self._venue = venue
        self._people = people
        self._tables = tables
        self._clock = clock
        self._hub = folder.noted_as(_Membership, "hub")
        self._line: BrokerConnection | None = None
        self._hub_answers = True
        self._hub_protocol: int | None = None
        self._news = False
        self._erased = 0  # how many ids the hub's last list had
        self._sent_at = float("-inf")
        venue.listen(self._changed)

    def link(self, address: str, name: str) -> None:
        host, port = read_address(address)
        identity = self._folder.noted_as(_Identity, "identity") or _Identity(random_id())
        self._folder.note("identity", **to_json(identity))
        self._set_hub(_Membership(identity.box, name, secrets.token_hex(16), host, port))

    def leave(self) -> None:
        if self._hub and (invited := self._venue.invitation()) and invited.box == self._hub.box:
            self._venue.invite(None)
        self.standings = None
        self._set_hub(None)

    def status(self) -> LinkStatus | None:
        hub, line, protocol = self._hub, self._line, self._hub_protocol
        if not hub:
            return None
        if not hub.login:
            state = "waiting" if self._hub_answers else "no-hub"
        elif not (line and line.is_up):
            state = "refused" if line and line.refused else "down"
        elif protocol is not None and (older := which_to_update(hub=protocol, box=PROTOCOL)):
            state = f"update-{older}"
        else:
            state = "up"
        return LinkStatus(state, hub.host, link_code(hub.box, hub.password))

    def tend(self) -> float:
        """Returns the seconds until it should be called again, unless woken."""
        if self._hub and not self._hub.login:
            self._ask(self._hub)
        hub = self._hub
        box, login = (hub.box, hub.login) if hub else ("", None)
        if login != (self._line and self._line.login):
            self.close()
            self._line = (
                BrokerConnection(login, [to_box(box, "+")], self.wake.set) if login else None
            )
        if (line := self._line) and line.is_up:
            line.hand_over(partial(self._take, box))
            if self._news or self._clock() - self._sent_at >= REPEAT_SECONDS / 2:
                self._report(line, box)
        return REPEAT_SECONDS if hub else math.inf

    def close(self) -> None:
        if self._line:
            self._line.close()

    def _ask(self, hub: _Membership) -> None:
        answer = _ask_the_hub(hub, LinkRequest(hub.box, hub.name, len(self._tables), hub.password))
        self._hub_answers = answer is not None
        if answer and answer.approved and hub is self._hub:
            self._set_hub(replace(hub, mqtt_port=answer.port))

    def _take(self, box: str, topic: str, protocol: int, message: bytes) -> None:
        self._hub_protocol, what = protocol, topic.rpartition("/")[2]
        if what == "stored":
            self._venue.stored(read_json(Stored, message).revisions)
        elif what == "erased":
            self._people.erase_for_hub(erased := read_json(Erased, message).erased)
            self._erased = len(erased)
        elif what == "seatings" and protocol == PROTOCOL:
            given = read_json(Seatings, message).seatings
            self._venue.take([seating for seating in given if seating.box == box])
        elif what == "tournament" and protocol == PROTOCOL:
            self._take_news(box, read_json(HubNews, message))

    def _take_news(self, box: str, news: HubNews) -> None:
        self.standings = news.standings or self.standings
        invited, held = news.invitation, self._venue.invitation()
        if (invited or held) and all(one.box == box for one in (invited, held) if one):
            self._venue.invite(invited)
        if invited and news.walk_ins < self._venue.walk_ins_stored(invited.tournament):
            # The hub holds fewer than it has acknowledged, so it has gone back to a backup.
            played = self._venue.walk_ins_played(invited.tournament)
            self._venue.stored({heat.heat: 0 for heat in played})

    def _report(self, line: BrokerConnection, box: str) -> None:
        self._news, self._sent_at = False, self._clock()
        unsent = self._venue.unsent().of(lambda theirs: theirs == box)
        topic = from_box(box, "results")
        if self._hub_protocol != PROTOCOL:
            line.send(topic, Results([]))  # any hub answers this, and so shows its protocol
        if unsent.results:
            line.send(topic, Results(unsent.results[:AT_A_TIME]))
        if unsent.walk_ins:  # apart, since a tournament that is full refuses these
            line.send(topic, Results([], unsent.walk_ins[:AT_A_TIME]))
        free = len(self._venue.free_tables())
        digest = self.standings.digest if self.standings else ""
        status = Status(len(self._tables), free, len(unsent), self._erased, digest)
        line.send(from_box(box, "status"), status)

    def _set_hub(self, hub: _Membership | None) -> None:
        self._folder.note("hub", **(to_json(hub) or {}))
        self._hub, self._hub_answers, self._hub_protocol, self._erased = hub, True, None, 0
        self.wake.set()

    def _changed(self) -> None:
        self._news = True
        self.wake.set()


def read_address(typed: str) -> tuple[str, int]:
    """As it stands in a browser, with or without what comes before and after."""
    found = re.fullmatch(
        r"(?i)\s*(?:http://)?([a-z0-9][a-z0-9.-]{0,60})(?::([0-9]{1,5}))?(?:/\S*)?\s*", typed
    )
    if not found or ".." in found[1] or not 0 < int(found[2] or 80) < 65536:
        raise Unreadable("bad-hub-address", text=excerpt(typed))
    return found[1], int(found[2] or 80)


def _ask_the_hub(hub: _Membership, request: LinkRequest) -> LinkAnswer | None:
    """None if no hub answers there."""
    import http.client

    line = http.client.HTTPConnection(hub.host, hub.http_port, timeout=5)
    try:
        line.request("POST", "/api/v1/link/join", json.dumps(to_json(request)))
        answer = line.getresponse()
        return read_json(LinkAnswer, answer.read(1000)) if answer.status == 200 else None
    except (OSError, http.client.HTTPException, Refusal):
        return None
    finally:
        line.close()
