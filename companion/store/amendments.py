"""The trail of changes to the past, each with the values that it replaced."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.json_fields import Fields, JsonObject
from companion.store.database import rows

Cells = Mapping[str, int | float | str | None]  # by column

# A table's own undo of a finished game. It is only listed: redo is what takes it back.
RESULT_TAKEN_BACK = "result-taken-back"


@dataclass(frozen=True)
class Edit:
    """A change to one row. It never holds a name, which must stay erasable."""

    table: str
    key: Cells
    before: Cells
    after: Cells


@dataclass(frozen=True)
class Subject:
    """What an amendment is about, for the sentence that tells it."""

    people: tuple[str, ...] = ()
    game: str = ""
    night: int = 0
    season: int = 0
    count: int = 0  # of games
    stake: int = 0
    unit: str = ""


@dataclass(frozen=True)
class Amendment:
    kind: str
    subject: Subject
    edits: Sequence[Edit] = ()


@dataclass(frozen=True)
class TrailEntry:
    number: int
    date: str | None
    by_host: bool
    taken_back: bool
    amendment: Amendment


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


def save(db: Connection, amendment: Amendment, date: str | None, *, by_host: bool) -> int:
    edits = [[one.table, one.key, one.before, one.after] for one in amendment.edits]
    subject = json.dumps(_subject_to_json(amendment.subject))
    query = "INSERT INTO amendments (kind, date, by_host, subject, edits) VALUES (?, ?, ?, ?, ?)"
    row = (amendment.kind, date, by_host, subject, json.dumps(edits))
    return db.execute(query, row).lastrowid or 0


def change_subject(db: Connection, number: int, subject: Subject) -> None:
    row = (json.dumps(_subject_to_json(subject)), number)
    db.execute("UPDATE amendments SET subject = ? WHERE number = ?", row)


def mark_taken_back(db: Connection, number: int) -> None:
    db.execute("UPDATE amendments SET taken_back = 1 WHERE number = ?", (number,))


def trail(db: Connection, before: int, most: int) -> list[TrailEntry]:
    """The latest first."""
    found = db.execute(
        "SELECT number, date, by_host, taken_back, kind, subject, edits FROM amendments"
        " WHERE number < ? ORDER BY number DESC LIMIT ?",
        (before, most),
    )
    return [
        TrailEntry(
            number,
            date,
            bool(by_host),
            bool(taken_back),
            Amendment(
                kind,
                _subject_from_json(Fields(json.loads(subject))),
                [Edit(table, key, was, now) for table, key, was, now in json.loads(edits)],
            ),
        )
        for number, date, by_host, taken_back, kind, subject, edits in found
    ]


def _read(db: Connection, table: str, key: Cells, columns: Cells) -> Cells | None:
    query = f"SELECT {', '.join(columns)} FROM {table} WHERE {_equal(key, ' AND ')}"
    return next(iter(rows(db, query, *key.values())), None)


def _write(db: Connection, table: str, key: Cells, cells: Cells) -> None:
    query = f"UPDATE {table} SET {_equal(cells, ', ')} WHERE {_equal(key, ' AND ')}"
    db.execute(query, (*cells.values(), *key.values()))


def _equal(cells: Cells, separator: str) -> str:
    return separator.join(f"{column} = ?" for column in cells)


def _subject_to_json(subject: Subject) -> JsonObject:
    return {
        "people": subject.people,
        "game": subject.game,
        "night": subject.night,
        "season": subject.season,
        "count": subject.count,
        "stake": subject.stake,
        "unit": subject.unit,
    }


def _subject_from_json(fields: Fields) -> Subject:
    return Subject(
        tuple(fields.list_of("people", str)),
        fields.required("game", str),
        fields.required("night", int),
        fields.required("season", int),
        fields.required("count", int),
        fields.required("stake", int),
        fields.required("unit", str),
    )
