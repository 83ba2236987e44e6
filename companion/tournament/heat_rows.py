"""A heat's row at the box that plays it: its seating, and the result that goes back."""

import json
from dataclasses import replace
from sqlite3 import Connection

from companion.common.json_fields import Fields
from companion.game.places import places
from companion.store import heat_games, seatings
from companion.store.heat_games import Finisher
from companion.store.seatings import Row
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.tournament.formats.messages import (
    Seating,
    read_report,
    read_seating,
    write_report,
    write_seating,
)
from companion.tournament.state import HERE, Progress, Report


def save_report(db: Connection, row: Row, table: Table | None) -> None:
    """Saves the row, with a new revision of its result if there is anything new in that."""
    seating, last = seating_in(row), report_in(row) if row.result else None
    progress, number = Progress(), table.number if table else None
    if last and last.confirmed:
        progress, number = last.progress, last.table
    elif table and table.snapshot.game_id == row.game_id:
        progress = progress_of(table.snapshot, seating)
    report = Report(
        heat=row.heat,
        box=seating.box,
        revision=row.revision,
        seating=seating.revision,
        table=number,
        entries=seating.entries,
        progress=progress,
        confirmed=bool(row.closed),
        variant=seating.rules.variant.name,
    )
    if report != last:
        written = replace(row, result=json.dumps(write_report(report)))
        # A table's version jumps ahead when a backup is restored, and so must this.
        seatings.save(
            db, revised(written, max(row.revision + 1, table.snapshot.version if table else 0))
        )


def follow_the_hub(db: Connection, row: Row) -> None:
    """Once it is closed here, the heat's game takes the result that the hub has decided."""
    seating, game = seating_in(row), row.game_id
    if not (row.closed and game and seating.result) or seating.box == HERE:
        return
    through = seating.result.through if seating.result.begun else frozenset[int]()
    if through and set(seating.result.places or ()) == set(seating.entries):
        heat_games.save_result(db, game, [Finisher(e in through) for e in seating.entries])
    else:
        heat_games.clear_result(db, game)


def has_begun(snapshot: Snapshot) -> bool:
    """Choosing the dealer is not yet playing: the seats can still change."""
    steps = snapshot.as_played.standing if snapshot.as_played else None
    while steps and steps.before:
        if any(move.verb not in ("draw", "dealer", "seats") for move in steps.last.moves):
            return True
        steps = steps.before
    return False


def progress_of(snapshot: Snapshot, seating: Seating) -> Progress:
    game = snapshot.as_played.game if snapshot.as_played else None
    if game is None or not game.winnings:
        return Progress(has_begun(snapshot))
    entry = {seat: seating.entries[entrant - 1] for seat, entrant in enumerate(game.entrants, 1)}
    placed = {entry[seat]: place for seat, place in places(game).items()}
    return Progress(True, placed, frozenset(entry[seat] for seat in game.winnings))


def seating_in(row: Row) -> Seating:
    return read_seating(Fields(json.loads(row.seating)))


def nameless(seating: Seating) -> str:
    return json.dumps(write_seating(seating.without_names()))


def revised(row: Row, revision: int) -> Row:
    result = json.dumps(json.loads(row.result or "") | {"revision": revision})
    return replace(row, result=result, revision=revision)


def report_in(row: Row) -> Report:
    return read_report(Fields(json.loads(row.result or "")))
