"""What can happen to a table, each as a step from one snapshot to the next, saved on the way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.common.errors import Illegal, Refusal
from companion.game.moves import Move
from companion.game.setup import Setup
from companion.game.state import Game
from companion.game.undo import TIME_TRAVEL
from companion.store import game_log, players, trail
from companion.store.database import random_id, transaction
from companion.table.duplicate_moves import setup_digest
from companion.table.permissions import (
    Source,
    check_may_act,
    check_speaks_for,
    only_seat,
    signature,
)
from companion.table.showdown import hands_scored
from companion.table.snapshot import Snapshot
from companion.table.stored_table import load_table, save_lobby, save_preferences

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
    at: float = 0
    every_table: Callable[[], Mapping[int, Snapshot]] = dict  # by number

    def start(self, setup: Setup) -> Snapshot:
        """As a program does, with names and no lobby."""
        now, asked = self.now, setup_digest(setup)
        if self.is_retry(asked):
            return now
        self.check_may_start()
        with transaction(self.db):
            player_ids = identify(self.db, setup.players)
            staying = [player for player in now.seated if player in player_ids]
            places = dict(zip(now.seated, now.places, strict=True))
            kept = [places[player] for player in staying] if staying == list(player_ids) else []
            self.save_start(random_id(), setup, player_ids, asked, kept)
        return load_table(self.db, self.table, now)

    def save_start(
        self,
        game_id: str,
        setup: Setup,
        player_ids: Sequence[str],
        asked: str = "",
        places: Sequence[int | None] = (),
    ) -> None:
        """Within the caller's transaction."""
        now, source = self.now, self.request.source
        night = now.night or game_log.join_night(self.db, self.table, self.today, self._left_over())
        entry = game_log.Entry(
            self.table, now.version + 1, game_id, (), str(source), self.request.id, asked
        )
        game_log.save_start(self.db, entry, night, setup, player_ids)
        phones = {one: phone for one, phone in now.preferences.phones.items() if one in player_ids}
        preferences = replace(now.preferences, phones=phones, places=tuple(places))
        if setup.qualifiers:  # each heat chooses its own
            preferences = replace(preferences, scorer=None)
        elif setup.rules.variant.offered:
            preferences = replace(preferences, variant=setup.rules.variant.name)
        stays = replace(now, preferences=preferences).scorer_stays
        if source.device and not stays and source.device not in phones.values():
            preferences = replace(preferences, scorer=source.device)
        save_preferences(self.db, self.table, preferences)
        save_lobby(self.db, self.table, None)

    def play(self, moves: tuple[Move, ...], asked: str) -> Snapshot:
        """A verdict from people's cards opens the showdown. `lose` is exact, and does not."""
        now, source, move = self.now, self.request.source, moves[-1]
        with transaction(self.db):
            after = self.save(moves, asked)
            assert now.game and after.game
            if seat := only_seat(now, source):
                check_speaks_for(now.game, seat, move)
            self.note_result_taken_back(after)
        opens = not source.is_program and move.verb not in ("lose", *TIME_TRAVEL)
        is_scored = hands_scored(after.game) > hands_scored(now.game)
        return after.opened(self.at) if opens and is_scored else after

    def save(self, moves: tuple[Move, ...], asked: str = "", latecomer: str = "") -> Snapshot:
        """One step, whoever it speaks for. `latecomer` is the id for a `join`, if it is known."""
        now, source, move = self.now, self.request.source, moves[-1]
        if now.game is None or now.game_id is None:
            raise Illegal("no-game")
        if now.is_locked:
            raise Illegal("heat-locked")
        if not now.under_way and game_log.is_overruled(self.db, now.game_id):
            raise Illegal("game-amended")
        if now.heat and move.verb == "abandon" and not source.is_host:
            raise Illegal("not-in-a-heat")
        after = now.after(moves, now.version + 1)
        assert after.history and after.game
        if after.history.standing.last.number > MAX_STEPS and move.verb != "abandon":
            raise Illegal("game-too-long", high=MAX_STEPS)
        by = signature(now, source)
        entry = game_log.Entry(
            self.table, after.version, now.game_id, moves, by, self.request.id, asked
        )
        with transaction(self.db):
            if move.verb == "join":
                latecomer = latecomer or players.find_or_add(self.db, move.name, now.present)
                game_log.seat_player(self.db, now.game_id, len(after.game.seats), latecomer)
            game_log.save_move(self.db, entry, now.game, after.game)
            if move.verb == "join":
                after = load_table(self.db, self.table, after)
        return after

    def note_result_taken_back(self, after: Snapshot) -> None:
        """In the host's list of changes, within the caller's transaction."""
        now = self.now
        if now.game and after.game and now.game.winnings not in ({}, after.game.winnings):
            winners = tuple(now.seated[seat - 1] for seat in now.game.winnings)
            subject = trail.Subject(winners, now.game_id or "", now.night or 0)
            correction = trail.Correction(trail.RESULT_TAKEN_BACK, subject)
            trail.save(self.db, correction, self.today, by_host=False)

    def rewind(self, undos: int) -> Snapshot:
        if self.is_retry(asked := f"rewind {undos}"):
            return self.now
        self.check_seen()
        self.game_in_play()
        return self.play((Move("undo"),) * undos, asked)

    def close_night(self) -> Snapshot:
        """At all its tables, since they have one account.

        A game under way here is abandoned, and so is one that nobody has gone on with elsewhere.
        """
        self.check_seen()
        self.game_in_play()
        self._check_no_heat()
        others = {
            number: now
            for number, now in self.every_table().items()
            if number != self.table and now.night == self.now.night
        }
        for number, now in others.items():
            if now.in_a_heat or (now.under_way and not now.undecided):
                raise Illegal("table-still-playing", number=number)
        with transaction(self.db):
            unrepeated = replace(self, request=Request(self.request.source))
            if self.now.under_way:
                unrepeated.play((Move("abandon"),), "")
            for number, now in others.items():
                if now.under_way:
                    replace(unrepeated, table=number, now=now).save((Move("abandon"),))
            game_log.close_night(self.db, self.now.night or 0)
        return load_table(self.db, self.table, self.now)

    def is_retry(self, asked: str) -> bool:
        if self.request.id is None:
            return False
        repeats = game_log.repeats_request(self.db, self.table, self.request.id, asked)
        if repeats is False:
            raise Illegal("id-reused")
        return bool(repeats)

    def game_in_play(self) -> Game:
        """For somebody who may act on it."""
        check_may_act(self.now, self.request.source)
        if self.now.game is None:
            raise Illegal("no-game")
        return self.now.game

    def check_may_start(self) -> None:
        if self.now.preferences.scorer:
            check_may_act(self.now, self.request.source)
        self.check_between_games()
        self.check_seen()

    def check_between_games(self) -> None:
        if self.now.under_way:
            raise Conflict("game-under-way")
        self._check_no_heat()

    def check_seen(self) -> None:
        if self.request.seen not in (None, self.now.version):
            raise Conflict("stale")

    def _left_over(self) -> set[int]:
        """The nights that were open when the box started, and that no table has gone on with."""
        tables = self.every_table().values()
        going_on = {now.night for now in tables if not now.undecided}
        return {now.night for now in tables if now.night and now.night not in going_on}

    def _check_no_heat(self) -> None:
        if self.now.in_a_heat:
            raise Conflict("heat-unconfirmed")


def identify(
    db: Connection, names: Sequence[str], picked: Sequence[str | None] = ()
) -> tuple[str, ...]:
    """Each seat is whoever was `picked` for it, or else whom its name means.

    A seat with neither is a new person: sitting where somebody sat is no evidence.
    """
    known: dict[int, str] = {}
    for seat, chosen in enumerate(picked, 1):
        player = chosen and players.present_id(db, chosen)
        if player and player not in known.values():
            known[seat] = player
    typed = {
        seat: "" if name == str(seat) else name
        for seat, name in enumerate(names, 1)
        if seat not in known
    }
    found = players.identify(db, list(typed.values()), known.values())
    if picked:  # in the lobby, where the page asks about every name that could be somebody's
        for player, name in zip(found, typed.values(), strict=True):
            if len(players.exact_matches(db, name)) == 1:
                players.confirm_as_new(db, player)
    known |= zip(typed, found, strict=True)
    return tuple(known[seat] for seat in sorted(known))


def last_winners_seat(now: Snapshot, player_ids: Sequence[str]) -> int | None:
    """In the next game, if the last had one winner."""
    winners = [now.seated[seat - 1] for seat in now.game.winnings] if now.game else []
    playing = len(winners) == 1 and winners[0] in player_ids
    return player_ids.index(winners[0]) + 1 if playing else None
