"""Between two games: gathering in the lobby, starting from it, and going back to the last game."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.moves import Move
from companion.game.setup import MIN_PLAYERS, check_table_size
from companion.game.variants.loader import latest_revision
from companion.store import game_log
from companion.store.database import random_id, transaction
from companion.table import commands
from companion.table.commands import Change, Conflict, Request
from companion.table.lobby import Lobby
from companion.table.permissions import check_may_act
from companion.table.snapshot import Snapshot
from companion.table.stored_table import load_lobby, load_table, save_lobby, save_preferences

LobbyEdit = Callable[[Lobby], Lobby]


def edit_lobby(change: Change, edit: LobbyEdit) -> Snapshot:
    """Any edit opens it, on every phone and on the box."""
    now, db = change.now, change.db
    change.check_between_games()
    lobby = edit(now.lobby)
    preferences = replace(now.preferences, variant=lobby.variant.name)
    with transaction(db):
        lobby = replace(lobby, revision=lobby.revision + 1, version=now.version)
        save_lobby(db, change.table, lobby)
        save_preferences(db, change.table, preferences)
        stored = load_lobby(db, change.table, preferences.variant)
    return replace(now, stored_lobby=stored, preferences=preferences)


def start_next_game(change: Change, revision: int | None = None) -> Snapshot:
    """From the lobby, which its starter saw at that `revision`. With none, a rematch."""
    now, source = change.now, change.request.source
    asked = "rematch" if revision is None else f"lobby {revision}"
    if change.is_retry(asked):
        return now
    change.check_may_start()
    if revision != now.lobby_revision:
        raise Conflict("lobby-changed")
    lobby = now.lobby if now.lobby_is_open else _rematch(now)
    setup, guests = lobby.setup, lobby.guests
    check_table_size(len(guests), setup.rules.variant)
    with transaction(change.db):
        player_ids = commands.identify(change.db, setup.players, [g.player for g in guests])
        phones = {player: g.phone for player, g in zip(player_ids, guests, strict=True) if g.phone}
        preferences = replace(now.preferences, phones=phones)
        if revision is not None and not replace(now, preferences=preferences).scorer_stays:
            preferences = replace(preferences, scorer=source.device)  # even if it has a seat
        seated = replace(change, now=replace(now, preferences=preferences))
        seated.save_start(random_id(), setup, player_ids, asked, [g.place for g in guests])
        started = load_table(change.db, change.table, now)
        dealer = commands.last_winners_seat(now, player_ids)
        if dealer and setup.rules.winner_deals:
            follow_on = replace(change, now=started, request=Request(source))
            started = follow_on.save((Move("dealer", (dealer,)),))
    return started


def follows_a_game(db: Connection, now: Snapshot) -> bool:
    """Whether tonight has an earlier game at this table, which could be gone back to."""
    return now.game_id is not None and game_log.follows_a_game(db, now.game_id)


def back_to_last_game(change: Change) -> Snapshot:
    """Drops a game that was started by mistake, as long as nothing was ever played in it."""
    now, db = change.now, change.db
    check_may_act(now, change.request.source)
    change.check_seen()
    if not (now.history and now.game_id and follows_a_game(db, now)) or now.history.ever_played:
        raise Illegal("no-way-back")
    with transaction(db):
        game_log.drop(db, now.game_id, change.table, now.version + 1)
    return load_table(db, change.table, now)


def _rematch(now: Snapshot) -> Lobby:
    """The same seats and rules, without whoever has left."""
    assert now.game is not None
    lobby = now.lobby_as_last_game
    if len(lobby.guests) < MIN_PLAYERS:
        raise Illegal("nobody-to-play")
    return replace(lobby, terms=replace(lobby.terms, rules=latest_revision(now.game.rules)))
