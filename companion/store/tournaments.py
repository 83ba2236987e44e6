"""What the club's books need to know of a tournament."""

from sqlite3 import Connection


def titles(db: Connection) -> dict[int, str]:
    query = "SELECT number, json_extract(plan, '$.title') FROM tournaments ORDER BY number"
    return dict(db.execute(query))


def player_of(db: Connection, tournament: int, entry: int) -> str:
    query = "SELECT player_id FROM entries WHERE tournament = ? AND number = ?"
    return str(db.execute(query, (tournament, entry)).fetchone()[0])
