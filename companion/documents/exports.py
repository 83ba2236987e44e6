"""The club's history as CSV, JSON or records, a piece at a time."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from companion.documents.csv_writer import Cell, Plain, csv_lines, euros
from companion.game.notation.record import GAME_MARK
from companion.store import statistics
from companion.store.database import reading
from companion.store.stored_games import stored_game

_COLUMNS = "night date table game status seat player winner unit paid won balance variant"


def export(database: Path, form: str) -> Iterator[bytes]:
    with reading(database) as db:
        for piece in {"csv": _csv, "json": _json, "records": _records}[form](db):
            yield piece.encode()


def export_to(file: Path, database: Path, form: str) -> None:
    with file.open("wb") as target:
        target.writelines(export(database, form))


def _games(db: Connection) -> Iterator[dict[str, Any]]:
    for night in reversed(statistics.nights(db, sys.maxsize, -1)):
        for game in statistics.games_of(db, night["number"]):
            won = any(seat["winner"] for seat in game["seats"])
            status = "won" if won else "abandoned" if game["over"] else "unfinished"
            yield {
                "night": night["number"],
                "date": night["date"],
                "table": night["table"],
                "status": status,
            } | game


def _csv(db: Connection) -> Iterator[str]:
    def rows() -> Iterator[list[Cell]]:
        yield [*_COLUMNS.split()]
        for number, game in enumerate(_games(db), 1):
            start = [
                game["night"],
                Plain(game["date"] or ""),
                game["table"],
                number,
                game["status"],
            ]
            for seat in game["seats"]:
                paid, won = seat["paid"], seat["won"] or 0
                balance = euros(won - paid if game["over"] else 0)
                player = [seat["seat"], seat["name"], int(seat["winner"]), game["unit"]]
                yield [*start, *player, euros(paid), euros(won), balance, game["variant"]]

    return csv_lines(rows())


def _json(db: Connection) -> Iterator[str]:
    yield '{"format": 1, "games": ['
    for index, game in enumerate(_games(db)):
        whole = game | {"hands": statistics.hands_of(db, game["id"])}
        yield ("," if index else "") + "\n" + json.dumps(whole, ensure_ascii=False)
    yield "\n]}\n"


def _records(db: Connection) -> Iterator[str]:
    for number, game in enumerate(_games(db), 1):
        date = f", {game['date']}" if game["date"] else ""
        stored = stored_game(db, game["id"])
        assert stored
        yield f"{GAME_MARK}{number}: night {game['night']}{date}\n{stored.record()}\n"
