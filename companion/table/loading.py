"""A table as the database has it. Only its latest game is played through."""

from dataclasses import replace
from sqlite3 import Connection

from companion.common.json_converter import from_json, to_json
from companion.game.undo import History
from companion.store.settings import load_setting, save_setting
from companion.store.stored_games import heat_of, latest_game
from companion.store.unplayed_games import version_floor
from companion.table.preferences import Preferences
from companion.table.snapshot import Snapshot
from companion.table.stored_lobby import load_lobby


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
        now = replace(now, version=version, usual=replace(stored.setup, players=()))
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
