"""Judge, commit, announce. Every change runs on the writer's thread, one at a time."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.play import play
from companion.game.setup import Setup
from companion.store import game_log
from companion.store.database import bury_failed_commit, transaction
from companion.store.writer import Writer
from companion.table.between_games import LobbyEdit, edit_lobby, start_next_game
from companion.table.commands import Change, Conflict, Request
from companion.table.duplicate_moves import DuplicateMoves, counters_lost, move_digest
from companion.table.permissions import Source, check_may_act, only_seat
from companion.table.preferences import Preferences
from companion.table.scoring import close_showdown, report_losers
from companion.table.snapshot import Snapshot
from companion.table.stored_table import load_table, save_preferences

_WORDS = ("sto", "passo", "block")
_LOOK_AT_THE_CLOCK_SECONDS = 0.25
_MOST_SETTLED = 200


class Table:
    def __init__(
        self,
        number: int,
        writer: Writer,
        clock: Callable[[], float],
        today: Callable[[], str | None] = lambda: None,
        every_table: Iterable["Table"] = (),
    ) -> None:
        self.number = number
        self.duplicates = DuplicateMoves()
        self._writer = writer
        self._clock = clock
        self._today = today
        self._every_table = every_table
        self._listeners: list[Callable[[], None]] = []
        # Ids whose outcome has been told. One that was only held up must not land after that.
        self._settled: deque[str] = deque(maxlen=_MOST_SETTLED)
        stored = writer.run(lambda db: load_table(db, number, Snapshot()), patient=True)
        self.snapshot = replace(stored, undecided=stored.night is not None and not stored.in_a_heat)

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called after each change, and must return at once."""
        self._listeners.append(listener)

    def start(self, setup: Setup, request: Request) -> Snapshot:
        return self.change(request, lambda change: change.start(setup))

    def start_next_game(self, request: Request, revision: int | None = None) -> Snapshot:
        return self.change(request, lambda change: start_next_game(change, revision))

    def edit_lobby(self, edit: LobbyEdit, source: Source) -> Snapshot:
        return self.change(Request(source), lambda change: edit_lobby(change, edit))

    def play(self, move: Move, request: Request, times: int = 1) -> Snapshot:
        return self.change(request, lambda change: self._play(change, move, times))

    def report_losers(
        self, game_id: str | None, hand: int, seats: tuple[int, ...], request: Request
    ) -> Snapshot:
        """Where every tap on a seat goes, from a button, the knob or a phone."""

        def report(change: Change) -> Snapshot:
            _check_is_of(change.now, game_id)
            if self.duplicates.claim(Move("dealer", seats), request.source, change.at):
                raise Conflict("echo")  # the same tap that has just chosen the first dealer
            return report_losers(change, hand, seats)

        return self.change(request, report)

    def next_hand(self, game_id: str | None, hand: int, source: Source) -> Snapshot:
        def close(change: Change) -> Snapshot:
            _check_is_of(change.now, game_id)
            return close_showdown(change, hand)

        return self.change(Request(source), close)

    def was_saved(self, request_id: str) -> bool:
        """For a move that got no sure answer. It refuses until its own answer is final."""

        def look(db: Connection) -> bool:
            bury_failed_commit(db)
            self._settled.append(request_id)
            return game_log.repeats_request(db, self.number, request_id, "") is not None

        return self._writer.run(look)

    def tend(self) -> float:
        """Tells everyone when the open showdown lapses. Returns the seconds until it is due."""
        opening = self.snapshot.opening
        if opening is None or opening.lapsed:
            return math.inf

        def lapse(_: Connection) -> None:
            if self.snapshot.opening is opening:
                self._announce(replace(self.snapshot, opening=replace(opening, lapsed=True)))

        if self._clock() >= opening.until:
            self._writer.run(lapse)
        return _LOOK_AT_THE_CLOCK_SECONDS

    def prefer(self, choose: Callable[[Snapshot], Preferences], source: Source) -> Snapshot:
        def save(change: Change) -> Snapshot:
            preferences = choose(change.now)
            save_preferences(change.db, self.number, preferences)
            return replace(change.now, preferences=preferences)

        return self.change(Request(source), save)

    def show_pool(self, source: Source) -> Snapshot:
        return self.change(
            Request(source), lambda c: replace(c.now, pool_requests=c.now.pool_requests + 1)
        )

    def go_on(self, source: Source) -> Snapshot:
        """With the night that was open when the box started."""
        return self.change(Request(source), lambda change: replace(change.now, undecided=False))

    def alert(self, alerts: tuple[str, ...]) -> None:
        """What is wrong with the box, for everyone at the table to see."""
        if alerts != self.snapshot.alerts:
            self._writer.run(lambda _: self._announce(replace(self.snapshot, alerts=alerts)))

    def change(self, request: Request, make: Callable[[Change], Snapshot]) -> Snapshot:
        at = self._clock() if request.at is None else request.at

        def job(db: Connection) -> Snapshot:
            if request.id in self._settled:
                raise Conflict("stale")
            was = self.snapshot
            now = self._announce(make(self.begin_change(db, request, at)))
            self._tell_the_night(db, was, now)
            return now

        # A phone can try again; a press has nobody to repeat it, so it waits for the disk.
        return self._writer.run(job, patient=request.source.is_button)

    def begin_change(self, db: Connection, request: Request, at: float = 0) -> Change:
        """For a job on the writer's thread."""

        def snapshots() -> dict[int, Snapshot]:
            return {table.number: table.snapshot for table in self._every_table}

        return Change(db, self.number, self.snapshot, request, self._today(), at, snapshots)

    def refresh(self, db: Connection) -> None:
        """For a job on the writer's thread that has committed something that this table shows."""
        loaded = load_table(db, self.number, self.snapshot)
        self._announce(replace(loaded, books=loaded.books + 1))

    def _tell_the_night(self, db: Connection, was: Snapshot, now: Snapshot) -> None:
        """The night's other tables show its account too, and it closes for all of them."""
        is_closed = now.night != was.night
        if not (was.night and (is_closed or was.settled_money != now.settled_money)):
            return
        for other in self._every_table:
            if other is not self and (there := other.snapshot).night == was.night:
                reloaded = load_table(db, other.number, there) if is_closed else there
                other._announce(replace(reloaded, books=there.books + (not is_closed)))

    def _announce(self, snapshot: Snapshot) -> Snapshot:
        if snapshot.game_id != self.snapshot.game_id:
            self.duplicates = DuplicateMoves()
        if snapshot is not self.snapshot:
            self.snapshot = snapshot
            for listener in self._listeners:
                listener()
        return snapshot

    def _play(self, change: Change, move: Move, times: int) -> Snapshot:
        now, request, asked = change.now, change.request, move_digest(move)
        if change.is_retry(asked):
            return now
        check_may_act(now, request.source)
        seat = only_seat(now, request.source)
        is_own_word = move.verb in _WORDS and now.game and seat and seat == now.game.turn
        if not is_own_word and self.duplicates.claim(move, request.source, change.at):
            raise Conflict("echo")
        if request.seen is not None and not now.is_current_for(move, request.seen):
            raise Conflict("stale")
        with transaction(change.db):
            if self._explains_the_last_fine(change, move):
                undo = replace(change, request=Request(request.source))
                change = replace(change, now=undo.save((Move("undo"),)))
            moves = change.now.with_implied(move, always=request.source.is_button)
            after = change.play(moves * times, asked)
            if move.verb in _WORDS and now.preferences.way == "coins" and now.preferences.tracking:
                after = replace(after, preferences=replace(after.preferences, way="words"))
                save_preferences(change.db, self.number, after.preferences)
        assert now.game and after.game
        self.duplicates.note(move, now.game, after.game, request.source, change.at)
        return after

    def _explains_the_last_fine(self, change: Change, move: Move) -> bool:
        """Its payer reported a fine, and now comes the card that caused it, and takes its place."""
        history = change.now.history
        before = history and history.before_last_step
        if not (history and before and move.verb == "block"):
            return False
        fine = history.standing.last.moves[-1]
        try:
            is_same = fine.verb == "fine" and fine.seat in counters_lost(before, play(before, move))
        except Illegal:
            return False
        return is_same and self.duplicates.claim(fine, change.request.source, change.at)


def _check_is_of(now: Snapshot, game_id: str | None) -> None:
    if game_id != now.game_id:
        raise Conflict("stale")
