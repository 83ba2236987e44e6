"""A box's end of the link: it repeats each whole result until the hub says that it is stored."""

import math
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.club.people import People
from companion.common.errors import Refusal
from companion.common.json_fields import Fields, JsonObject
from companion.game.variants.loader import editions
from companion.store.data_folder import DataFolder
from companion.store.database import random_id
from companion.table.tables import Tables
from companion.tournament.formats import messages, walk_ins
from companion.tournament.formats.hub_news import HubNews, HubStandings, read_hub_news
from companion.tournament.mqtt.connection import (
    AT_A_TIME,
    REPEAT_SECONDS,
    BrokerConnection,
    Login,
    from_box,
    to_box,
)
from companion.tournament.mqtt.joining import ask_the_hub, join_code, read_address
from companion.tournament.mqtt.status import LinkStatus
from companion.tournament.venue import Venue


@dataclass(frozen=True)
class _Membership:
    """This box's place at a hub. It is kept outside the database, which a restore replaces."""

    box: str
    name: str
    password: str
    host: str
    http_port: int
    mqtt_port: int | None = None  # once the hub has approved

    @classmethod
    def load(cls, folder: DataFolder) -> "_Membership | None":
        note = folder.noted("hub")
        if not note:
            return None
        return cls(
            note["box"],
            note["name"],
            note["password"],
            note["host"],
            note["http"],
            note.get("mqtt"),
        )

    def save(self, folder: DataFolder) -> None:
        approval = {"mqtt": self.mqtt_port} if self.mqtt_port else {}
        folder.note(
            "hub",
            box=self.box,
            name=self.name,
            password=self.password,
            host=self.host,
            http=self.http_port,
            **approval,
        )

    @property
    def login(self) -> Login | None:
        port = self.mqtt_port
        return Login(self.host, port, f"box-{self.box}", self.password) if port else None


class BoxClient:
    def __init__(
        self,
        folder: DataFolder,
        venue: Venue,
        people: People,
        tables: Tables,
        clock: Callable[[], float],
    ) -> None:
        self.wake = threading.Event()
        self._folder = folder
        self._venue = venue
        self._people = people
        self._tables = tables
        self._clock = clock
        self._hub = _Membership.load(folder)
        self._line: BrokerConnection | None = None
        self._hub_answers = True
        self._news = False
        self._standings: HubStandings | None = None  # in memory only, where no erased name stays
        self._erased = 0  # how many ids the hub's last list had
        self._sent_at = float("-inf")
        venue.listen(self._changed)

    def join(self, address: str, name: str) -> None:
        host, port = read_address(address)
        # Outside the database, so that restoring a backup leaves this the same box.
        box = self._folder.noted("identity").get("box") or random_id()
        self._folder.note("identity", box=box)
        self._set_hub(_Membership(box, name, secrets.token_hex(16), host, port))

    def leave(self) -> None:
        if self._hub and (invited := self._venue.invitation()) and invited.box == self._hub.box:
            self._venue.invite(None)
        self._standings = None
        self._set_hub(None)

    def status(self) -> LinkStatus | None:
        hub, line = self._hub, self._line
        if not hub:
            return None
        if not hub.login:
            state = "waiting" if self._hub_answers else "no-hub"
        else:
            state = "up" if line and line.is_up else "refused" if line and line.refused else "down"
        return LinkStatus(state, hub.host, join_code(hub.box, hub.password), self._standings)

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
            line.hand_over(lambda topic, fields: self._take(box, topic, fields))
            if self._news or self._clock() - self._sent_at >= REPEAT_SECONDS / 2:
                self._report(line, box)
        return REPEAT_SECONDS if hub else math.inf

    def close(self) -> None:
        if self._line:
            self._line.close()

    def _ask(self, hub: _Membership) -> None:
        request = {"box": hub.box, "name": hub.name, "password": hub.password, **self._abilities()}
        answer = ask_the_hub(hub.host, hub.http_port, request)
        self._hub_answers = answer is not None
        with suppress(Refusal):
            if answer and answer.required("approved", bool) and hub is self._hub:
                self._set_hub(replace(hub, mqtt_port=answer.number("port", 1, 65535)))

    def _take(self, box: str, topic: str, fields: Fields) -> None:
        if topic.endswith("/seatings"):
            given = [messages.read_seating(Fields(one)) for one in fields.list_of("seatings", dict)]
            self._venue.take([seating for seating in given if seating.box == box])
        elif topic.endswith("/stored"):
            held = Fields(fields.required("revisions", dict))
            self._venue.stored({heat: held.number(heat, 1, 2**52) for heat in held.values})
        elif topic.endswith("/erased"):
            self._people.erase_for_hub(erased := messages.read_erased(fields))
            self._erased = len(erased)
        elif topic.endswith("/tournament"):
            self._take_news(box, read_hub_news(fields))

    def _take_news(self, box: str, news: HubNews) -> None:
        self._standings = news.standings or self._standings
        invited, held = news.invitation, self._venue.invitation()
        if (invited or held) and all(one.box == box for one in (invited, held) if one):
            self._venue.invite(invited)
        if invited and news.walk_ins < self._venue.walk_ins_stored(invited.tournament):
            # The hub holds fewer than it has acknowledged, so it has gone back to a backup.
            played = self._venue.walk_ins_played(invited.tournament)
            self._venue.stored({heat.heat: 0 for heat in played})

    def _report(self, line: BrokerConnection, box: str) -> None:
        self._news, self._sent_at = False, self._clock()
        unsent = [report for report in self._venue.unsent() if report.box == box]
        # A message for each variant, since an older hub drops a whole one for a format it lacks.
        for variant in sorted({report.variant for report in unsent}):
            reports = [report for report in unsent if report.variant == variant][:AT_A_TIME]
            line.send(
                from_box(box, "results"), {"results": list(map(messages.write_report, reports))}
            )
        if played := [heat for heat in self._venue.unsent_walk_ins() if heat.box == box]:
            written = list(map(walk_ins.write_walk_in, played[:AT_A_TIME]))
            line.send(from_box(box, "results"), {"results": [], "walk_ins": written})
        status = {
            "free": len(self._venue.free_tables()),
            "unsent": len(unsent) + len(played),
            "erased": self._erased,
            "standings": self._standings.digest if self._standings else "",
        }
        line.send(from_box(box, "status"), self._abilities() | status)

    def _abilities(self) -> JsonObject:
        return {"tables": len(self._tables), "variants": list(editions())}

    def _set_hub(self, hub: _Membership | None) -> None:
        if hub:
            hub.save(self._folder)
        else:
            self._folder.note("hub")
        self._hub, self._hub_answers, self._erased = hub, True, 0
        self.wake.set()

    def _changed(self) -> None:
        self._news = True
        self.wake.set()
