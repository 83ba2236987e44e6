"""The one owner of this box's tournaments. Only the latest can change.

A step is worked out on the caller's thread, so that the tables wait for nothing but its rows.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from companion.club import history
from companion.common.errors import Illegal
from companion.common.json_converter import JsonObject
from companion.store import players
from companion.store.database import transaction
from companion.store.trail import Correction
from companion.store.writer import Writer
from companion.tournament import heat_games, hub_rows, organising, results
from companion.tournament.changes import changes
from companion.tournament.draw import reseated
from companion.tournament.entrants import identify_walk_ins
from companion.tournament.messages import (
    HERE,
    Invitation,
    Progress,
    Report,
    Results,
    Seating,
    WalkInHeat,
)
from companion.tournament.standings import Standing, standings
from companion.tournament.state import Heat, OtherVenue, Plan, Tournament
from companion.tournament.taking_back import is_sound, patch_between

_WALK_INS_AT_A_TIME = 5  # heats, between which the tables have their turn at the disk


class Hub:
    def __init__(self, writer: Writer, today: Callable[[], str | None]) -> None:
        self._writer = writer
        self._today = today
        self._listeners: list[Callable[[], None]] = []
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
            return history.titles(db)

    def stored(self, number: int) -> Tournament | None:
        with self._writer.reading() as db:
            return hub_rows.load(db, number)

    def standings(self, tournament: Tournament) -> list[Standing]:
        """Worked out once, however many phones ask."""
        ranked = self._ranked
        if ranked[0] is not tournament:
            ranked = self._ranked = (tournament, standings(tournament))
        return ranked[1]

    @contextmanager
    def changing(self, *, preview: bool = False) -> Iterator[None]:
        """For whatever changes a tournament's rows, or its people, in a job of its own.

        A `preview` rolls its changes back, so what the hub has in memory stays good.
        """
        with self._lock:
            self._latest = self.latest  # `follow` needs it as it was
            if not preview:  # anyone else waits for it to be loaded afresh
                self._loaded = False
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
        entries = hub_rows.load_entries(db, before.number)
        if not (changed := [entry for entry in entries if entry != before.entries[entry.number]]):
            return replace(correction, games=games)
        after = _check_is_sound(reseated(before.with_entries(changed)))
        games |= hub_rows.save(db, after, patch_between(before, after), self._today())
        said = "renamed" if correction.kind == "merge" else None  # by its own sentence
        facts = [*correction.facts, *(one for one in changes(before, after) if one.kind != said)]
        return replace(correction, tournament=after.number, facts=facts, games=games)

    def create(self, plan: Plan) -> None:
        def save(db: Connection) -> int:
            with transaction(db):
                hub_rows.save_leftovers(db, hub_rows.leftovers(db) + untold)
                hub_rows.forget_refused(db)
                return hub_rows.add(db, plan)

        with self._lock:
            untold: list[Seating] = []
            if last := self.latest:
                if any(heat.venue and not heat.result for heat in last.last_round):
                    raise Illegal("tournament-under-way")
                untold = [seating_of(last, h) for h in last.heats.values() if h.undelivered]
            self._latest = Tournament(self._writer.run(save), plan)
        self._tell()

    @contextmanager
    def held(self) -> Iterator[Tournament]:
        """The latest tournament, which nobody else can change meanwhile."""
        with self._lock:
            if self.latest is None:
                raise Illegal("no-tournament")
            yield self.latest

    def change(self, step: Callable[[Tournament], Tournament]) -> None:
        def save(db: Connection) -> None:
            with transaction(db):
                hub_rows.save(db, after, patch, self._today())

        with self.held() as before:
            after = step(before)
            if after is before:
                return
            patch = patch_between(before, after)
            self._writer.run(save)
            self._latest = after
        self._tell()

    def take(self, sent: Results) -> dict[str, int]:
        """Once they are on disk, returns the revision that is now held of each heat."""
        held = {one.heat: one.revision for one in sent.results}
        held |= {one.heat: one.revision for one in sent.walk_ins}
        if sent.results:
            self._take_reports(sent.results)
        if sent.walk_ins and self.latest:
            self._take_walk_ins(sent.walk_ins)
        heats = self.latest.heats if self.latest else {}
        for report in sent.results:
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

    def seatings(self, venue: str, *, undelivered: bool = True) -> list[Seating]:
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
        return earlier + [seating_of(now, heat) for heat in (*heats, *corrected)]

    def invitation(self, venue: str) -> Invitation | None:
        now = self.latest
        if now is None or (qualifying := now.plan.qualifying) is None:
            return None
        return Invitation(
            tournament=qualifying.id,
            box=venue,
            revision=qualifying.revision,
            title=now.plan.title,
            rules=now.plan.rules,
            table_size=now.plan.table_size,
            advance=qualifying.advance,
            fee=now.plan.fee,
            is_open=qualifying.is_open,
        )

    def refused(self) -> dict[str, JsonObject]:
        """The heats that could not be taken, which are kept until the next tournament."""
        with self._writer.reading() as db:
            return hub_rows.refused(db)

    def erased(self) -> tuple[str, ...]:
        """The ids that its boxes are to erase too. The list never shrinks."""
        with self._writer.reading() as db:
            return tuple(players.erased_ids(db))

    def venues(self) -> dict[str, OtherVenue]:
        with self._writer.reading() as db:
            return hub_rows.venues(db)

    def set_venue(self, box: str, venue: OtherVenue | None) -> None:
        self._writer.run(lambda db: hub_rows.save_venue(db, box, venue))

    def _take_reports(self, reports: Sequence[Report]) -> None:
        with self._lock:
            if self.latest:
                self.change(lambda now: results.take_reports(now, reports))
            heats = self.latest.heats if self.latest else {}
            strays = (r for r in reports if r.heat not in heats or heats[r.heat].venue != r.box)
            if finished := [report for report in strays if report.progress.places]:
                self._writer.run(partial(_refuse_reports, reports=finished))
            known = {(report.heat, report.box): report.seating for report in reports}
            leftovers = self._leftovers()
            untold = [one for one in leftovers if known.get((one.heat, one.box), 0) < one.revision]
            if untold != leftovers:
                self._writer.run(partial(hub_rows.save_leftovers, seatings=untold))

    def _take_walk_ins(self, played: Sequence[WalkInHeat]) -> None:
        """A heat that is known already changes nothing."""
        with self.held() as now:
            qualifying = now.plan.qualifying
            ours = {h.heat: h for h in played if qualifying and h.tournament == qualifying.id}
            new = [heat for heat in ours.values() if heat.heat not in now.heats]
            organising.check_room(now, sum(len(heat.names) for heat in new))
            for start in range(0, len(new), _WALK_INS_AT_A_TIME):
                some = new[start : start + _WALK_INS_AT_A_TIME]
                people = identify_walk_ins(self._writer, some, self.venues())
                self.change(partial(organising.take_walk_ins, played=some, people=people))
            if others := [heat for heat in played if heat.heat not in ours]:
                self._refuse_walk_ins(others)

    def _refuse_walk_ins(self, heats: Sequence[WalkInHeat]) -> None:
        """A venue's file also has its heats of earlier tournaments, which the hub took then."""
        with self._writer.reading() as db:
            unknown = [heat for heat in heats if not hub_rows.players_in(db, heat.heat)]
        for heat in unknown[-hub_rows.MOST_REFUSED :]:
            people = [id for id, _ in identify_walk_ins(self._writer, [heat], self.venues())]
            self._writer.run(
                partial(hub_rows.note_refused, heat=heat.heat, box=heat.box, people=people)
            )

    def _leftovers(self) -> list[Seating]:
        with self._writer.reading() as db:
            return hub_rows.leftovers(db)

    def _tell(self) -> None:
        for listener in self._listeners:
            listener()


def seating_of(now: Tournament, heat: Heat) -> Seating:
    result = Progress() if heat.withdrawn else heat.result
    if heat.walk_in and result and result.places:  # its venue knows each entry by its seat
        seat = {entry: seat for seat, entry in enumerate(heat.seats, 1)}
        places = {seat[entry]: place for entry, place in result.places.items()}
        result = Progress(True, places, frozenset(seat[entry] for entry in result.through))
    return Seating(
        heat=heat.id,
        box=heat.venue or "",
        revision=heat.revision,
        title=now.plan.title,
        round=heat.round,
        number=heat.number,
        advance=heat.advance,
        rules=now.plan.rules,
        entries=tuple(range(1, len(heat.seats) + 1)) if heat.walk_in else heat.seats,
        names=tuple(players.fitted(now.entries[entry].name) for entry in heat.seats),
        closed_on=heat.closed_on or (Progress() if heat.walk_in else None),
        players=tuple(now.entries[entry].player for entry in heat.seats),
        result=result,
    )


def _refuse_reports(db: Connection, reports: Sequence[Report]) -> None:
    for report in reports:
        if not heat_games.has_result(db, report.heat):
            hub_rows.note_refused(db, report.heat, report.box, hub_rows.players_in(db, report.heat))


def _check_is_sound(now: Tournament) -> Tournament:
    if not is_sound(now):
        raise Illegal("two-people")
    return now


def _follow_in_earlier(db: Connection, tournament: int, entries: Sequence[int]) -> set[str]:
    """It is over, so only those entries' games change. Returns them."""
    earlier = hub_rows.load(db, tournament)
    assert earlier
    _check_is_sound(earlier)
    heats = (heat for entry in entries for heat in earlier.seats_of.get(entry, ()))
    return {hub_rows.save_game(db, earlier, heat, None) or "" for heat in heats}
