"""The one trail of corrections, each with what is needed to take it back. It holds no name."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.common.errors import Illegal
from companion.common.json_converter import read_json, to_json
from companion.game.facts import Fact
from companion.store.database import insert, rows

Cells = Mapping[str, int | float | str | None]  # by column

# A table's own undo of a finished game. It is only listed: redo is what takes it back.
RESULT_TAKEN_BACK = "result-taken-back"


class Edit(NamedTuple):
    """A change to one row. It is stored as a list, in this order."""

    table: str
    key: Cells
    before: Cells
    after: Cells


@dataclass(frozen=True)
class Subject:
    """What a correction is about, for the sentence that tells it. Its field names are stored."""

    people: Sequence[str] = ()
    game: str = ""
    night: int = 0
    season: int = 0
    count: int = 0  # of games
    stake: int = 0
    unit: str = ""


@dataclass(frozen=True)
class Correction:
    kind: str
    subject: Subject = Subject()
    edits: Sequence[Edit] = ()
    tournament: int | None = None
    facts: Sequence[Fact] = ()  # what it changes in that tournament
    patch: str | None = None  # by which the tournament takes it back
    request_id: str | None = None
    # These are only for its preview, and are not stored.
    games: Collection[str] = ()  # that it changes without an edit
    warnings: Sequence[Fact] = ()


@dataclass(frozen=True)
class TrailEntry:
    number: int
    date: str | None
    by_host: bool
    taken_back: bool
    correction: Correction


def edit(db: Connection, table: str, key: Cells, after: Cells) -> Edit:
    """Changes one row, and returns what is needed to change it back."""
    before = _read(db, table, key, after)
    assert before is not None
    _write(db, table, key, after)
    return Edit(table, key, before, after)


def revert(db: Connection, edits: Sequence[Edit]) -> None:
    """Refuses if any of those values has been changed again since."""
    for one in reversed(edits):
        if _read(db, one.table, one.key, one.after) != one.after:
            raise Illegal("changed-since")
        _write(db, one.table, one.key, one.before)


def save(db: Connection, correction: Correction, date: str | None, *, by_host: bool) -> int:
    return insert(db, "trail", {"date": date, "by_host": by_host, **_to_cells(correction)})


def rewrite(db: Connection, number: int, correction: Correction) -> None:
    """For an import, which is made a few games at a time."""
    _write(db, "trail", {"number": number}, _to_cells(correction))


def mark_taken_back(db: Connection, number: int) -> None:
    _write(db, "trail", {"number": number}, {"taken_back": 1})


def latest(db: Connection, before: int, most: int, tournament: int = 0) -> list[TrailEntry]:
    """The latest first: all of them, or those that changed one tournament."""
    query = "SELECT * FROM trail WHERE number < ? AND ? IN (0, tournament) ORDER BY number DESC"
    return list(map(_from_row, rows(db, f"{query} LIMIT ?", before, tournament, most)))


def standing(db: Connection, number: int) -> Correction:
    """The correction with that number. Refuses one that cannot be taken back, or has been."""
    query = "SELECT * FROM trail WHERE number = ? AND NOT taken_back AND kind != ?"
    for row in rows(db, query, number, RESULT_TAKEN_BACK):
        return _from_row(row).correction
    raise Illegal("nothing-changes")


def has_request(db: Connection, request_id: str) -> bool:
    return bool(rows(db, "SELECT 1 FROM trail WHERE request_id = ?", request_id))


def _to_cells(correction: Correction) -> Cells:
    return {
        "kind": correction.kind,
        "subject": json.dumps(to_json(correction.subject)),
        "edits": json.dumps(correction.edits),
        "tournament": correction.tournament,
        "facts": json.dumps([[one.kind, one.details] for one in correction.facts]),
        "patch": correction.patch,
        "request_id": correction.request_id,
    }


def _from_row(row: Mapping[str, Any]) -> TrailEntry:
    correction = Correction(
        row["kind"],
        read_json(Subject, row["subject"]),
        [Edit(*one) for one in json.loads(row["edits"])],
        row["tournament"],
        [Fact(*one) for one in json.loads(row["facts"])],
        row["patch"],
    )
    return TrailEntry(
        row["number"], row["date"], bool(row["by_host"]), bool(row["taken_back"]), correction
    )


def _read(db: Connection, table: str, key: Cells, columns: Cells) -> Cells | None:
    query = f"SELECT {', '.join(columns)} FROM {table} WHERE {_equal(key, ' AND ')}"
    return next(iter(rows(db, query, *key.values())), None)


def _write(db: Connection, table: str, key: Cells, cells: Cells) -> None:
    query = f"UPDATE {table} SET {_equal(cells, ', ')} WHERE {_equal(key, ' AND ')}"
    db.execute(query, (*cells.values(), *key.values()))


def _equal(cells: Cells, separator: str) -> str:
    return separator.join(f"{column} = ?" for column in cells)
