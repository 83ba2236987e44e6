"""Stores the heats that this box's tables have been given, and what goes back to their hub."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.common.json_converter import from_json, read_json, to_json
from companion.store.database import load_setting, save_setting
from companion.store.players import LABEL, fitted
from companion.tournament.messages import (
    HERE,
    Invitation,
    Report,
    Results,
    Seating,
    VenueName,
    WalkInHeat,
)

_BOX = "json_extract(seating, '$.box')"
_WALK_IN_FOR = "json_extract(seating, '$.walk_in_for')"


@dataclass(frozen=True)
class Row:
    """A heat at the box that plays it."""

    seating: Seating  # its names are stored apart, by `seat`
    report: Report
    game_id: str | None = None
    stored: int = 0  # the revision of the report that the hub has

    @property
    def heat(self) -> str:
        return self.seating.heat

    @property
    def closed(self) -> bool:
        return self.report.confirmed

    def revised(self, revision: int) -> "Row":
        return replace(self, report=replace(self.report, revision=revision))


def of_heat(db: Connection, heat: str) -> Row | None:
    return next(iter(_where(db, "heat = ?", heat)), None)


def at_tables(db: Connection) -> list[Row]:
    return _where(db, "NOT closed AND game_id IS NOT NULL")


def queue(db: Connection, most: int) -> list[Row]:
    return _where(db, "NOT closed AND game_id IS NULL ORDER BY rowid LIMIT ?", most)


def count_waiting(db: Connection) -> int:
    query = "SELECT count(*) FROM seatings WHERE NOT closed AND game_id IS NULL"
    return int(db.execute(query).fetchone()[0])


def open_for_others(db: Connection) -> list[Row]:
    return _where(db, f"NOT closed AND {_BOX} != ? ORDER BY rowid", HERE)


def latest_for(db: Connection, box: str) -> Row | None:
    return next(iter(_where(db, f"{_BOX} = ? ORDER BY rowid DESC LIMIT 1", box)), None)


def unsent(db: Connection) -> Results:
    reported = _where(db, f"revision > stored AND {_WALK_IN_FOR} IS NULL")
    played = _walk_ins(db, f"revision > stored AND {_WALK_IN_FOR} IS NOT NULL")
    return Results([row.report for row in reported], played)


def walk_ins_played(db: Connection, tournament: str) -> tuple[WalkInHeat, ...]:
    return _walk_ins(db, f"{_WALK_IN_FOR} = ?", tournament)


def count_walk_ins(db: Connection, tournament: str, *, only_stored: bool = False) -> int:
    query = f"SELECT count(*) FROM seatings WHERE {_WALK_IN_FOR} = ? AND stored >= ?"
    return int(db.execute(query, (tournament, only_stored)).fetchone()[0])


def forget(db: Connection, heat: str) -> None:
    db.execute("DELETE FROM seated WHERE heat = ?", (heat,))
    db.execute("DELETE FROM seatings WHERE heat = ?", (heat,))


def save(db: Connection, row: Row) -> None:
    seating, report = (
        json.dumps(to_json(one)) for one in (row.seating.without_names(), row.report)
    )
    db.execute(
        "INSERT INTO seatings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (heat) DO UPDATE"
        " SET (seating, game_id, closed, result, revision, stored) = (?2, ?3, ?4, ?5, ?6, ?7)",
        (row.heat, seating, row.game_id, row.closed, report, row.report.revision, row.stored),
    )


def seat(db: Connection, heat: str, players: Sequence[str]) -> None:
    db.execute("DELETE FROM seated WHERE heat = ?", (heat,))
    rows = [(heat, seat, player) for seat, player in enumerate(players, 1)]
    db.executemany("INSERT INTO seated VALUES (?, ?, ?)", rows)


def seated(db: Connection, heat: str) -> list[tuple[str, str]]:
    """Each player's id and label, in seat order."""
    query = f"SELECT id, {LABEL} FROM seated JOIN players ON id = player_id WHERE heat = ?"
    found = db.execute(f"{query} ORDER BY seat", (heat,))
    return [(player, fitted(label)) for player, label in found]


def seated_under(db: Connection, title: str) -> list[str]:
    """Everyone who has had a seat in a tournament of that title."""
    query = "SELECT player_id FROM seatings JOIN seated USING (heat)"
    found = db.execute(f"{query} WHERE json_extract(seating, '$.title') = ?", (title,))
    return [player for (player,) in found]


def invitation(db: Connection) -> Invitation | None:
    stored = load_setting(db, "invitation")
    return from_json(Invitation, stored) if stored else None


def save_invitation(db: Connection, given: Invitation | None) -> None:
    save_setting(db, "invitation", to_json(given) or {})


def plays_for(db: Connection) -> VenueName | None:
    """The venue whose files this box has been opening, or else whose heats it holds."""
    if stored := load_setting(db, "plays-for"):
        return from_json(VenueName, stored)
    return next((VenueName(row.seating.box) for row in open_for_others(db)), None)


def save_plays_for(db: Connection, venue: VenueName | None) -> None:
    save_setting(db, "plays-for", to_json(venue) or {})


def _walk_ins(db: Connection, condition: str, *values: object) -> tuple[WalkInHeat, ...]:
    """Those that were finished and confirmed. A heat that was given up never counts."""
    heats = []
    for row in _where(db, f"closed AND {condition} ORDER BY rowid", *values):
        if row.seating.walk_in_for and row.report.progress.places:
            people, names = zip(*seated(db, row.heat), strict=True)
            heats.append(
                WalkInHeat(
                    tournament=row.seating.walk_in_for,
                    box=row.seating.box,
                    heat=row.heat,
                    revision=row.report.revision,
                    advance=row.seating.advance,
                    names=names,
                    progress=row.report.progress,
                    players=people,
                )
            )
    return tuple(heats)


def _where(db: Connection, condition: str, *values: object) -> list[Row]:
    query = f"SELECT seating, result, game_id, stored FROM seatings WHERE {condition}"
    return [
        Row(read_json(Seating, seating), read_json(Report, report), game_id, stored)
        for seating, report, game_id, stored in db.execute(query, values)
    ]
