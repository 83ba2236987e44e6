"""Loads a database as the box would, to find whatever in it would stop a start or an export."""

import json
from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

from companion.common.json_converter import from_json
from companion.store.database import load_setting
from companion.store.disk_errors import is_disk_trouble
from companion.store.examination import Unloadable
from companion.store.game_log import NO_TABLE
from companion.store.restoring import Versions
from companion.store.stored_games import stored_game
from companion.table.snapshot import Snapshot
from companion.table.stored_table import load_latest_game, load_lobby, load_preferences
from companion.table.tables import MAX_TABLES
from companion.tournament import hub_rows, venue_rows

Loader = Callable[[Connection, Any], object]

_HIGHEST_VERSION = 2**53  # that a page's JavaScript can count to


def trial_load(db: Connection, *, every_game: bool) -> list[Unloadable]:
    """Each table's latest game is played through. `every_game` also reads all the earlier ones."""
    latest = (
        f"SELECT id, max(first_version) FROM games WHERE table_id != {NO_TABLE} GROUP BY table_id"
    )
    faults = [
        *_failing(db, "settings", "name", _load_setting),
        *_failing(db, "players", "id", _load_player),
        *_failing(db, "games", "id", _resume_game, latest),
        *(_failing(db, "games", "id", _read_game) if every_game else ()),
        *_failing(db, "tournaments", "number", hub_rows.load),
        *_failing(db, "seatings", "heat", venue_rows.of_heat),
    ]
    return list(dict.fromkeys(faults))


def _failing(
    db: Connection, table: str, column: str, load: Loader, query: str | None = None
) -> Iterator[Unloadable]:
    for value, *_ in db.execute(query or f"SELECT {column} FROM {table}").fetchall():
        try:
            load(db, value)
        except Exception as error:  # damaged rows fail in every way that there is
            if is_disk_trouble(error):
                raise
            yield Unloadable(table, column, value)


def _expect(condition: object) -> None:
    if not condition:
        raise ValueError("not what the box stores")


def _load_setting(db: Connection, name: str) -> None:
    setting = load_setting(db, name)
    if name.startswith("table/"):
        Snapshot(preferences=load_preferences(db, int(name.removeprefix("table/")))).state.copy()
    elif name.startswith("lobby/"):
        table = int(name.removeprefix("lobby/"))
        load_lobby(db, table, load_preferences(db, table).variant)
    elif name == "versions":
        from_json(Versions, setting)
    elif name == "phones":
        _expect(all(isinstance(keys, str) for keys in setting.values()))
    elif name == "venues":
        hub_rows.venues(db)
    elif name == "leftover-heats":
        hub_rows.leftovers(db)


def _load_player(db: Connection, player: str) -> None:
    row = db.execute("SELECT id, name, folded FROM players WHERE id = ?", (player,)).fetchone()
    _expect(all(isinstance(value, str) for value in row))


def _resume_game(db: Connection, game: str) -> None:
    (table,) = db.execute("SELECT table_id FROM games WHERE id = ?", (game,)).fetchone()
    _expect(table in range(1, MAX_TABLES + 1))
    snapshot = load_latest_game(db, table, Snapshot())
    _expect(0 < snapshot.version < _HIGHEST_VERSION)
    json.dumps(snapshot.state)


def _read_game(db: Connection, game: str) -> None:
    stored = stored_game(db, game)
    _expect(stored and stored.record())
