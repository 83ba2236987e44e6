"""The club's history as CSV, JSON or records, a piece at a time, or as a workbook."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from sqlite3 import Connection
from typing import BinaryIO

from companion.club import history, imported_games
from companion.club.history import Night, PastGame, PastSeat
from companion.common.json_converter import to_json
from companion.common.money import EURO, decimals
from companion.game.notation.record import GAME_MARK
from companion.store.data_folder import DataFolder
from companion.store.examination import checked_reading
from companion.store.stored_games import stored_game
from companion.words.wording import Wording

Cell = str | int | Decimal | None

_MONTHS = "gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic|jan|may|jun|jul|aug|sep|oct|dec"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"(?is)[\W\d].*|true|false|vero|falso|({_MONTHS})[ ./-]*\d+")

_COLUMNS = "night date table game status seat player winner unit paid won balance variant place"


class Plain(str):
    """Text of our own, such as a date, that a spreadsheet is welcome to interpret."""


def money_cell(amount: int, unit: str) -> Decimal:
    return Decimal(amount).scaleb(-decimals(unit))


def money_of(game: PastGame, seat: PastSeat) -> list[Decimal]:
    """Paid, won and the balance. A game under way has no balance yet."""
    amounts = seat.paid, seat.won or 0, seat.balance * game.over
    return [money_cell(amount, game.unit) for amount in amounts]


def euros(cents: int) -> Decimal:
    return money_cell(cents, EURO)


def csv_lines(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=";").writerow(map(_written, row))
        yield line.getvalue()


def export(database: Path, form: str) -> Iterator[bytes]:
    with checked_reading(DataFolder(database.parent)) as db:
        for piece in {"csv": _csv, "json": _json, "records": _records}[form](db):
            yield piece.encode()


def write(target: BinaryIO, database: Path, form: str, language: str) -> None:
    """Only a workbook has a language."""
    if form == "xlsx":
        from companion.documents.workbook import write_workbook  # openpyxl is slow to load

        with checked_reading(DataFolder(database.parent)) as db:
            write_workbook(target, db, Wording(language))
    else:
        target.writelines(export(database, form))


def export_to(file: Path, database: Path, form: str, language: str) -> None:
    """For the worker process, which gives the file a folder of its own."""
    # openpyxl drafts each sheet in the temporary folder, and a box's /tmp is small.
    tempfile.tempdir = str(file.parent)
    with file.open("wb") as target:
        write(target, database, form, language)


def _written(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return str(cell).replace(".", ",")
    return f"'{cell}" if type(cell) is str and _NOT_TEXT.fullmatch(cell) else cell


def _games(db: Connection) -> Iterator[tuple[Night, PastGame]]:
    for night in history.all_nights(db):
        for game in history.games_of(db, night.number):
            yield night, game


def _status(game: PastGame) -> str:
    return "won" if game.winners else "abandoned" if game.over else "unfinished"


def _csv(db: Connection) -> Iterator[str]:
    def rows() -> Iterator[list[Cell]]:
        yield [*_COLUMNS.split()]
        for number, (night, game) in enumerate(_games(db), 1):
            start: list[Cell] = [night.number, Plain(night.date or ""), game.table, number]
            for seat in game.seats:
                player: list[Cell] = [seat.seat, seat.name, int(seat.winner)]
                money = money_of(game, seat)
                yield [*start, _status(game), *player, game.unit, *money, game.variant, seat.place]

    return csv_lines(rows())


def _json(db: Connection) -> Iterator[str]:
    yield '{"format": 1, "games": ['
    for index, (night, game) in enumerate(_games(db)):
        whole = {
            "night": night.number,
            "date": night.date,
            "table": game.table,
            "status": _status(game),
            **to_json(game),
            "id": imported_games.first_id(db, game.id),
            "hands": history.hands_of(db, game.id),
        }
        yield ("," if index else "") + "\n" + json.dumps(whole, ensure_ascii=False)
    yield "\n]}\n"


def _records(db: Connection) -> Iterator[str]:
    for number, (night, game) in enumerate(_games(db), 1):
        date = f", {night.date}" if night.date else ""
        stored = stored_game(db, game.id, labelled=True)
        assert stored
        yield f"{GAME_MARK}{number}: night {night.number}{date}\n{_remark(game)}{stored.record()}\n"


def _remark(game: PastGame) -> str:
    if game.void:
        return "# The host voided this game.\n"
    winners = ", ".join(str(seat.seat) for seat in game.winners)
    if game.on_paper:
        return f"# This game was played on paper, and won by seat {winners}.\n"
    return f"# The host gave this game to seat {winners}.\n" if game.awarded else ""
