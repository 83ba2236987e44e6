"""People. A name typed again is the same person, whatever its capitals and accents."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from sqlite3 import Connection

from companion.common.text import fold
from companion.store.database import random_id

# Tells two Marcos apart in a query on `players`. `find_or_add` reads it back.
LABEL = "players.name || iif(twin > 1, ' #' || twin, '')"


def find_or_add(db: Connection, name: str, taken: Collection[str]) -> str:
    """The id of someone who is not `taken`. A bare name means the first of its namesakes."""
    return find_or_add_namesakes(db, [name], taken)[0]


def find_or_add_namesakes(
    db: Connection, names: Sequence[str], taken: Collection[str]
) -> list[str]:
    """As `find_or_add` for each of `names`, which all fold alike, in one pass over the known."""
    folded = fold(names[0])
    query = "SELECT id, twin FROM players WHERE folded = ? AND name != '' ORDER BY twin"
    twins = dict(db.execute(query, (folded,))) if names[0] else {}
    meant = labelled(db, names[0])
    found = [meant] if meant and meant not in taken else []
    free = (player for player in twins if player not in taken)
    used = set(twins.values())
    unused = (twin for twin in count(1) if twin not in used)
    for name in names[len(found) :]:
        if player := next(free, None):
            db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player))
        else:
            row = (player := random_id(), name, folded, next(unused) if name else 1)
            db.execute("INSERT INTO players (id, name, folded, twin) VALUES (?, ?, ?, ?)", row)
        found.append(player)
    return found


def labelled(db: Connection, label: str) -> str | None:
    """Whom `Marco #2` names."""
    parts = re.fullmatch(r"(.+) #([0-9]{1,5})", label)
    query = "SELECT id FROM players WHERE folded = ? AND twin = ?"
    row = parts and db.execute(query, (fold(parts[1]), int(parts[2]))).fetchone()
    return str(row[0]) if row else None


def add(db: Connection, name: str) -> str:
    player = random_id()
    db.execute("INSERT INTO players (id, name, folded, twin) VALUES (?, '', '', 1)", (player,))
    rename(db, player, name)
    return player


def rename(db: Connection, player: str, name: str) -> None:
    query = "SELECT twin FROM players WHERE folded = ? AND id != ?"
    used = {twin for (twin,) in db.execute(query, (fold(name), player))} if name else set()
    twin = min(set(range(1, len(used) + 2)) - used)
    row = (name, fold(name), twin, player)
    db.execute("UPDATE players SET name = ?, folded = ?, twin = ? WHERE id = ?", row)


def name_of(db: Connection, player: str) -> str | None:
    row = db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    return str(row[0]) if row else None


def label_of(db: Connection, player: str) -> str:
    return str(db.execute(f"SELECT {LABEL} FROM players WHERE id = ?", (player,)).fetchone()[0])


def count_nameless(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM players WHERE folded = ''").fetchone()[0])


def have_met(db: Connection, one: str, other: str) -> bool:
    query = (
        "SELECT 1 FROM seats AS a JOIN seats AS b USING (game_id)"
        " WHERE a.player_id = ? AND b.player_id = ? AND a.seat AND b.seat"
    )
    return db.execute(query, (one, other)).fetchone() is not None


def is_known_only_tonight(db: Connection, player: str, night: int) -> bool:
    query = (
        "SELECT 1 FROM seats JOIN games ON id = game_id WHERE player_id = ?1 AND night != ?2"
        " UNION ALL SELECT 1 FROM entries WHERE player_id = ?1"
        " UNION ALL SELECT 1 FROM seated WHERE player_id = ?1"
    )
    return db.execute(query, (player, night)).fetchone() is None


def games_of(db: Connection, player: str) -> int:
    return int(
        db.execute("SELECT count(*) FROM seats WHERE player_id = ?", (player,)).fetchone()[0]
    )


def merge(db: Connection, player: str, into: str) -> None:
    """The row of `player` stays, nameless, since a table may still hold its id."""
    for table in ("seats", "entries", "seated"):
        db.execute(f"UPDATE {table} SET player_id = ? WHERE player_id = ?", (into, player))
    db.execute(
        "UPDATE players SET last_game = (SELECT max(last_game) FROM players WHERE id IN (?1, ?2))"
        " WHERE id = ?1",
        (into, player),
    )
    rename(db, player, "")


def regulars(db: Connection, most: int) -> list[str]:
    query = f"SELECT {LABEL} FROM players WHERE name != '' AND last_game ORDER BY last_game DESC"
    return sorted((label for (label,) in db.execute(f"{query} LIMIT ?", (most,))), key=fold)
