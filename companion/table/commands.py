"""What can happen to a table, each as a step from one snapshot to the next, saved on the way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.common.errors import Illegal, Refusal
from companion.game.moves import Move
from companion.game.setup import Setup
from companion.game.state import Game
from companion.store import game_log, players
from companion.store.database import random_id, transaction
from companion.table import player_matching
from companion.table.button_seating import ButtonSeating, Sitter
from companion.table.loading import load_table, save_preferences
from companion.table.permissions import (
    Source,
    check_may_act,
    check_speaks_for,
    only_seat,
    signature,
)
from companion.table.request_digests import setup_digest
from companion.table.snapshot import Snapshot

MAX_STEPS = 50_000  # each is held in memory for undo; a long game has about 1,000


class Conflict(Refusal):
    """The sender is behind the table."""


@dataclass(frozen=True)
class Request:
    source: Source
    id: str | None = None
    seen: int | None = None
    at: float | None = None  # when the button went down; otherwise it is now


@dataclass(frozen=True)
class Change:
    """One request, on the writer's thread."""

    db: Connection
    table: int
    now: Snapshot
    request: Request
    today: str | None = None

    def start(
        self,
        setup: Setup | None,
        *,
        chosen: bool = False,
        sitters: Sequence[Sitter] = (),
        picked: Sequence[str | None] = (),
    ) -> Snapshot:
        """With no `setup`, a rematch. The table keeps a variant that was `chosen` in set-up.

        `sitters` says who has each seat, if they sat down by tapping the box's seat buttons.
        `picked` does so for the seats that were given to a known player in the lobby.
        """
        now, asked = self.now, setup_digest(setup)
        by_the_table = chosen or setup is None
        if self.is_retry(asked):
            return now
        if now.preferences.scorer:
            check_may_act(now, self.request.source)
        if now.under_way:
            raise Conflict("game-under-way")
        self._check_no_heat()
        self._check_seen()
        with transaction(self.db):
            if setup is None:
                setup, player_ids = player_matching.rematch(now)
            elif sitters:
                player_ids = tuple(one.player or players.add(self.db, "") for one in sitters)
            else:
                player_ids = player_matching.identify(self.db, setup.players, picked)
            if chosen:
                preferences = replace(now.preferences, variant=setup.rules.variant.name)
                now = replace(now, preferences=preferences)
            places = tuple(one.place for one in sitters)
            replace(self, now=now).save_start(random_id(), setup, player_ids, asked, places)
            started = load_table(self.db, self.table, now)
            dealer = player_matching.last_winners_seat(now, player_ids)
            if dealer and by_the_table and setup.rules.winner_deals:
                follow_on = Change(self.db, self.table, started, Request(self.request.source))
                started = follow_on.play((Move("dealer", (dealer,)),), "")
        return started

    def save_start(
        self,
        game_id: str,
        setup: Setup,
        player_ids: Sequence[str],
        asked: str = "",
        places: tuple[int, ...] = (),
    ) -> None:
        """Within the caller's transaction."""
        now, source = self.now, self.request.source
        night = now.night or game_log.open_night(self.db, self.table, self.today)
        entry = game_log.Entry(
            self.table, now.version + 1, game_id, (), str(source), self.request.id, asked
        )
        game_log.save_start(self.db, entry, night, setup, player_ids)
        preferences = now.preferences.for_game(player_ids, source.device)
        kept = preferences.buttons.for_game(now.seated, player_ids)
        preferences = replace(preferences, buttons=ButtonSeating(places) if places else kept)
        if setup.qualifiers:  # each heat chooses its own
            preferences = replace(preferences, scorer=None)
        save_preferences(self.db, self.table, preferences)

    def play(self, moves: tuple[Move, ...], asked: str) -> Snapshot:
        now, source, move = self.now, self.request.source, moves[-1]
        if now.game is None or now.game_id is None:
            raise Illegal("no-game")
        if now.is_locked:
            raise Illegal("heat-locked")
        if not now.under_way and game_log.is_amended(self.db, now.game_id):
            raise Illegal("game-amended")
        if now.heat and move.verb == "abandon" and not source.is_host:
            raise Illegal("not-in-a-heat")
        after = now.after(moves, now.version + 1)
        assert after.history and after.game
        if after.history.standing.last.number > MAX_STEPS and move.verb != "abandon":
            raise Illegal("game-too-long", high=MAX_STEPS)
        if seat := only_seat(now, source):
            check_speaks_for(now.game, seat, move)
        by = signature(now, source)
        entry = game_log.Entry(
            self.table, after.version, now.game_id, moves, by, self.request.id, asked
        )
        with transaction(self.db):
            if move.verb == "join":
                latecomer = players.find_or_add(self.db, move.name, now.seated)
                game_log.seat_player(self.db, now.game_id, len(after.game.seats), latecomer)
            game_log.save_move(self.db, entry, now.game, after.game)
            if move.verb == "join":
                after = load_table(self.db, self.table, after)
        return after

    def rewind(self, undos: int) -> Snapshot:
        if self.is_retry(asked := f"rewind {undos}"):
            return self.now
        self._game()
        return self.play((Move("undo"),) * undos, asked)

    def close_night(self) -> Snapshot:
        """A game that is under way is abandoned. The night's account is kept."""
        self._game()
        self._check_no_heat()
        with transaction(self.db):
            if self.now.under_way:
                replace(self, request=Request(self.request.source)).play((Move("abandon"),), "")
            game_log.close_night(self.db, self.now.night or 0)
        return load_table(self.db, self.table, self.now)

    def is_retry(self, asked: str) -> bool:
        if self.request.id is None:
            return False
        repeats = game_log.repeats_request(self.db, self.table, self.request.id, asked)
        if repeats is False:
            raise Illegal("id-reused")
        return bool(repeats)

    def _game(self) -> Game:
        check_may_act(self.now, self.request.source)
        self._check_seen()
        if self.now.game is None:
            raise Illegal("no-game")
        return self.now.game

    def _check_seen(self) -> None:
        if self.request.seen not in (None, self.now.version):
            raise Conflict("stale")

    def _check_no_heat(self) -> None:
        if self.now.in_a_heat:
            raise Conflict("heat-unconfirmed")
