"""Judge, commit, announce. Every change runs on the writer's thread, one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection

from companion.game.moves import Move
from companion.game.setup import Setup
from companion.store.writer import Writer
from companion.table.between_games import start_from_lobby
from companion.table.button_seating import Sitter
from companion.table.commands import Change, Conflict, Request
from companion.table.duplicate_moves import DuplicateMoves
from companion.table.loading import load_table, save_preferences
from companion.table.permissions import Source, check_may_act, only_seat
from companion.table.preferences import Preferences
from companion.table.request_digests import move_digest
from companion.table.scoring import score
from companion.table.snapshot import Snapshot


class Table:
    def __init__(
        self,
        number: int,
        writer: Writer,
        clock: Callable[[], float],
        today: Callable[[], str | None] = lambda: None,
    ) -> None:
        self.number = number
        self.duplicates = DuplicateMoves()
        self._writer = writer
        self._clock = clock
        self._today = today
        self._listeners: list[Callable[[], None]] = []
        stored = writer.run(lambda db: load_table(db, number, Snapshot()), patient=True)
        self.snapshot = replace(stored, undecided=stored.night is not None and not stored.in_a_heat)

    def listen(self, listener: Callable[[], None]) -> None:
        """`listener` is called after each change, and must return at once."""
        self._listeners.append(listener)

    def start(
        self,
        setup: Setup | None,
        request: Request,
        *,
        chosen: bool = False,
        sitters: Sequence[Sitter] = (),
    ) -> Snapshot:
        """As `Change.start`."""

        def start(change: Change) -> Snapshot:
            return replace(change, today=self._today()).start(setup, chosen=chosen, sitters=sitters)

        return self.change(request, start)

    def start_from_lobby(self, setup: Setup, guests: Sequence[str], request: Request) -> Snapshot:
        """As `between_games.start_from_lobby`."""

        def start(change: Change) -> Snapshot:
            return start_from_lobby(replace(change, today=self._today()), setup, guests)

        return self.change(request, start)

    def play(self, move: Move, request: Request) -> Snapshot:
        at = self._clock() if request.at is None else request.at
        return self.change(request, lambda change: self._play(change, move, at))

    def score(self, move: Move, request: Request, *, replacing: bool) -> Snapshot:
        """As `scoring.score`. A seat's button that reports the same loser is not counted too."""
        at, word = self._clock(), move_digest(move)
        after = self.change(request, lambda change: score(change, move, replacing=replacing))
        self.duplicates.note(word, by_button=False, at=at)
        return after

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
        def job(db: Connection) -> Snapshot:
            return self._announce(make(Change(db, self.number, self.snapshot, request)))

        # A phone can try again; a press has nobody to repeat it, so it waits for the disk.
        return self._writer.run(job, patient=request.source.is_button)

    def refresh(self, db: Connection) -> None:
        """For a job on the writer's thread that has committed something that this table shows."""
        self._announce(load_table(db, self.number, self.snapshot))

    def _announce(self, snapshot: Snapshot) -> Snapshot:
        if snapshot is not self.snapshot:
            self.snapshot = snapshot
            for listener in self._listeners:
                listener()
        return snapshot

    def _play(self, change: Change, move: Move, at: float) -> Snapshot:
        now, request = change.now, change.request
        word, by_button = move_digest(move), request.source.is_button
        if change.is_retry(word):
            return now
        check_may_act(now, request.source)
        seat = only_seat(now, request.source)
        own_turn = seat is not None and now.game is not None and seat == now.game.turn
        if not own_turn and self.duplicates.claim(word, by_button=by_button, at=at):
            raise Conflict("echo")
        if request.seen is not None and not now.is_current_for(move, request.seen):
            raise Conflict("stale")
        after = change.play(now.with_implied(move, by_button=by_button), word)
        self.duplicates.note(word, by_button=by_button, at=at)
        return after
