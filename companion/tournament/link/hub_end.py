"""The hub's end of the link: it lets boxes in, sends them seatings, and stores their results."""

import hashlib
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject, override, read_json, to_json
from companion.game.facts import Fact, fact
from companion.store.data_folder import DataFolder
from companion.store.database import random_id
from companion.tournament.draw import to_free_tables
from companion.tournament.hub import Hub
from companion.tournament.link import broker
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
from companion.tournament.messages import HERE, Results
from companion.tournament.standings import HubStandings, Standing
from companion.tournament.state import OtherVenue, Tournament
from companion.tournament.venue import Venue

_SILENT_SECONDS = 10.0
_MOST_ASKING = 50
_SENT_TO_HALLS = 300  # standings, to every box after every result
_DISPLAYED = 1000
_DISPLAY_FORMAT = 1


@dataclass
class _Asking:
    request: LinkRequest
    at: float
    approved: bool = False


@dataclass(frozen=True)
class _Heard:
    at: float
    unsent: int  # results that the box still has


@dataclass(frozen=True)
class _BrokerAnswer:
    mark: Annotated[str, override(rename="correlationData")] = ""
    error: str | None = None


@dataclass(frozen=True)
class _BrokerAnswers:
    responses: list[_BrokerAnswer]


class HubEnd:
    def __init__(
        self, folder: DataFolder, hub: Hub, own_tables: Venue, clock: Callable[[], float]
    ) -> None:
        self.wake = threading.Event()
        self._folder = folder
        self._hub = hub
        self._own_tables = own_tables
        self._clock = clock
        self._line: BrokerConnection | None = None
        self._asking: dict[str, _Asking] = {}  # by the code that the box shows
        self._heard: dict[str, _Heard] = {}
        self._protocols: dict[str, int] = {}
        self._free: dict[str, int] = {}  # tables, at each box that has no result on its way
        self._displayed: tuple[int, Tournament | None] = (0, None)
        self._for_halls: tuple[Tournament, HubStandings] | None = None
        self._commands: dict[str, threading.Event] = {}
        hub.listen(self.wake.set)

    def ask(self, request: LinkRequest) -> LinkAnswer:
        """From a box, which repeats it until it is approved."""
        port, asking = self._connected().login.port, self._still_asking()
        known = asking.get(code := link_code(request.box, request.password))
        if known and known.request.password == request.password:
            known.at = self._clock()
            return LinkAnswer(known.approved, port)
        if not known and len(asking) < _MOST_ASKING:
            self._asking = asking | {code: _Asking(request, self._clock())}
        return LinkAnswer(False, port)

    def approve(self, code: str) -> None:
        asking = self._still_asking().get(code)
        if asking is None:
            raise Illegal("not-asking")
        request = asking.request
        self._command(broker.admit_box(request.box, request.password))
        self._hub.set_venue(request.box, OtherVenue(request.name, request.tables, linked=True))
        asking.approved = True

    def remove(self, box: str) -> None:
        """Any venue, linked or not."""
        if (venue := self._hub.venues().get(box)) and venue.linked:
            self._command(broker.dismiss_box(box))
        self._hub.set_venue(box, None)
        self._protocols.pop(box, None)

    def check_protocol(self, box: str) -> None:
        """Refuses a box that might not be able to play what it is sent."""
        if older := self._to_update(box):
            code = "hub-needs-update" if older == "hub" else "box-needs-update"
            raise Illegal(code, text=self._hub.venues()[box].name)

    def view(self) -> JsonObject:
        """The broker and the venues, for the organiser's page."""
        line, note = self._line, broker.noted(self._folder)
        asking = self._still_asking().items()
        return {
            "broker": line.is_up if line else None,
            "display": {"port": note.port, "password": note.display} if line and note else None,
            "asking": [
                {"code": c, "name": one.request.name} for c, one in asking if not one.approved
            ],
            "venues": [self._venue_view(*one) for one in self._hub.venues().items()],
        }

    def results_to_come(self) -> list[Fact]:
        """Warns of each venue that may have results which the hub lacks."""
        told, since = [], self._clock() - _SILENT_SECONDS
        for box, venue in self._hub.venues().items():
            heard = self._heard.get(box)
            if not venue.linked:
                told.append(fact("results-by-file", text=venue.name))
            elif heard is None or heard.at < since:
                told.append(fact("results-unheard", text=venue.name))
            elif heard.unsent:
                told.append(fact("results-unsent", text=venue.name, count=heard.unsent))
        return told

    def tend(self) -> float:
        """Returns the seconds until it should be called again, unless woken."""
        note = broker.noted(self._folder)
        login = Login(note.host, note.port, "hub", note.password) if note else None
        if login != (self._line and self._line.login):
            self.close()
            topics = [from_box("+", "+"), f"{broker.CONTROL}/response"]
            self._line = BrokerConnection(login, topics, self.wake.set) if login else None
        if note and (line := self._line):
            line.hand_over(partial(self._take, line))
            self._display(line, note.display)
        return REPEAT_SECONDS

    def close(self) -> None:
        if self._line:
            self._line.close()

    def _to_update(self, box: str) -> str | None:
        return which_to_update(hub=PROTOCOL, box=self._protocols.get(box, PROTOCOL))

    def _venue_view(self, box: str, venue: OtherVenue) -> JsonObject:
        heats = self._hub.latest.heats.values() if self._hub.latest else ()
        view = {
            **to_json(venue),
            "id": box,
            "update": self._to_update(box),
            "undelivered": sum(heat.venue == box and heat.undelivered for heat in heats),
        }
        if heard := self._heard.get(box):
            view |= {"seconds": int(self._clock() - heard.at), "unsent": heard.unsent}
        return view

    def _take(self, line: BrokerConnection, topic: str, protocol: int, message: bytes) -> None:
        if topic.startswith(broker.CONTROL):
            broker.keep_rights(self._folder)
            for answer in read_json(_BrokerAnswers, message).responses:
                done = self._commands.get(answer.mark)
                if done and answer.error in (None, "Client not found"):
                    done.set()
            return
        *_, box, what = topic.split("/")
        self._protocols[box] = protocol
        self._free.pop(box, None)
        if what == "results":
            # The broker vouches for the topic, and nothing vouches for what the message says.
            sent = read_json(Results, message).of(lambda theirs: theirs == box)
            line.send(to_box(box, "stored"), Stored(self._hub.take(sent)))
        elif what == "status":
            self._answer_status(line, box, message)

    def _answer_status(self, line: BrokerConnection, box: str, message: bytes) -> None:
        is_mismatched = self._to_update(box) is not None
        if (held := self._hub.held_of_open_heats(box)) or is_mismatched:
            line.send(to_box(box, "stored"), Stored(held))  # which also tells it our protocol
        status = read_json(Status, message)
        self._heard[box] = _Heard(self._clock(), status.unsent)
        if (venue := self._hub.venues().get(box)) and venue.tables != status.tables:
            self._hub.set_venue(box, replace(venue, tables=status.tables))
        if (erased := self._hub.erased()) and status.erased != len(erased):
            line.send(to_box(box, "erased"), Erased(erased))
        if is_mismatched:
            return
        if not status.unsent:
            self._free[box] = min(status.free, status.tables)
            self._even_out_the_queues()
        if now := self._hub.latest:
            line.send(to_box(box, "tournament"), self._news(now, box, status.standings))
        if seatings := self._hub.seatings(box)[:AT_A_TIME]:
            line.send(to_box(box, "seatings"), Seatings(seatings))

    def _news(self, now: Tournament, box: str, shown: str) -> HubNews:
        """`shown` is the digest of the standings that the box has already."""
        if self._for_halls is None or self._for_halls[0] is not now:
            self._for_halls = (now, _for_halls(now, self._hub.standings(now)))
        standings = self._for_halls[1]
        return HubNews(
            self._hub.invitation(box),
            sum(heat.walk_in and heat.venue == box for heat in now.heats.values()),
            None if standings.digest == shown else standings,
        )

    def _even_out_the_queues(self) -> None:
        since = self._clock() - 2 * REPEAT_SECONDS
        free = {box: tables for box, tables in self._free.items() if self._heard[box].at > since}
        free[HERE] = len(self._own_tables.free_tables())
        if self._hub.latest:
            self._hub.change(lambda now: to_free_tables(now, free))

    def _display(self, line: BrokerConnection, password: str) -> None:
        now, (connections, shown) = self._hub.latest, self._displayed
        if not line.is_up or (line.connections == connections and now is shown):
            return
        self._displayed = (line.connections, now)
        if line.connections != connections:
            line.publish(broker.CONTROL, {"commands": broker.admit_display(password)})
        if now:
            ranked = to_json(self._hub.standings(now)[:_DISPLAYED])
            message = {
                "format": _DISPLAY_FORMAT,
                "title": now.plan.title,
                "round": len(now.rounds),
                "standings": ranked,
            }
            line.publish(broker.DISPLAY_TOPIC, message, retain=True)

    def _command(self, commands: list[JsonObject]) -> None:
        """Returns once the broker has carried out the last of them."""
        line, mark = self._connected(), random_id()
        self._commands[mark] = done = threading.Event()
        commands[-1]["correlationData"] = mark
        line.publish(broker.CONTROL, {"commands": commands})
        answered = done.wait(5)
        del self._commands[mark]
        if not answered:
            raise Illegal("no-broker")

    def _connected(self) -> BrokerConnection:
        if self._line is None or not self._line.is_up:
            raise Illegal("no-broker")
        return self._line

    def _still_asking(self) -> dict[str, _Asking]:
        since = self._clock() - _SILENT_SECONDS
        return {code: asking for code, asking in self._asking.items() if asking.at > since}


def _for_halls(now: Tournament, ranked: list[Standing]) -> HubStandings:
    ranked = ranked if now.rounds else []
    is_over, first = now.champion is not None, ranked[:_SENT_TO_HALLS]
    standings = HubStandings("", now.plan.title, is_over, len(ranked), first)
    digest = hashlib.sha256(json.dumps(to_json(standings)).encode()).hexdigest()
    return replace(standings, digest=digest[:16])
