"""The heats that this box has been given. It alone owns them, so they go on without the hub."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.setup import Setup
from companion.store import heat_games, seatings
from companion.store.database import random_id, transaction
from companion.store.seatings import Row
from companion.store.settings import load_setting, save_setting
from companion.store.writer import Writer
from companion.table.commands import Change, Request
from companion.table.permissions import Source
from companion.table.table import Table
from companion.table.tables import Tables
from companion.tournament import walk_ins
from companion.tournament.entrants import identify_seated
from companion.tournament.formats.messages import Seating
from companion.tournament.formats.walk_ins import Invitation, WalkInHeat
from companion.tournament.heat_rows import (
    follow_the_hub,
    has_begun,
    nameless,
    progress_of,
    report_in,
    revised,
    save_report,
    seating_in,
)
from companion.tournament.state import HERE, Report

LINGER_SECONDS = 60.0
_AT_A_TIME = 10  # between which the tables have their turn at the disk
_AS_HOST = Request(Source("key", "host", is_host=True))


class VenueName(NamedTuple):
    """A venue as its hub knows it. A file of the first release gives no name."""

    id: str
    name: str
    tournament: int = 0  # the hub's number for the one of its latest file


class Venue:
    def __init__(self, tables: Tables, writer: Writer, clock: Callable[[], float]) -> None:
        self._listeners: list[Callable[[], None]] = []
        self._table_listeners: list[Callable[[], None]] = []
        self._tables = tables
        self._writer = writer
        self._clock = clock
        self._won_at: dict[int, float] = {}  # by table, a game that is no heat
        self._last_seen: dict[int, object] = {}
        tables.listen(self._table_changed)

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called when there is something new to tell the hub."""
        self._listeners.append(listener)

    def listen_to_tables(self, listener: Callable[[], None]) -> None:
        """`listener` is called when a game begins or ends, so that `tend` has something to do."""
        self._table_listeners.append(listener)

    def take(self, given: Sequence[Seating]) -> None:
        for start in range(0, len(given), _AT_A_TIME):
            self._job(partial(self._take, given=given[start : start + _AT_A_TIME]))

    def plays_for(self) -> VenueName | None:
        """The venue whose files this box has been opening."""
        with self._writer.reading() as db:
            stored = load_setting(db, "plays-for")
            guests = seatings.open_for_others(db, HERE)
        if stored:
            return VenueName(**stored)
        return VenueName(seating_in(guests[0]).box, "") if guests else None

    def play_for(self, venue: VenueName, invited: Invitation | None) -> None:
        """Refuses a second venue's file, and one of a tournament that has been left behind."""
        if (present := self.plays_for()) and present.id != venue.id:
            raise Illegal("other-venue", text=venue.name or venue.id, name=present.name or "…")
        held, latest = self.invitation(), present.tournament if present else 0
        is_same = bool(held and invited and held.tournament == invited.tournament)
        # A file of 0.2.0 has no number, but heats that were held here give it away.
        was_held = held and invited and not is_same and self.walk_ins_played(invited.tournament)
        if not is_same and (venue.tournament < latest or (was_held and not venue.tournament)):
            raise Illegal("old-file")
        if venue.name or not present:
            named = venue._replace(tournament=max(venue.tournament, latest))._asdict()
            self._writer.run(lambda db: save_setting(db, "plays-for", named))
        is_later = not (held and invited and is_same and held.revision > invited.revision)
        if is_later and (invited or venue.tournament > latest):
            self.invite(invited)

    def stop_playing_for_others(self) -> None:
        """Forgets the venue, its invitation and its heats that have not begun. Results stay."""

        def forget(db: Connection) -> set[Table]:
            rows = {row: self._table_of(row) for row in seatings.open_for_others(db, HERE)}
            if any(table and has_begun(table.snapshot) for table in rows.values()):
                raise Illegal("heat-unconfirmed")
            for row, table in rows.items():
                if table:
                    self._abandon(db, table)
                seatings.forget(db, row.heat)
            save_setting(db, "plays-for", {})
            walk_ins.save_invitation(db, None)
            return set(filter(None, rows.values()))

        self._job(forget)

    def latest_title(self, box: str) -> str | None:
        with self._writer.reading() as db:
            row = seatings.latest_for(db, box)
        return seating_in(row).title if row else None

    def invitation(self) -> Invitation | None:
        with self._writer.reading() as db:
            return walk_ins.invitation(db)

    def invite(self, given: Invitation | None) -> None:
        if given != self.invitation():
            self._writer.run(lambda db: walk_ins.save_invitation(db, given))

    def seat_walk_ins(self, invited: Invitation, heat: str, names: Sequence[str]) -> None:
        """Makes a heat of them. Repeating a heat's id changes nothing."""

        def seat(db: Connection) -> set[Table]:
            if seatings.of_heat(db, heat):
                return set()
            return self._take(db, [walk_ins.new_seating(db, invited, heat, names)])

        self._job(seat)

    def walk_ins_played(self, tournament: str) -> list[WalkInHeat]:
        with self._writer.reading() as db:
            return walk_ins.played(db, seatings.walk_ins(db, tournament))

    def walk_ins_stored(self, tournament: str) -> int:
        """How many the hub has acknowledged."""
        with self._writer.reading() as db:
            return sum(row.stored > 0 for row in seatings.walk_ins(db, tournament))

    def unsent_walk_ins(self) -> list[WalkInHeat]:
        with self._writer.reading() as db:
            return walk_ins.played(db, seatings.unsent_walk_ins(db))

    def tend(self) -> None:
        """Notes how each heat stands, and gives free tables their next."""
        self._job(lambda db: set())

    def confirm(self, table: int, seen: int | None) -> None:
        """By this box's own host. A heat that is unfinished is given up."""

        def close(db: Connection) -> set[Table]:
            for row in seatings.at_tables(db):
                if (at := self._table_of(row)) and at.number == table:
                    if seen not in (None, at.snapshot.version):
                        raise Illegal("result-changed", number=seating_in(row).number)
                    self._close(db, row, at)
                    return {at}
            raise Illegal("no-such-heat")

        self._job(close)

    def unsent(self) -> list[Report]:
        with self._writer.reading() as db:
            return [report_in(row) for row in seatings.unsent(db)]

    def waiting(self) -> int:
        with self._writer.reading() as db:
            return len(seatings.queue(db, -1))

    def guest_heats(self) -> list[tuple[Seating, Report]]:
        """Those of another box's tournament that are at a table, or waiting for one."""
        with self._writer.reading() as db:
            return [
                (_with_names(db, row), report_in(row)) for row in seatings.open_for_others(db, HERE)
            ]

    def lingering(self) -> list[int]:
        """Tables that keep their own game a little longer, for its winner and for an undo."""
        since = self._clock() - LINGER_SECONDS
        return [table for table, at in list(self._won_at.items()) if at > since]

    def free_tables(self) -> list[Table]:
        idle = (t for t in self._tables if not (t.snapshot.under_way or t.snapshot.in_a_heat))
        return [table for table in idle if table.number not in self.lingering()]

    def stored(self, revisions: Mapping[str, int]) -> None:
        """The hub has these. A later one than ours, or an earlier than before, means a backup."""

        def note(db: Connection) -> None:
            with transaction(db):
                for heat, revision in revisions.items():
                    if (row := seatings.of_heat(db, heat)) and revision != row.stored:
                        row = replace(row, stored=revision)
                        seatings.save(
                            db, revised(row, revision + 1) if revision > row.revision else row
                        )

        self._writer.run(note)

    def _table_changed(self, table: Table) -> None:
        now = table.snapshot
        seen = (now.game_id, now.under_way, has_begun(now), None if now.under_way else now.version)
        if self._last_seen.get(table.number) != seen:
            self._last_seen[table.number] = seen
            self._won_at.pop(table.number, None)
            if now.game and now.game.winnings and not now.heat:
                self._won_at[table.number] = self._clock()
            for listener in self._table_listeners:
                listener()

    def _job(self, first: Callable[[Connection], set[Table]]) -> None:
        def job(db: Connection) -> None:
            changes = db.total_changes
            for step in (first, self._follow_the_tables, self._fill_free_tables):
                with transaction(db):
                    changed = step(db)
                for table in changed:
                    table.refresh(db)
            if db.total_changes != changes:
                for listener in self._listeners:
                    listener()

        self._writer.run(job)

    def _take(self, db: Connection, given: Iterable[Seating]) -> set[Table]:
        changed = set()
        for seating in given:
            row = seatings.of_heat(db, seating.heat)
            if row and seating.revision <= seating_in(row).revision:
                if not seating_in(row).walk_in_for:
                    # The hub has lost our answer, or has gone back to a backup.
                    seatings.save(db, replace(row, stored=0))
                continue
            table = row and self._table_of(row)
            changed |= {table} if table else set()
            is_decided = bool(seating.result and seating.result.begun and table)
            if row and (row.closed or is_decided or (table and has_begun(table.snapshot))):
                self._follow_seating(db, row, seating, table or None)
                continue
            if table:
                self._abandon(db, table)
            fresh = replace(row or Row(seating.heat, ""), seating=nameless(seating), game_id=None)
            save_report(db, replace(fresh, closed=seating.closed_on is not None), None)
            seatings.seat(
                db, seating.heat, [] if seating.closed_on else identify_seated(db, seating)
            )
        return changed

    def _follow_seating(self, db: Connection, row: Row, new: Seating, table: Table | None) -> None:
        """A game that has begun keeps its entries, but the hub says who they are and who won."""
        kept = seating_in(row)
        if (
            row.game_id
            and new.players
            and not kept.walk_in_for
            and {*new.entries} == {*kept.entries}
        ):
            known = dict(zip(new.entries, identify_seated(db, new), strict=True))
            seatings.seat(db, row.heat, people := [known[entry] for entry in kept.entries])
            heat_games.save_players(db, row.game_id, people)
        kept = replace(kept, revision=new.revision, closed_on=new.closed_on, result=new.result)
        save_report(db, row := replace(row, seating=nameless(kept)), table)
        follow_the_hub(db, row)

    def _follow_the_tables(self, db: Connection) -> set[Table]:
        changed = set()
        for row in seatings.at_tables(db):
            if table := self._table_of(row):
                seating = seating_in(row)
                progress = progress_of(table.snapshot, seating)
                if seating.closed_on and (progress == seating.closed_on or not progress.begun):
                    self._close(db, row, table)
                    changed.add(table)
                else:
                    save_report(db, row, table)
        return changed

    def _fill_free_tables(self, db: Connection) -> set[Table]:
        free = self.free_tables()
        queue = seatings.queue(db, len(free))
        for table, row in zip(free, queue, strict=False):
            seating, game_id = seating_in(row), random_id()
            people, names = zip(*seatings.seated(db, row.heat), strict=True)
            setup = Setup(names, rules=seating.rules, qualifiers=seating.advance)
            change = Change(db, table.number, table.snapshot, _AS_HOST, self._tables.today())
            change.save_start(game_id, setup, people)
            heat_games.attach(db, row.heat, game_id)
            save_report(db, replace(row, game_id=game_id), table)
        return set(free[: len(queue)])

    def _close(self, db: Connection, row: Row, table: Table) -> None:
        self._abandon(db, table)
        save_report(db, row := replace(row, closed=True), table)
        follow_the_hub(db, row)

    def _abandon(self, db: Connection, table: Table) -> None:
        if table.snapshot.under_way:
            Change(db, table.number, table.snapshot, _AS_HOST).play((Move("abandon"),), "")

    def _table_of(self, row: Row) -> Table | None:
        return next(
            (t for t in self._tables if row.game_id and t.snapshot.game_id == row.game_id), None
        )


def _with_names(db: Connection, row: Row) -> Seating:
    return replace(seating_in(row), names=tuple(name for _, name in seatings.seated(db, row.heat)))
