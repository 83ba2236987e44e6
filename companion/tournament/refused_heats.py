"""Finished heats that the hub could not take, kept for the organiser until the next tournament."""

from collections.abc import Mapping, Sequence
from functools import partial
from sqlite3 import Connection

from companion.common.json_fields import JsonObject
from companion.store import heat_games, players, tournaments
from companion.store.settings import load_setting, save_setting
from companion.store.writer import Writer
from companion.tournament.entrants import identify_walk_ins
from companion.tournament.formats.walk_ins import WalkInHeat
from companion.tournament.state import OtherVenue, Report

_SETTING = "refused-heats"
_MOST = 200


def note_walk_ins(
    writer: Writer, heats: Sequence[WalkInHeat], venues: Mapping[str, OtherVenue]
) -> None:
    """A venue's file also has its heats of earlier tournaments, which the hub took then."""
    with writer.reading() as db:
        unknown = [heat for heat in heats if not tournaments.players_in(db, heat.heat)][-_MOST:]
    for heat in unknown:
        people = [player for player, _ in identify_walk_ins(writer, [heat], venues)]
        writer.run(partial(_note, heat=heat.heat, box=heat.box, people=people))


def note_reports(db: Connection, reports: Sequence[Report]) -> None:
    for report in reports:
        if not heat_games.has_result(db, report.heat):
            _note(db, report.heat, report.box, tournaments.players_in(db, report.heat))


def listed(db: Connection) -> dict[str, JsonObject]:
    """By heat, its venue and whoever is known to have played."""
    return {
        heat: {"venue": box, "names": [players.label_of(db, one) for one in people]}
        for heat, (box, people) in load_setting(db, _SETTING).items()
    }


def forget(db: Connection) -> None:
    save_setting(db, _SETTING, {})


def _note(db: Connection, heat: str, box: str, people: list[str]) -> None:
    noted = load_setting(db, _SETTING)
    if heat not in noted:
        save_setting(db, _SETTING, dict([*noted.items(), (heat, [box, people])][-_MOST:]))
