"""A box's part in tournaments: as their hub, as a venue, and at either end of the link.

The hub and this box's own tables exchange the same documents as any two boxes, by `catch_up`.
Every step here does that first and last, so that no caller need think of it.
"""

import math
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from companion.club.corrections.corrector import Agreed, Corrector, Step, undo
from companion.club.corrections.preview import Preview
from companion.club.people import People
from companion.common.errors import Illegal
from companion.game.facts import Fact
from companion.store import players, trail
from companion.store.data_folder import DataFolder
from companion.store.trail import Correction
from companion.store.writer import NotSaved, Writer
from companion.table.tables import Tables
from companion.tournament import entrants, finder, hub_rows, organising, results
from companion.tournament.changes import changes
from companion.tournament.finder import AtAVenue, AtTheHub
from companion.tournament.hub import Hub
from companion.tournament.link.box_end import BoxEnd
from companion.tournament.link.hub_end import HubEnd
from companion.tournament.messages import HERE, Invitation, Results, SeatingsFile, VenueName
from companion.tournament.state import Tournament
from companion.tournament.taking_back import patch_between, take_back
from companion.tournament.venue import Venue

Change = Callable[[Tournament], Tournament]


class Tournaments:
    def __init__(
        self,
        folder: DataFolder,
        writer: Writer,
        tables: Tables,
        hub: Hub,
        people: People,
        corrector: Corrector,
        clock: Callable[[], float],
    ) -> None:
        self.hub = hub
        self.venue = Venue(tables, writer, clock)
        self.to_boxes = HubEnd(folder, hub, self.venue, clock)
        self.to_hub = BoxEnd(folder, self.venue, people, tables, clock)
        self.links = (self, self.to_boxes, self.to_hub)  # each needs a worker
        self.wake = threading.Event()
        self._writer = writer
        self._tables = tables
        self._people = people
        self._corrector = corrector
        self._due = True
        self._catching_up = threading.Lock()
        hub.listen(self._changed)
        self.venue.listen_to_tables(self._changed)
        with suppress(NotSaved):  # the next start tries again
            writer.run(partial(finder.note_first_activity, today=tables.today()))

    def close(self) -> None:
        self.to_hub.close()
        self.to_boxes.close()

    # What is being played

    @property
    def latest(self) -> Tournament | None:
        return self.hub.latest

    @property
    def has_venues(self) -> bool:
        return bool(self.hub.venues())

    def shown(self) -> AtTheHub | AtAVenue | None:
        """The tournament in which this box is a venue comes before any of its own."""
        own = self.latest
        with self._writer.reading() as db:
            theirs = finder.at_a_venue(db, self.to_hub.standings, has_own=own is not None)
        return theirs or (AtTheHub(own, self.hub.standings(own)) if own else None)

    def stage(self) -> str:
        """Says "running" from a draw on, "waiting" if it may yet run, and otherwise "none"."""
        with self._writer.reading() as db:
            if not finder.has_any(db):
                return "none"
            is_quiet = finder.has_gone_quiet(db, self._tables.today())
        if (shown := self.shown()) is None or shown.is_over:
            return "none"
        return "running" if shown.is_drawn and not is_quiet else "waiting"

    def invitation(self) -> Invitation | None:
        """To the open qualifying that this box's tables serve: another hub's, or else its own."""
        theirs, own = self.venue.invitation(), self.hub.invitation(HERE)
        return theirs if theirs and (theirs.is_open or not own) else own

    # The organiser's steps

    def draw(self, advance: int, table_size: int) -> None:
        self._step(lambda now: organising.draw_round(now, advance, table_size))

    def send(self, venues: Sequence[str], heat: str | None, *, any_box: bool) -> None:
        """One heat to one venue, or else all that are drawn, shared among the venues."""
        known = {id: one.tables for id, one in self.hub.venues().items()}
        known[HERE] = len(self._tables)
        if not venues or not set(venues) <= known.keys():
            raise Illegal("no-venue")
        for venue in venues:
            self.to_boxes.check_protocol(venue)
        if heat:
            self._step(lambda now: organising.send_one(now, heat, venues[0]))
        else:
            tables = {venue: known[venue] for venue in venues}
            self._step(lambda now: organising.send(now, tables, any_box=any_box))

    def confirm(self, seen: Mapping[str, int]) -> None:
        self._step(lambda now: results.confirm(now, seen))

    # Corrections. Each answers with a preview, until that has been `agreed` to.

    def correct(
        self, step: Change, agreed: Agreed, warnings: Sequence[Fact] = ()
    ) -> Preview | None:
        with self._correcting() as now:
            return self._corrector.make(self._saving(now, step(now), warnings=warnings), agreed)

    def enter(
        self,
        typed: Sequence[str],
        groups: Sequence[str],
        first_round: int | None,
        request_id: str | None,
        agreed: Agreed,
    ) -> Preview | None:
        """A name that is entered already is a namesake. A repeated `request_id` enters nobody."""
        with self._correcting() as now:
            with self._writer.reading() as db:
                if not typed or (request_id and trail.has_request(db, request_id)):
                    return None
            if not now.last_round or now.is_qualifying_round:
                # A whole roster changes no seat. It is refused before anyone joins the club.
                organising.check_room(now, len(typed))
                organising.open_round(now, first_round)
                people = entrants.identify(self._writer, now, typed)
                after = organising.enter(now, people, first_round, groups)
                return self._corrector.make(self._saving(now, after, request_id), agreed=True)

            def enter_late(db: Connection) -> Correction:
                """Here, so that a preview adds nobody to the club."""
                found = players.identify(db, typed, now.entries_of)
                people = [(player, players.label_of(db, player)) for player in found]
                after = organising.enter(now, people, first_round, groups)
                return self._saving(now, after, request_id)(db)

            return self._corrector.make(enter_late, agreed)

    def enter_result(self, heat: str, order: Sequence[int], agreed: Agreed) -> Preview | None:
        with self._correcting() as now:
            # A first result overrules nothing, and its form has shown all that it does.
            overrules = now.heat(heat).played or now.heat(heat).result is not None
            saving = self._saving(now, results.enter_result(now, heat, order))
            return self._corrector.make(saving, agreed if overrules else True)

    def identify(
        self, step: Callable[[Connection, Tournament], Correction], agreed: Agreed
    ) -> Preview | None:
        """For one that says who an entry is. The hub's seats and games then follow."""
        with self._correcting() as now:
            return self._corrector.make(lambda db: step(db, now), agreed)

    def correct_the_club(self, step: Step, agreed: Agreed, *, by_host: bool) -> Preview | None:
        """For one of the club's own, since its people and games may be the tournament's too."""
        with self._caught_up():
            return self._corrector.make(step, agreed, by_host=by_host)

    def take_back(self, number: int, agreed: Agreed) -> Preview | None:
        """Any correction in the trail: the club's, or else one with a tournament's patch."""
        with self._writer.reading() as db:
            is_the_clubs = trail.standing(db, number).patch is None
        if is_the_clubs:
            with self._caught_up():
                return self._corrector.take_back(number, partial(undo, number=number), agreed)
        with self._correcting() as now:
            with self._writer.reading() as db:
                made = trail.standing(db, number)
                if made.tournament != now.number:
                    raise Illegal("tournament-ended")
                after = take_back(now, hub_rows.read_patch(db, now, made.patch or ""))
            return self._corrector.take_back(number, self._saving(now, after), agreed)

    # At a venue

    def confirm_at_table(self, table: int, seen: int | None) -> None:
        self.venue.confirm(table, seen)
        self.catch_up()

    def seat_walk_ins(self, heat: str, names: Sequence[str]) -> None:
        if (invited := self.invitation()) is None:
            raise Illegal("qualifying-closed")
        self.venue.seat_walk_ins(invited, heat, names)

    # Files, for venues with no link. Opening one twice changes nothing.

    def seatings_file(self, venue: str) -> SeatingsFile:
        hub, known = self.hub, self.hub.venues().get(venue)
        if known is None:
            raise Illegal("no-venue")
        named = VenueName(venue, known.name, hub.latest.number if hub.latest else 0)
        seatings = hub.seatings(venue, undelivered=False)
        return SeatingsFile(seatings, named, hub.invitation(venue), hub.erased())

    def open_seatings(self, file: SeatingsFile) -> None:
        for box in file.boxes:
            self.venue.play_for(file.venue or VenueName(box), file.invitation)
        self._people.erase_for_hub(file.erased)
        self.venue.take(file.seatings)

    def results_file(self) -> Results:
        """All that no hub is known to have stored, which without a link is every one."""
        self.catch_up()
        return self.venue.unsent().of(lambda box: box != HERE)

    def open_results(self, file: Results) -> tuple[int, int]:
        """Returns how many of its heats are this tournament's, and how many were refused."""
        if file and not self.latest:
            raise Illegal("other-tournament")
        sent = self.hub.take(file.of(lambda box: box != HERE)).keys()
        ours = self.latest.heats if self.latest else {}
        return len(sent & ours.keys()), len(sent & self.hub.refused().keys())

    # Between the hub and this box's own tables

    def catch_up(self) -> None:
        with self._catching_up:
            self.venue.tend()
            for _ in range(2):  # a result can close its heat, which is news for the table again
                if unsent := self.venue.unsent().of(lambda box: box == HERE):
                    self.venue.stored(self.hub.take(unsent))
                if not (seatings := self.hub.seatings(HERE)):
                    return
                self.venue.take(seatings)
            self._changed()

    def tend(self) -> float:
        """Returns the seconds until it should be called again, unless woken."""
        if self._due:
            self._due = bool(self.venue.lingering())
            try:
                self.catch_up()
            except NotSaved:
                self._due = True
            except Illegal:  # the tournament is full, as the organiser's next step will say
                pass
        return math.inf

    def _changed(self) -> None:
        self._due = True
        self.wake.set()

    @contextmanager
    def _caught_up(self) -> Iterator[None]:
        self.catch_up()  # so that a heat which has just begun here is known to have
        yield
        self.catch_up()

    def _step(self, step: Change) -> None:
        with self._caught_up():
            self.hub.change(step)

    @contextmanager
    def _correcting(self) -> Iterator[Tournament]:
        with self._caught_up(), self.hub.held() as now:
            yield now

    def _saving(
        self,
        now: Tournament,
        after: Tournament,
        request_id: str | None = None,
        warnings: Sequence[Fact] = (),
    ) -> Step:
        patch, today = patch_between(now, after), self._tables.today()
        if not (patch.plans or patch.entries or patch.heats):
            raise Illegal("nothing-changes")
        told = Correction(
            "tournament",
            tournament=now.number,
            facts=changes(now, after),
            patch=hub_rows.write_patch(patch),
            request_id=request_id,
            warnings=warnings,
        )
        return lambda db: replace(told, games=hub_rows.save(db, after, patch, today))
