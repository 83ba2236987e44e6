"""The one owner of this box's tournaments. Only the latest can change.

A step is worked out on the caller's thread, so that the tables wait for nothing but its rows.
"""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.json_fields import Fields
from companion.store import players, tournaments
from companion.store.database import transaction
from companion.store.settings import load_setting, save_setting
from companion.store.trail import Correction
from companion.store.writer import Writer
from companion.tournament import (
    organising,
    qualifying,
    refused_heats,
    results,
    stored_state,
    withdrawn_heats,
)
from companion.tournament.changes import changes
from companion.tournament.entrants import identify_walk_ins
from companion.tournament.formats import messages
from companion.tournament.formats.stored import plan_to_json, venue_from_json, venue_to_json
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.reseating import reseated
from companion.tournament.standings import Standing, standings
from companion.tournament.state import HERE, OtherVenue, Plan, Report, Tournament
from companion.tournament.taking_back import is_sound, patch_between

_WALK_INS_AT_A_TIME = 5  # heats, between which the tables have their turn at the disk
MAX_VENUES = 200


class Hub:
    def __init__(self, writer: Writer, today: Callable[[], str | None]) -> None:
        self.today = today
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
                if not self._loaded:
                    self._latest = self.stored(max(self.titles(), default=0))
                    self._loaded = True
        return self._latest

    def titles(self) -> dict[int, str]:
        with self._writer.reading() as db:
            return tournaments.titles(db)

    def stored(self, number: int) -> Tournament | None:
        with self._writer.reading() as db:
            return stored_state.load(db, number)

    def standings(self, tournament: Tournament) -> list[Standing]:
        """Worked out once, however many phones ask."""
        ranked = self._ranked
        if ranked[0] is not tournament:
            ranked = self._ranked = (tournament, standings(tournament))
        return ranked[1]

    @contextmanager
    def changing(self, *, preview: bool = False) -> Iterator[None]:
        """For whatever changes a tournament's rows, or its people, in a job of its own."""
        with self._lock:
            # `follow` needs it as it was, and anyone else waits for it to be loaded afresh.
            self._latest, self._loaded = self.latest, preview
            yield
        if not preview:
            self._tell()

    def follow(self, db: Connection, correction: Correction) -> Correction:
        """In that job. Seats and games follow whoever a correction says that an entry is."""
        touched = [one.key for one in correction.edits if one.table == "entries"]
        before, games = self._latest, set(correction.games)
        for number in {int(key["tournament"] or 0) for key in touched} - {before and before.number}:
            theirs = [int(key["number"] or 0) for key in touched if key["tournament"] == number]
            games |= _follow_in_earlier(db, number, theirs)
        if before is None or not (touched or correction.kind == "rename"):
            return replace(correction, games=games)
        entries = stored_state.load_entries(db, before.number)
        if not (changed := [entry for entry in entries if entry != before.entries[entry.number]]):
            return replace(correction, games=games)
        after = _check_is_sound(reseated(before.with_entries(changed)))
        games |= stored_state.save(db, after, patch_between(before, after), self.today())
        said = "renamed" if correction.kind == "merge" else None  # by its own sentence
        facts = [*correction.facts, *(one for one in changes(before, after) if one.kind != said)]
        return replace(correction, tournament=after.number, facts=facts, games=games)

    def create(self, plan: Plan) -> None:
        def save(db: Connection) -> int:
            with transaction(db):
                if last:
                    withdrawn_heats.add(db, last)
                refused_heats.forget(db)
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

    def change(self, step: Callable[[Tournament], Tournament]) -> None:
        def save(db: Connection) -> None:
            with transaction(db):
                stored_state.save(db, after, patch, self.today())

        with self.held() as before:
            after = step(before)
            if after is before:
                return
            patch = patch_between(before, after)
            self._writer.run(save)
            self._latest = after
        self._tell()

    def take_walk_ins(self, played: Sequence[WalkInHeat]) -> int:
        """Returns how many belong to this tournament. One that is known already changes nothing."""
        if not played or self.latest is None:
            return 0
        with self.held() as now:
            ours = {heat.heat: heat for heat in played if qualifying.is_ours(now, heat)}
            new = [heat for heat in ours.values() if heat.heat not in now.heats]
            organising.check_room(now, sum(len(heat.names) for heat in new))
            for start in range(0, len(new), _WALK_INS_AT_A_TIME):
                some = new[start : start + _WALK_INS_AT_A_TIME]
                people = identify_walk_ins(self._writer, some, self.venues())
                self.change(partial(qualifying.take_walk_ins, played=some, people=people))
            if others := [heat for heat in played if heat.heat not in ours]:
                refused_heats.note_walk_ins(self._writer, others, self.venues())
        return len(ours)

    def take(self, reports: Sequence[Report]) -> dict[str, int]:
        """Once they are on disk, returns the revision that is now held of each heat."""
        with self._lock:
            if self.latest:
                self.change(lambda now: results.take_reports(now, reports))
            heats = self.latest.heats if self.latest else {}
        strays = (r for r in reports if r.heat not in heats or heats[r.heat].venue != r.box)
        if finished := [report for report in strays if report.progress.places]:
            self._writer.run(partial(refused_heats.note_reports, reports=finished))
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
        # A venue never answers for a heat of its own making, so each corrected one is repeated.
        corrected = (
            h
            for h in now.heats.values()
            if h.venue == venue != HERE and h.walk_in and h.revision > 1
        )
        return earlier + [messages.seating_of(now, heat) for heat in (*heats, *corrected)]

    def erased(self) -> list[str]:
        """The ids that its boxes are to erase too. The list never shrinks."""
        with self._writer.reading() as db:
            return players.erased_ids(db)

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


def _check_is_sound(now: Tournament) -> Tournament:
    if not is_sound(now):
        raise Illegal("two-people")
    return now


def _follow_in_earlier(db: Connection, tournament: int, entries: Sequence[int]) -> set[str]:
    """It is over, so only those entries' games change. Returns them."""
    earlier = stored_state.load(db, tournament)
    assert earlier
    _check_is_sound(earlier)
    heats = (heat for entry in entries for heat in earlier.seats_of.get(entry, ()))
    return {stored_state.save_game(db, earlier, heat, None) or "" for heat in heats}
