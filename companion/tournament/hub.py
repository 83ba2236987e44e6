"""The one owner of this box's tournaments. Only the latest can change.

A step is worked out on the caller's thread, so that the tables wait for nothing but its rows.
"""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.json_fields import Fields
from companion.store import tournaments
from companion.store.database import transaction
from companion.store.settings import load_setting, save_setting
from companion.store.tournaments import CorrectionRow
from companion.store.writer import Writer
from companion.tournament import organising, qualifying, results, withdrawn_heats
from companion.tournament.entrants import identify_walk_ins
from companion.tournament.formats import messages
from companion.tournament.formats.stored import (
    heat_from_json,
    heat_to_json,
    plan_from_json,
    plan_to_json,
    venue_from_json,
    venue_to_json,
)
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Entry, OtherVenue, Plan, Report, Tournament
from companion.tournament.taking_back import patch_between

MAX_VENUES = 200


class Hub:
    def __init__(self, writer: Writer) -> None:
        self._listeners: list[Callable[[], None]] = []
        self._writer = writer
        self._lock = threading.RLock()
        self._loaded = False
        self._latest: Tournament | None = None
        self._ranked: tuple[Tournament | None, list[Standing]] = (None, [])

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called after each change, and must return at once."""
        self._listeners.append(listener)

    @property
    def latest(self) -> Tournament | None:
        if not self._loaded:
            with self._lock:
                self._latest = self.stored(max(self.titles(), default=0))
                self._loaded = True
        return self._latest

    def titles(self) -> dict[int, str]:
        with self._writer.reading() as db:
            return {n: json.loads(plan)["title"] for n, plan in tournaments.plans(db).items()}

    def stored(self, number: int) -> Tournament | None:
        with self._writer.reading() as db:
            plan = tournaments.plans(db).get(number)
            if plan is None:
                return None
            entries = [
                Entry(n, player, name, first, bool(absent), bool(removed), venue, same_as)
                for name, (
                    n,
                    player,
                    first,
                    absent,
                    removed,
                    venue,
                    same_as,
                ) in tournaments.entries(db, number)
            ]
            heats = [
                heat_from_json(Fields(json.loads(text))) for text in tournaments.heats(db, number)
            ]
        return (
            Tournament(number, plan_from_json(Fields(json.loads(plan))))
            .with_entries(entries)
            .with_heats(heats)
        )

    def standings(self, tournament: Tournament) -> list[Standing]:
        """Worked out once, however many phones ask."""
        ranked = self._ranked
        if ranked[0] is not tournament:
            ranked = self._ranked = (tournament, standings(tournament))
        return ranked[1]

    def names_changed(self) -> None:
        with self._lock:
            self._loaded, self._ranked = False, (None, [])
        self._tell()

    def create(self, plan: Plan) -> None:
        def save(db: Connection) -> int:
            with transaction(db):
                if last:
                    withdrawn_heats.add(db, last)
                return tournaments.add(db, json.dumps(plan_to_json(plan)))

        with self._lock:
            last = self.latest
            if last and any(heat.venue and not heat.result for heat in last.last_round):
                raise Illegal("tournament-under-way")
            self._latest = Tournament(self._writer.run(save), plan)
        self._tell()

    @contextmanager
    def held(self) -> Iterator[Tournament]:
        """The latest tournament, which nobody else can change meanwhile."""
        with self._lock:
            yield self._required()

    def change(
        self, step: Callable[[Tournament], Tournament], correction: CorrectionRow | None = None
    ) -> None:
        with self.held() as before:
            after = step(before)
            if after is before and not correction:
                return
            patch = patch_between(before, after)
            entries = [
                (e.number, e.player, e.first_round, e.absent, e.removed, e.venue, e.same_as)
                for _, e in patch.entries
            ]
            heats = [(heat.id, json.dumps(heat_to_json(heat))) for _, heat in patch.heats]
            plan = json.dumps(plan_to_json(after.plan))
            self._writer.run(
                lambda db: tournaments.save(db, after.number, plan, entries, heats, correction)
            )
            self._latest = after
        self._tell()

    def take_walk_ins(self, played: Sequence[WalkInHeat]) -> int:
        """Returns how many belong to this tournament. One that is known already changes nothing."""
        if not played or self.latest is None:
            return 0
        with self.held() as now:
            ours = {heat.heat: heat for heat in played if qualifying.is_ours(now, heat)}
            if new := [heat for heat in ours.values() if heat.heat not in now.heats]:
                organising.check_room(now, sum(len(heat.names) for heat in new))
                people = identify_walk_ins(self._writer, now, new)
                self.change(lambda now: qualifying.take_walk_ins(now, new, people))
        return len(ours)

    def take(self, reports: Sequence[Report]) -> dict[str, int]:
        """Once they are on disk, returns the revision that is now held of each heat."""
        with self._lock:
            if self.latest:
                self.change(lambda now: results.take_reports(now, reports))
            heats = self.latest.heats if self.latest else {}
        known = {(report.heat, report.box): report.seating for report in reports}
        self._drop_leftovers(lambda one: known.get((one.heat, one.box), 0) >= one.revision)
        held = {report.heat: report.revision for report in reports}
        for report in reports:
            if (heat := heats.get(report.heat)) and heat.report and heat.venue == report.box:
                held[report.heat] = heat.report.revision
        return held

    def held_of_open_heats(self, venue: str) -> dict[str, int]:
        """So that a box can tell when the hub has gone back to a backup, and send again."""
        heats = self.latest.last_round if self.latest else []
        return {
            h.id: h.report.revision
            for h in heats
            if h.venue == venue and h.report and not h.closed_on
        }

    def seatings(self, venue: str, *, undelivered: bool = True) -> list[messages.Seating]:
        now = self.latest
        if now is None:
            return []
        heats = (
            h
            for h in now.heats.values()
            if h.venue == venue and not h.walk_in and (h.undelivered or not undelivered)
        )
        earlier = [seating for seating in self._leftovers() if seating.box == venue]
        return earlier + [messages.seating_of(now, heat) for heat in heats]

    def venues(self) -> dict[str, OtherVenue]:
        with self._writer.reading() as db:
            stored = load_setting(db, "venues")
        return {id: venue_from_json(Fields(venue)) for id, venue in stored.items()}

    def venues_needing_an_update(self) -> dict[str, OtherVenue]:
        """Linked boxes that cannot play the present tournament's variant."""
        now = self.latest
        venues = self.venues().items()
        return {id: one for id, one in venues if now and not one.can_play(now.plan.rules.variant)}

    def set_venue(self, venue_id: str, venue: OtherVenue | None) -> None:
        def save(db: Connection) -> None:
            venues = load_setting(db, "venues") | {venue_id: venue and venue_to_json(venue)}
            venues = {id: venue for id, venue in venues.items() if venue}
            if len(venues) > MAX_VENUES:
                raise Illegal("too-many-venues", high=MAX_VENUES)
            save_setting(db, "venues", venues)

        self._writer.run(save)

    def _leftovers(self) -> list[messages.Seating]:
        with self._writer.reading() as db:
            return withdrawn_heats.load(db)

    def _drop_leftovers(self, is_done: Callable[[messages.Seating], bool]) -> None:
        if any(map(is_done, self._leftovers())):
            self._writer.run(lambda db: withdrawn_heats.drop(db, is_done))

    def _required(self) -> Tournament:
        if self.latest is None:
            raise Illegal("no-tournament")
        return self.latest

    def _tell(self) -> None:
        for listener in self._listeners:
            listener()
