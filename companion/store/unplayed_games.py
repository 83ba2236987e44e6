"""Dropping a game that was started by mistake."""

from sqlite3 import Connection

from companion.store.settings import load_setting, save_setting


def follows_a_game(db: Connection, game_id: str) -> bool:
    """Whether its table played another in the same night. A tournament's heats are left alone."""
    query = (
        "SELECT earlier.qualifiers + earlier.hidden + game.qualifiers"
        " FROM games AS game JOIN games AS earlier"
        " ON earlier.night = game.night AND earlier.first_version < game.first_version"
        " WHERE game.id = ? ORDER BY earlier.first_version DESC LIMIT 1"
    )
    found = db.execute(query, (game_id,)).fetchone()
    return found is not None and found[0] == 0


def drop(db: Connection, game_id: str, table: int, version: int) -> None:
    """Within the caller's transaction. The table goes on from `version`, so that none repeats."""
    (first,) = db.execute("SELECT first_version FROM games WHERE id = ?", (game_id,)).fetchone()
    db.execute("DELETE FROM log WHERE table_id = ? AND version >= ?", (table, first))
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    raise_floor(db, table, version)


def raise_floor(db: Connection, table: int, version: int) -> None:
    save_setting(db, f"versions/{table}", {"floor": max(version, version_floor(db, table))})


def version_floor(db: Connection, table: int) -> int:
    return int(load_setting(db, f"versions/{table}").get("floor", 0))
