"""The hub's end of the link: letting boxes in, sending seatings, and storing results."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from companion.common.errors import Illegal, Unreadable
from companion.common.json_fields import Fields
from companion.game.setup import read_name
from companion.store.data_folder import DataFolder
from companion.store.database import random_id
from companion.table.tables import MAX_TABLES
from companion.tournament.formats import messages, walk_ins
from companion.tournament.formats.hub_news import (
    HubNews,
    HubStandings,
    hub_standings,
    write_hub_news,
)
from companion.tournament.formats.stored import listed_variants
from companion.tournament.formats.views import standing_to_json
from companion.tournament.local_link import LocalLink
from companion.tournament.mqtt import broker
from companion.tournament.mqtt.connection import (
    AT_A_TIME,
    REPEAT_SECONDS,
    BrokerConnection,
    Login,
    from_box,
    to_box,
)
from companion.tournament.mqtt.joining import join_code
from companion.tournament.mqtt.queue_balancing import to_free_tables
from companion.tournament.mqtt.status import SILENT_SECONDS, Heard, HubStatus
from companion.tournament.state import HERE, OtherVenue, Tournament

_MOST_ASKING = 50
_DISPLAYED = 1000
_DISPLAY_FORMAT = 1


@dataclass
class _Asking:
    box: str
    password: str
    venue: OtherVenue
    at: float
    approved: bool = False


class HubClient:
    def __init__(
        self, folder: DataFolder, local_link: LocalLink, clock: Callable[[], float]
    ) -> None:
        self.wake = threading.Event()
        self._folder = folder
        self._hub = local_link.hub
        self._own_tables = local_link.venue
        self._clock = clock
        self._line: BrokerConnection | None = None
        self._asking: dict[str, _Asking] = {}
        self._heard: dict[str, tuple[float, int]] = {}  # when, and how many results it still has
        self._free: dict[str, int] = {}  # tables, at each box that has no result on its way
        self._displayed: tuple[int, Tournament | None] = (0, None)
        self._for_halls: tuple[Tournament, HubStandings] | None = None
        self._commands: dict[str, threading.Event] = {}
        local_link.hub.listen(self.wake.set)

    def ask(self, fields: Fields) -> tuple[bool, int]:
        """From a box, which repeats it. Returns whether it is approved, and the broker's port."""
        line = self._connected()
        box, password = messages.read_id(fields, "box"), fields.required("password", str)
        if box == HERE or not re.fullmatch(r"[0-9a-f]{24,64}", password):
            raise Unreadable("bad-document", rule="password")
        venue = OtherVenue(
            read_name(fields.required("name", str), 1),
            fields.number("tables", 1, MAX_TABLES),
            True,
            listed_variants(fields),
        )
        asking, code = self._still_asking(), join_code(box, password)
        known = asking.get(code)
        approved = known is not None and known.approved and known.password == password
        if known and known.password == password:
            known.at = self._clock()
        elif not known and len(asking) < _MOST_ASKING:
            self._asking = asking | {code: _Asking(box, password, venue, self._clock())}
        return approved, line.login.port

    def approve(self, code: str) -> None:
        asking = self._still_asking().get(code)
        if asking is None:
            raise Illegal("not-asking")
        self._command(broker.admit_box(asking.box, asking.password))
        self._hub.set_venue(asking.box, asking.venue)
        asking.approved = True

    def dismiss(self, box: str) -> None:
        self._command(broker.dismiss_box(box))

    def status(self) -> HubStatus:
        now, line, heard = self._clock(), self._line, list(self._heard.items())
        password = self._folder.noted("broker").get("display", "")
        return HubStatus(
            broker_is_up=line.is_up if line else None,
            display_login=(line.login.port, password) if line else None,
            asking={c: a.venue.name for c, a in self._still_asking().items() if not a.approved},
            heard={box: Heard(int(now - at), unsent) for box, (at, unsent) in heard},
        )

    def tend(self) -> float:
        """Returns the seconds until it should be called again, unless woken."""
        known = self._folder.noted("broker")
        login = Login(known["host"], known["port"], "hub", known["password"]) if known else None
        if login != (self._line and self._line.login):
            self.close()
            topics = [from_box("+", "+"), f"{broker.CONTROL}/response"]
            self._line = BrokerConnection(login, topics, self.wake.set) if login else None
        if line := self._line:
            line.hand_over(lambda topic, fields: self._take(line, topic, fields))
            self._display(line, known["display"])
        return REPEAT_SECONDS

    def close(self) -> None:
        if self._line:
            self._line.close()

    def _take(self, line: BrokerConnection, topic: str, fields: Fields) -> None:
        if topic.startswith(broker.CONTROL):
            broker.keep_rights(self._folder)
            for answer in fields.list_of("responses", dict):
                done = self._commands.get(answer.get("correlationData", ""))
                if done and answer.get("error") in (None, "Client not found"):
                    done.set()
            return
        *_, box, what = topic.split("/")
        self._free.pop(box, None)
        if what == "results":
            self._take_results(line, box, fields)
        elif what == "status":
            self._take_status(line, box, fields)

    def _take_results(self, line: BrokerConnection, box: str, fields: Fields) -> None:
        reports = [messages.read_report(Fields(one)) for one in fields.list_of("results", dict)]
        # The broker vouches for the topic, and nothing vouches for what the message says.
        held = self._hub.take([report for report in reports if report.box == box])
        played = [heat for heat in walk_ins.walk_ins_in(fields) if heat.box == box]
        self._hub.take_walk_ins(played)
        held |= {heat.heat: heat.revision for heat in played}
        line.send(to_box(box, "stored"), {"revisions": held})

    def _take_status(self, line: BrokerConnection, box: str, fields: Fields) -> None:
        unsent, tables = fields.number("unsent", 0), fields.number("tables", 1, MAX_TABLES)
        self._heard[box] = (self._clock(), unsent)
        venue, variants = self._hub.venues().get(box), listed_variants(fields)
        if venue and (venue.tables, venue.variants) != (tables, variants):
            self._hub.set_venue(box, replace(venue, tables=tables, variants=variants))
        if not unsent:
            self._free[box] = fields.number("free", 0, tables)
            self._even_out_the_queues()
        if held := self._hub.held_of_open_heats(box):
            line.send(to_box(box, "stored"), {"revisions": held})
        if (erased := self._hub.erased()) and fields.optional("erased", int) != len(erased):
            line.send(to_box(box, "erased"), {"erased": erased})
        if (shown := fields.optional("standings", str)) is not None:  # the first release has none
            self._send_news(line, box, variants, shown)
        # The first release drops a whole message for one seating that it cannot read.
        playable = [one for one in self._hub.seatings(box) if one.rules.variant.edition in variants]
        if seatings := playable[:AT_A_TIME]:
            line.send(
                to_box(box, "seatings"), {"seatings": list(map(messages.write_seating, seatings))}
            )

    def _send_news(
        self, line: BrokerConnection, box: str, variants: tuple[str, ...], shown: str
    ) -> None:
        """`shown` is the digest of the standings that the box has already."""
        if (now := self._hub.latest) is None:
            return
        if self._for_halls is None or self._for_halls[0] is not now:
            self._for_halls = (now, hub_standings(now, self._hub.standings(now)))
        standings = self._for_halls[1]
        news = HubNews(
            walk_ins.invitation_to(now, box)
            if now.plan.rules.variant.edition in variants
            else None,
            sum(heat.walk_in and heat.venue == box for heat in now.heats.values()),
            None if standings.digest == shown else standings,
        )
        line.send(to_box(box, "tournament"), write_hub_news(news))

    def _even_out_the_queues(self) -> None:
        since = self._clock() - 2 * REPEAT_SECONDS
        free = {box: tables for box, tables in self._free.items() if self._heard[box][0] > since}
        for box in self._hub.venues_needing_an_update():
            free.pop(box, None)
        free[HERE] = len(self._own_tables.free_tables())
        if self._hub.latest:
            self._hub.change(lambda now: to_free_tables(now, free))

    def _display(self, line: BrokerConnection, password: str) -> None:
        now, (connections, shown) = self._hub.latest, self._displayed
        if not line.is_up or (line.connections == connections and now is shown):
            return
        self._displayed = (line.connections, now)
        if line.connections != connections:
            line.send(broker.CONTROL, {"commands": broker.admit_display(password)})
        if now:
            ranked = list(map(standing_to_json, self._hub.standings(now)[:_DISPLAYED]))
            message = {
                "format": _DISPLAY_FORMAT,
                "title": now.plan.title,
                "round": len(now.rounds),
                "standings": ranked,
            }
            line.send(broker.DISPLAY_TOPIC, message, retain=True)

    def _command(self, commands: list[dict[str, Any]]) -> None:
        """Returns once the broker has carried out the last of them."""
        line, mark = self._connected(), random_id()
        self._commands[mark] = done = threading.Event()
        line.send(
            broker.CONTROL, {"commands": [*commands[:-1], commands[-1] | {"correlationData": mark}]}
        )
        answered = done.wait(5)
        del self._commands[mark]
        if not answered:
            raise Illegal("no-broker")

    def _connected(self) -> BrokerConnection:
        if self._line is None or not self._line.is_up:
            raise Illegal("no-broker")
        return self._line

    def _still_asking(self) -> dict[str, _Asking]:
        since = self._clock() - SILENT_SECONDS
        return {code: asking for code, asking in self._asking.items() if asking.at > since}
