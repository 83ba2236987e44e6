"""A table at one moment. Ring, pages and API are all functions of this."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from companion.common.json_converter import to_json
from companion.game.moves import Move
from companion.game.reports.game_json import game_to_json
from companion.game.reports.legal_moves import play_or_list
from companion.game.rules import Rules
from companion.game.setup import Setup
from companion.game.state import Game, Phase
from companion.game.undo import History
from companion.game.variants.loader import find_variant, latest_revision, read_rules
from companion.store.stored_games import HeatLabel
from companion.table.lobby import Guest, Lobby
from companion.table.preferences import Preferences
from companion.table.showdown import BETWEEN_HANDS, Opening, Showdown, last_showdown, what_taps_do

_IDLE: dict[str, Any] = {
    "variant": None,
    "hand": 0,
    "phase": "idle",
    "dealer": None,
    "turn": None,
    "pool": 0,
    "stakes": 0,
    "winners": [],
    "seats": [],
    "legal": [],
    "news": [],
    "notices": [],
    "calls": [],
    "result": None,
}
_IMPLY_THE_SHOWDOWN = ("show", "lose")


@dataclass(frozen=True)
class Snapshot:
    version: int = 0
    game_id: str | None = None
    history: History | None = None
    unruled: History | None = None  # as it was played, if the host has overruled that
    player_ids: tuple[str, ...] = ()  # by entrant
    night: int | None = None
    closed_night: int | None = None  # its last, until it begins another
    # The box has started with a night open, and nobody has said yet whether it goes on.
    undecided: bool = False
    usual: Setup = field(default_factory=lambda: Setup(()))  # the stake and rules, between nights
    heat: HeatLabel | None = None
    preferences: Preferences = field(default_factory=Preferences)
    # A card sent by someone who saw this version, or a later one, is for this showdown.
    showdown_since: int = 0
    pool_requests: int = 0
    opening: Opening | None = None  # of the last showdown, until a move closes it
    stored_lobby: Lobby | None = None  # once somebody has opened it, until a game starts
    alerts: tuple[str, ...] = ()
    books: int = 0  # rises when the past is changed, so that open pages load it again

    @property
    def game(self) -> Game | None:
        return self.history.game if self.history else None

    @property
    def as_played(self) -> History | None:
        return self.unruled or self.history

    @property
    def refuses_moves(self) -> bool:
        return self.is_locked or self.unruled is not None

    @property
    def rules(self) -> Rules:
        """Of the game on the table, or else of the next."""
        return self.game.rules if self.game else self.lobby.terms.rules

    @cached_property
    def lobby(self) -> Lobby:
        return self.stored_lobby or self.lobby_as_last_game

    @property
    def lobby_as_last_game(self) -> Lobby:
        """Its players with their phones and buttons, and its terms in the table's variant."""
        game, preferences = self.game, self.preferences
        last = game.setup if game else self.usual
        same = last.rules.variant.name == preferences.variant
        rules = (
            latest_revision(last.rules) if same else read_rules(find_variant(preferences.variant))
        )
        seats = zip(last.players, self.seated, self.places, strict=False)
        guests = (
            Guest(
                player,
                "" if name == str(seat) else name,
                player,
                preferences.phones.get(player),
                place,
            )
            for seat, (name, player, place) in enumerate(seats, 1)
            if game and seat not in game.left
        )
        return Lobby(replace(last, players=(), rules=rules, qualifiers=0), tuple(guests))

    @property
    def lobby_is_open(self) -> bool:
        stored = self.stored_lobby
        return self.game is None or (stored is not None and stored.version == self.version)

    @property
    def lobby_revision(self) -> int | None:
        """None while it is not open."""
        return self.lobby.revision if self.lobby_is_open else None

    @property
    def places(self) -> tuple[int | None, ...]:
        """The button that was tapped for each seat. Buttons stay put when people change chairs."""
        tapped, entrants = self.preferences.places, self.game.entrants if self.game else ()
        unused = iter(tapped)
        return tuple(next(unused) if entrant <= len(tapped) else None for entrant in entrants)

    @cached_property
    def showdown(self) -> Showdown | None:
        return last_showdown(self.history) if self.history and not self.is_locked else None

    def open_showdown(self, at: float) -> Showdown | None:
        return self.showdown if self.opening and at < self.opening.until else None

    def opened(self, at: float) -> "Snapshot":
        """For the move that has just scored a hand."""
        showdown = self.showdown
        return replace(self, opening=Opening(at + showdown.seconds) if showdown else None)

    @property
    def scorer_stays(self) -> bool:
        """For the next game. Last week's scorer may not be here, unless that phone has a seat."""
        preferences, same_night = self.preferences, self.night is not None and not self.undecided
        is_here = same_night or preferences.scorer in preferences.phones.values()
        return preferences.scorer is not None and (is_here or preferences.one_scorer)

    @property
    def under_way(self) -> bool:
        return self.game is not None and self.game.phase is not Phase.OVER

    @property
    def settled_money(self) -> object:
        """What its game adds to the night's account, for telling when that has changed."""
        game = self.game
        counts = game and game.phase is Phase.OVER and game.pool
        return (game.paid, game.winnings, game.portions) if game and counts else None

    @property
    def skips_the_exchange(self) -> bool:
        """Turns are not tracked, so the next card or fine will say that the cards are down."""
        game = self.game
        return not self.preferences.tracking and game is not None and game.turn is not None

    @property
    def seated(self) -> tuple[str, ...]:
        """The players' ids, by seat. A record that is replayed has none."""
        entrants = self.game.entrants if self.game and self.player_ids else ()
        return tuple(self.player_ids[n - 1] for n in entrants)

    @property
    def present(self) -> dict[str, int]:
        """The seat of each player who has not left. One who came back has two in `seated`."""
        left = self.game.left if self.game else ()
        return {player: seat for seat, player in enumerate(self.seated, 1) if seat not in left}

    @property
    def in_a_heat(self) -> bool:
        """Until the host has confirmed its result."""
        return self.heat is not None and not self.heat.locked

    @property
    def is_locked(self) -> bool:
        """The game is a heat that has been confirmed or withdrawn."""
        is_heat = bool(self.player_ids and self.game and self.game.setup.qualifiers)
        return is_heat and not self.in_a_heat

    @property
    def has_one_scorer(self) -> bool:
        return self.preferences.one_scorer or self.in_a_heat

    def seat_of(self, device: str | None) -> int | None:
        return self._phones.index(device) + 1 if device and device in self._phones else None

    def with_implied(self, move: Move, *, always: bool = False) -> tuple[Move, ...]:
        """Puts the cards down first, if the table enters no words, or else `always`."""
        is_a_fine = move.amount < 0 and self.rules.adjust_is_a_fine
        implies = move.verb in _IMPLY_THE_SHOWDOWN or is_a_fine
        in_the_exchange = self.game is not None and self.game.turn is not None
        skips = self.skips_the_exchange or (always and in_the_exchange)
        return (Move("showdown"), move) if implies and skips else (move,)

    def after(self, moves: tuple[Move, ...], version: int) -> "Snapshot":
        assert self.history is not None
        history = play_or_list(self.history, *moves)
        before, game = self.history.game, history.game
        same_showdown = (
            (before.takes_cards or (len(moves) > 1 and moves[0].verb == "showdown"))
            and game.takes_cards
            and game.entrants == before.entrants
            and game.hand.number == before.hand.number
            and (game.phase is Phase.SHOWDOWN or before.phase is not Phase.SHOWDOWN)
        )
        since = self.showdown_since if same_showdown else version
        return replace(
            self,
            version=version,
            history=history,
            showdown_since=since,
            undecided=False,
            opening=self.opening if moves[-1].verb in BETWEEN_HANDS else None,
        )

    def is_current_for(self, move: Move, seen: int) -> bool:
        oldest = self.showdown_since if move.verb == "show" else self.version
        return oldest <= seen <= self.version

    @cached_property
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = {"version": self.version, "game": self.game_id}
        state |= game_to_json(self.history) if self.history else _IDLE
        if self.skips_the_exchange:
            state["legal"] = [*dict.fromkeys([*state["legal"], *_IMPLY_THE_SHOWDOWN])]
        if self.refuses_moves:
            state["legal"] = []
        is_open = self.opening is not None and not self.opening.lapsed
        hand, taps = what_taps_do(self.game, self.showdown if is_open else None)
        state |= {
            "seats": [seat | {"tap": taps.get(seat["seat"])} for seat in state["seats"]],
            "tap_hand": hand,
            "showdown": self.showdown and self.showdown.to_json() | {"open": is_open},
            "alerts": self.alerts,
            "night": self.night,
            "closed_night": self.closed_night,
            "books": self.books,
            "lobby": self.lobby.to_json() if self.lobby_is_open else None,
            "has_one_scorer": self.has_one_scorer,
            "heat": to_json(self.heat),
        }
        unstored = {"locked": self.preferences.locked, "phones": self._phones}
        return state | {"table": to_json(self.preferences) | unstored}

    @cached_property
    def encoded(self) -> bytes:
        """Made once, however many phones are listening."""
        return json.dumps(self.state, ensure_ascii=False, separators=(",", ":")).encode()

    @property
    def _phones(self) -> list[str | None]:
        phones, present = self.preferences.phones, self.present
        return [
            phones.get(player) if present.get(player, seat) == seat else None
            for seat, player in enumerate(self.seated, 1)
        ]
