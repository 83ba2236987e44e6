"""Plays the heats that this box has been given. It alone owns them, so they need no hub."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.places import places
from companion.game.setup import Setup
from companion.store.database import random_id, transaction
from companion.store.writer import Writer
from companion.table.commands import Request
from companion.table.permissions import Source
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.table.tables import Tables
from companion.tournament import heat_games, venue_rows
from companion.tournament.entrants import identify_seated
from companion.tournament.finder import note_activity
from companion.tournament.heat_games import Finisher
from companion.tournament.messages import (
    HERE,
    Invitation,
    Progress,
    Report,
    Results,
    Seating,
    VenueName,
    WalkInHeat,
)
from companion.tournament.venue_rows import Row

LINGER_SECONDS = 60.0
_AT_A_TIME = 10  # between which the tables have their turn at the disk
_AS_HOST = Request(Source("key", "host", is_host=True))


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
        with self._writer.reading() as db:
            return venue_rows.plays_for(db)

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
        if venue.name:
            named = replace(venue, tournament=max(venue.tournament, latest))
            self._writer.run(lambda db: venue_rows.save_plays_for(db, named))
        is_later = not (held and invited and is_same and held.revision > invited.revision)
        if is_later and (invited or venue.tournament > latest):
            self.invite(invited)

    def stop_playing_for_others(self) -> None:
        """Forgets the venue, its invitation and its heats that have not begun. Results stay."""

        def forget(db: Connection) -> set[Table]:
            heats = {row.heat: self._table_of(row) for row in venue_rows.open_for_others(db)}
            if any(table and has_begun(table.snapshot) for table in heats.values()):
                raise Illegal("heat-unconfirmed")
            for heat, table in heats.items():
                if table:
                    _abandon(db, table)
                venue_rows.forget(db, heat)
            venue_rows.save_plays_for(db, None)
            venue_rows.save_invitation(db, None)
            return set(filter(None, heats.values()))

        self._job(forget)

    def invitation(self) -> Invitation | None:
        with self._writer.reading() as db:
            return venue_rows.invitation(db)

    def invite(self, given: Invitation | None) -> None:
        if given != self.invitation():
            self._writer.run(lambda db: venue_rows.save_invitation(db, given))

    def seat_walk_ins(self, invited: Invitation, heat: str, names: Sequence[str]) -> None:
        """Makes a heat of them. Repeating a heat's id changes nothing."""

        def seat(db: Connection) -> set[Table]:
            if venue_rows.of_heat(db, heat):
                return set()
            return self._take(db, [_walk_in_seating(db, invited, heat, names)])

        self._job(seat)

    def walk_ins_played(self, tournament: str) -> Sequence[WalkInHeat]:
        with self._writer.reading() as db:
            return venue_rows.walk_ins_played(db, tournament)

    def walk_ins_stored(self, tournament: str) -> int:
        """How many the hub has acknowledged."""
        with self._writer.reading() as db:
            return venue_rows.count_walk_ins(db, tournament, only_stored=True)

    def tend(self) -> None:
        """Notes how each heat stands, and gives free tables their next."""
        self._job(lambda db: set())

    def confirm(self, table: int, seen: int | None) -> None:
        """By this box's own host. A heat that is unfinished is given up."""

        def close(db: Connection) -> set[Table]:
            for row in venue_rows.at_tables(db):
                if (at := self._table_of(row)) and at.number == table:
                    if seen not in (None, at.snapshot.version):
                        raise Illegal("result-changed", number=row.seating.number)
                    _close(db, row, at)
                    return {at}
            raise Illegal("no-such-heat")

        self._job(close)

    def unsent(self) -> Results:
        with self._writer.reading() as db:
            return venue_rows.unsent(db)

    def waiting(self) -> int:
        with self._writer.reading() as db:
            return venue_rows.count_waiting(db)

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
                    if (row := venue_rows.of_heat(db, heat)) and revision != row.stored:
                        if revision > row.report.revision:
                            row = row.revised(revision + 1)
                        venue_rows.save(db, replace(row, stored=revision))

        if revisions:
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
                    if db.total_changes != changes:
                        note_activity(db, self._tables.today())
                for table in changed:
                    table.refresh(db)
            if db.total_changes != changes:
                for listener in self._listeners:
                    listener()

        self._writer.run(job)

    def _take(self, db: Connection, given: Iterable[Seating]) -> set[Table]:
        changed = set()
        for seating in given:
            row = venue_rows.of_heat(db, seating.heat)
            if row and seating.revision <= row.seating.revision:
                if not row.seating.walk_in_for:
                    # The hub has lost our answer, or has gone back to a backup.
                    venue_rows.save(db, replace(row, stored=0))
                continue
            table = self._table_of(row) if row else None
            changed |= {table} if table else set()
            is_decided = bool(seating.result and seating.result.begun and table)
            if row and (row.closed or is_decided or (table and has_begun(table.snapshot))):
                _follow_seating(db, row, seating, table)
                continue
            if table:
                _abandon(db, table)
            report = Report(
                heat=seating.heat,
                box=seating.box,
                revision=row.report.revision + 1 if row else 1,
                seating=seating.revision,
                table=None,
                entries=seating.entries,
                progress=Progress(),
                confirmed=seating.closed_on is not None,
            )
            venue_rows.save(db, Row(seating, report, stored=row.stored if row else 0))
            people = [] if seating.closed_on else identify_seated(db, seating)
            venue_rows.seat(db, seating.heat, people)
        return changed

    def _follow_the_tables(self, db: Connection) -> set[Table]:
        changed = set()
        for row in venue_rows.at_tables(db):
            if table := self._table_of(row):
                closed_on, progress = row.seating.closed_on, _progress(table.snapshot, row.seating)
                if closed_on and (progress == closed_on or not progress.begun):
                    _close(db, row, table)
                    changed.add(table)
                else:
                    _save_report(db, row, table)
        return changed

    def _fill_free_tables(self, db: Connection) -> set[Table]:
        free = self.free_tables()
        queue = venue_rows.queue(db, len(free))
        for table, row in zip(free, queue, strict=False):
            seating, game_id = row.seating, random_id()
            people, names = zip(*venue_rows.seated(db, row.heat), strict=True)
            setup = Setup(names, rules=seating.rules, qualifiers=seating.advance)
            table.begin_change(db, _AS_HOST).save_start(game_id, setup, people)
            heat_games.attach(db, row.heat, game_id)
            _save_report(db, replace(row, game_id=game_id), table)
        return set(free[: len(queue)])

    def _table_of(self, row: Row) -> Table | None:
        return next(
            (t for t in self._tables if row.game_id and t.snapshot.game_id == row.game_id), None
        )


def has_begun(snapshot: Snapshot) -> bool:
    """Choosing the dealer is not yet playing: the seats can still change."""
    steps = snapshot.as_played.standing if snapshot.as_played else None
    while steps and steps.before:
        if any(move.verb not in ("draw", "dealer", "seats") for move in steps.last.moves):
            return True
        steps = steps.before
    return False


def _progress(snapshot: Snapshot, seating: Seating) -> Progress:
    game = snapshot.as_played.game if snapshot.as_played else None
    if game is None or not game.winnings:
        return Progress(has_begun(snapshot))
    entry = {seat: seating.entries[entrant - 1] for seat, entrant in enumerate(game.entrants, 1)}
    placed = {entry[seat]: place for seat, place in places(game).items()}
    return Progress(True, placed, frozenset(entry[seat] for seat in game.winnings))


def _walk_in_seating(
    db: Connection, invited: Invitation, heat: str, names: Sequence[str]
) -> Seating:
    if not invited.is_open:
        raise Illegal("qualifying-closed")
    if not invited.advance < len(names) <= invited.table_size:
        low, high = invited.advance + 1, invited.table_size
        raise Illegal("walk-in-count", low=low, high=high, number=len(names))
    return Seating(
        heat=heat,
        box=invited.box,
        revision=1,
        title=invited.title,
        round=1,
        number=venue_rows.count_walk_ins(db, invited.tournament) + 1,
        advance=invited.advance,
        rules=invited.rules,
        entries=tuple(range(1, len(names) + 1)),
        names=tuple(names),
        walk_in_for=invited.tournament,
    )


def _follow_seating(db: Connection, row: Row, new: Seating, table: Table | None) -> None:
    """A game that has begun keeps its entries, but the hub says who they are and who won."""
    kept = row.seating
    if row.game_id and new.players and not kept.walk_in_for and {*new.entries} == {*kept.entries}:
        known = dict(zip(new.entries, identify_seated(db, new), strict=True))
        venue_rows.seat(db, row.heat, people := [known[entry] for entry in kept.entries])
        heat_games.save_players(db, row.game_id, people)
    kept = replace(kept, revision=new.revision, closed_on=new.closed_on, result=new.result)
    _follow_the_hub(db, _save_report(db, replace(row, seating=kept), table))


def _close(db: Connection, row: Row, table: Table) -> None:
    _abandon(db, table)
    _follow_the_hub(db, _save_report(db, row, table, confirm=True))


def _abandon(db: Connection, table: Table) -> None:
    if table.snapshot.under_way:
        table.begin_change(db, _AS_HOST).play((Move("abandon"),), "")


def _save_report(db: Connection, row: Row, table: Table | None, *, confirm: bool = False) -> Row:
    """Saves the row with a new revision of its report, if there is anything new in that."""
    report = replace(row.report, seating=row.seating.revision)
    if not row.closed:
        is_playing = table and table.snapshot.game_id == row.game_id
        progress = _progress(table.snapshot, row.seating) if table and is_playing else Progress()
        number = table.number if table else None
        report = replace(report, table=number, progress=progress, confirmed=confirm)
    if report != row.report:
        # A table's version jumps ahead when a backup is restored, and so must this.
        revision = max(report.revision + 1, table.snapshot.version if table else 0)
        venue_rows.save(db, row := replace(row, report=report).revised(revision))
    return row


def _follow_the_hub(db: Connection, row: Row) -> None:
    """Once it is closed here, the heat's game takes the result that the hub has decided."""
    seating, game = row.seating, row.game_id
    if not (row.closed and game and seating.result) or seating.box == HERE:
        return
    through = seating.result.through if seating.result.begun else frozenset[int]()
    if through and set(seating.result.places or ()) == set(seating.entries):
        heat_games.save_result(db, game, [Finisher(e in through) for e in seating.entries])
    else:
        heat_games.clear_result(db, game)
