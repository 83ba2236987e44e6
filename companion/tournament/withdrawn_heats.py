"""Heats of earlier tournaments that were closed while their box was out of touch.

The hub keeps saying so until that box answers, or it would play them at the next tournament.
"""

from collections.abc import Callable
from sqlite3 import Connection

from companion.common.json_fields import Fields
from companion.store.settings import load_setting, save_setting
from companion.tournament.formats.messages import Seating, read_seating, seating_of, write_seating
from companion.tournament.state import Tournament

_SETTING = "leftover-heats"


def load(db: Connection) -> list[Seating]:
    return [read_seating(Fields(one)) for one in load_setting(db, _SETTING).values()]


def add(db: Connection, ended: Tournament) -> None:
    seatings = (seating_of(ended, heat) for heat in ended.heats.values() if heat.undelivered)
    _save(db, load(db) + [seating.without_names() for seating in seatings])


def drop(db: Connection, is_done: Callable[[Seating], bool]) -> None:
    _save(db, [seating for seating in load(db) if not is_done(seating)])


def _save(db: Connection, seatings: list[Seating]) -> None:
    save_setting(db, _SETTING, {seating.heat: write_seating(seating) for seating in seatings})
