"""An amendment with today's names in place of its ids, ready to be put into words."""

from dataclasses import dataclass
from sqlite3 import Connection

from companion.store import players, seasons, statistics
from companion.store.amendments import Amendment
from companion.store.seasons import Season
from companion.store.statistics import Night


@dataclass(frozen=True)
class Told:
    amendment: Amendment
    names: tuple[str, ...]
    night: Night | None
    game: int  # its place in that night
    season: Season | None


def tell(db: Connection, amendment: Amendment) -> Told:
    subject = amendment.subject
    return Told(
        amendment,
        tuple(players.label_of(db, player) for player in subject.people),
        statistics.night(db, subject.night),
        statistics.place_in_its_night(db, subject.game),
        next((one for one in seasons.all_seasons(db) if one.number == subject.season), None),
    )
