"""Between two games: gathering in the lobby, starting from it, and going back to the last game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.game.reports.previews import is_unplayed
from companion.game.setup import Setup
from companion.store import players, unplayed_games
from companion.store.database import random_id, transaction
from companion.table.commands import Change, Conflict
from companion.table.loading import load_table, save_preferences
from companion.table.lobby import Guest, Lobby
from companion.table.permissions import check_may_act
from companion.table.request_digests import setup_digest
from companion.table.snapshot import Snapshot


def edit_lobby(change: Change, edit: Callable[[Lobby], Lobby | None]) -> Snapshot:
    """A lobby that is not open yet begins with the last game's players, and their phones."""
    now = change.now
    if now.under_way:
        raise Conflict("game-under-way")
    if now.in_a_heat:
        raise Conflict("heat-unconfirmed")
    return replace(now, lobby=edit(now.lobby or _last_players(change.db, now)))


def start_from_lobby(change: Change, setup: Setup, guest_ids: Sequence[str]) -> Snapshot:
    """Each guest's phone gets its seat. The starter keeps score, unless a seated phone does."""
    now, device = change.now, change.request.source.device
    if change.is_retry(setup_digest(setup)):
        return now
    guests = now.lobby.guests if now.lobby else ()
    names = tuple(guest.name or str(seat) for seat, guest in enumerate(guests, 1))
    if list(guest_ids) != [guest.id for guest in guests] or setup.players != names:
        raise Conflict("lobby-changed")
    with transaction(change.db):
        started = change.start(setup, chosen=True, picked=[guest.player for guest in guests])
        preferences = started.preferences
        for guest, player in zip(guests, started.seated, strict=True):
            if guest.phone:
                preferences = preferences.seating(guest.phone, player)
        scorer = now.preferences.scorer
        stays = scorer and (preferences.one_scorer or scorer in preferences.phones.values())
        preferences = replace(preferences, scorer=scorer if stays else device)
        save_preferences(change.db, change.table, preferences)
    return replace(started, preferences=preferences)


def follows_a_game(db: Connection, now: Snapshot) -> bool:
    """Whether tonight has an earlier game at this table, which could be gone back to."""
    return now.game_id is not None and unplayed_games.follows_a_game(db, now.game_id)


def back_to_last_game(change: Change) -> Snapshot:
    """Drops a game that was started by mistake, as long as nothing has been played in it."""
    now, db = change.now, change.db
    check_may_act(now, change.request.source)
    if change.request.seen not in (None, now.version):
        raise Conflict("stale")
    if not (now.history and now.game_id and is_unplayed(now.history) and follows_a_game(db, now)):
        raise Illegal("no-way-back")
    with transaction(db):
        unplayed_games.drop(db, now.game_id, change.table, now.version + 1)
    return load_table(db, change.table, now)


def _last_players(db: Connection, now: Snapshot) -> Lobby:
    left = now.game.left if now.game else ()
    staying = [player for seat, player in enumerate(now.seated, 1) if seat not in left]
    phones = now.preferences.phones
    return Lobby(
        tuple(Guest(random_id(), players.label_of(db, p), p, phones.get(p)) for p in staying)
    )
