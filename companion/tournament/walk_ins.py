"""Open qualifying at a venue: its invitation, and the heats that it makes from whoever is there."""

from collections.abc import Sequence
from sqlite3 import Connection

from companion.common.errors import Illegal
from companion.common.json_fields import Fields
from companion.store import seatings
from companion.store.seatings import Row
from companion.store.settings import load_setting, save_setting
from companion.tournament.formats.messages import Seating
from companion.tournament.formats.walk_ins import (
    Invitation,
    WalkInHeat,
    read_invitation,
    write_invitation,
)
from companion.tournament.heat_rows import report_in, seating_in

_SETTING = "invitation"


def invitation(db: Connection) -> Invitation | None:
    stored = load_setting(db, _SETTING)
    return read_invitation(Fields(stored)) if stored else None


def save_invitation(db: Connection, given: Invitation | None) -> None:
    save_setting(db, _SETTING, write_invitation(given) if given else {})


def new_seating(db: Connection, invited: Invitation, heat: str, names: Sequence[str]) -> Seating:
    if not invited.is_open:
        raise Illegal("qualifying-closed")
    if not invited.advance < len(names) <= invited.table_size:
        low, high = invited.advance + 1, invited.table_size
        raise Illegal("walk-in-count", low=low, high=high, number=len(names))
    return Seating(
        heat=heat,
        box=invited.box,
        revision=1,
        title=invited.title,
        round=1,
        number=len(seatings.walk_ins(db, invited.tournament)) + 1,
        advance=invited.advance,
        rules=invited.rules,
        entries=tuple(range(1, len(names) + 1)),
        names=tuple(names),
        closed_on=None,
        walk_in_for=invited.tournament,
    )


def played(db: Connection, rows: Sequence[Row]) -> list[WalkInHeat]:
    """Those of `rows` that were finished and confirmed. A heat that was given up never counts."""
    heats = []
    for row in rows:
        seating, report = seating_in(row), report_in(row)
        if seating.walk_in_for and row.closed and report.progress.places:
            people, names = zip(*seatings.seated(db, row.heat), strict=True)
            heats.append(
                WalkInHeat(
                    tournament=seating.walk_in_for,
                    box=seating.box,
                    heat=row.heat,
                    revision=row.revision,
                    advance=seating.advance,
                    names=names,
                    progress=report.progress,
                    players=people,
                )
            )
    return heats
