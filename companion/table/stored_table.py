"""A table as the database has it: its latest game played through, its preferences and its lobby."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection
from typing import Annotated

from companion.common.json_converter import INLINE, JsonObject, from_json, to_json
from companion.game.setup import Setup, Terms
from companion.game.undo import History
from companion.game.variants.loader import find_variant, read_rules
from companion.store import players
from companion.store.database import load_setting, save_setting
from companion.store.game_log import version_floor
from companion.store.stored_games import heat_of, latest_game
from companion.table.lobby import Guest, Guests, Lobby, Removed
from companion.table.preferences import Preferences
from companion.table.snapshot import Snapshot


@dataclass(frozen=True)
class _StoredLobby:
    """Its variant is kept with the table's preferences, since that outlasts the lobby."""

    guests: Guests
    removed: tuple[Removed, ...]
    stake: int
    terms: Annotated[JsonObject, INLINE]
    rules: JsonObject
    revision: int
    version: int | None


def load_table(db: Connection, table: int, was: Snapshot) -> Snapshot:
    """`was` gives what is never stored."""
    preferences = replace(load_preferences(db, table), locked=was.preferences.locked)
    now = Snapshot(
        preferences=preferences, alerts=was.alerts, pool_requests=was.pool_requests, books=was.books
    )
    now = load_latest_game(db, table, now)
    floor = load_setting(db, "versions").get("floor", 0)  # set by restoring a backup
    floor = max(floor, version_floor(db, table))
    if floor > now.version:
        now = replace(now, version=floor, showdown_since=floor)
    now = replace(now, stored_lobby=load_lobby(db, table, preferences.variant))
    if now.game_id is None or now.game_id != was.game_id:
        return now
    opening = was.opening if now.version == was.version and not now.unruled else None
    return replace(now, undecided=was.undecided, opening=opening)


def load_latest_game(db: Connection, table: int, now: Snapshot) -> Snapshot:
    """Plays the table's latest game through, onto a snapshot that has no game."""
    stored = latest_game(db, table)
    if stored and stored.night_closed:
        version = stored.log[-1].version if stored.log else stored.first_version
        usual = replace(stored.setup, players=())
        now = replace(now, version=version, usual=usual, closed_night=stored.night)
    elif stored:
        now = replace(
            now,
            version=stored.first_version,
            showdown_since=stored.first_version,
            game_id=stored.id,
            night=stored.night,
            heat=heat_of(db, stored.id),
            history=History.begin(stored.setup),
            player_ids=stored.player_ids,
        )
        for logged in stored.log:
            now = now.after(logged.moves, logged.version)
        if now.history and stored.ruling is not None:
            now = replace(now, history=now.history.overruled(stored.ruling), unruled=now.history)
    return now


def load_preferences(db: Connection, table: int) -> Preferences:
    return from_json(Preferences, load_setting(db, f"table/{table}"))


def save_preferences(db: Connection, table: int, preferences: Preferences) -> None:
    save_setting(db, f"table/{table}", to_json(preferences))


def save_lobby(db: Connection, table: int, lobby: Lobby | None) -> None:
    """A known guest is kept by id alone, so that a name stays erasable."""
    stored = None
    if lobby:
        lobby, setup = _each_guest(lobby, _without_known_name), lobby.terms
        stored = _StoredLobby(
            lobby.guests,
            lobby.removed,
            setup.stake,
            to_json(setup.terms),
            {**setup.rules.changed_options},
            lobby.revision,
            lobby.version,
        )
    save_setting(db, f"lobby/{table}", to_json(stored) or {})


def load_lobby(db: Connection, table: int, variant: str) -> Lobby | None:
    """With the names as they are now, whatever the host has corrected, merged or erased."""
    if not (setting := load_setting(db, f"lobby/{table}")):
        return None
    stored = from_json(_StoredLobby, setting)
    rules = read_rules(find_variant(variant), stored.rules)
    setup = Setup((), stored.stake, rules, Terms().changed(stored.terms))
    lobby = Lobby(setup, stored.guests, stored.removed, stored.revision, stored.version)
    lobby = _each_guest(lobby, partial(_with_present_name, db))
    return replace(lobby, guests=_each_once(lobby.guests)).in_button_order()


def _each_guest(lobby: Lobby, change: Callable[[Guest], Guest]) -> Lobby:
    removed = tuple(replace(one, guest=change(one.guest)) for one in lobby.removed)
    return replace(lobby, guests=tuple(map(change, lobby.guests)), removed=removed)


def _without_known_name(guest: Guest) -> Guest:
    return replace(guest, name="") if guest.player else guest


def _with_present_name(db: Connection, guest: Guest) -> Guest:
    player = players.present_id(db, guest.player or "")
    name = players.label_of(db, player) if player else guest.name
    return replace(guest, player=player, name=name)


def _each_once(guests: Iterable[Guest]) -> Guests:
    """Two guests whom the host has merged are one, with the phone and the button of either."""
    once: dict[str, Guest] = {}
    for guest in guests:
        first = once.get(who := guest.player or guest.id, guest)
        place = guest.place if first.place is None else first.place
        once[who] = replace(first, phone=first.phone or guest.phone, place=place)
    return tuple(once.values())
