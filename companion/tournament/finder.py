"""Find your table: whether a tournament is running here, and where one of its entrants sits."""

import re
from dataclasses import dataclass, replace
from datetime import date
from sqlite3 import Connection

from companion.access.authentication import fingerprint
from companion.common.json_converter import JsonObject, from_json, to_json
from companion.common.names import searchable
from companion.store.database import load_setting, save_setting
from companion.tournament import venue_rows, views
from companion.tournament.messages import Report, Seating
from companion.tournament.standings import HubStandings, Standing
from companion.tournament.state import Tournament

_SETTING = "tournament-progress"


@dataclass(frozen=True)
class AtTheHub:
    """This box's own tournament."""

    now: Tournament
    ranked: list[Standing]

    @property
    def id(self) -> str:
        """Two boxes' first tournaments have one number, and a phone may meet both."""
        return fingerprint(f"{self.now.number} {self.now.plan.seed}")

    @property
    def is_over(self) -> bool:
        return self.now.champion is not None

    @property
    def is_drawn(self) -> bool:
        return any(not heat.walk_in for heat in self.now.last_round)

    def found(self, typed: str) -> list[JsonObject]:
        found = views.found(self.now, self.ranked, typed)
        return [one | {"who": str(one["entry"])} for one in found]

    def entrant(self, who: str) -> JsonObject | None:
        entry = self.now.entries.get(int(who)) if re.fullmatch("[0-9]{1,9}", who) else None
        if entry is None or entry.removed:
            return None
        return views.entrant_views(self.now, self.ranked, [entry.number])[0]


@dataclass(frozen=True)
class AtAVenue:
    """Another hub's, of which this box knows its own heats and any standings that were sent."""

    title: str
    heats: list[tuple[Seating, Report]]
    ranked: list[Standing]
    count: int  # of all the standings
    is_over: bool

    @property
    def id(self) -> str:
        return fingerprint(self.title)

    @property
    def is_drawn(self) -> bool:
        return any(not seating.walk_in_for for seating, _ in self.heats)

    def found(self, typed: str) -> list[JsonObject]:
        words = searchable(typed).split()
        entrants = (one | {"who": who} for who, one in self._entrants().items())
        found = [one for one in entrants if views.holds(searchable(one["name"]), words)]
        return found[: views.MOST_FOUND]

    def entrant(self, who: str) -> JsonObject | None:
        return self._entrants().get(who)

    def _entrants(self) -> dict[str, JsonObject]:
        """Those with a heat here are first. A walk-in has no entry until the hub has its result."""
        found: dict[str, JsonObject] = {}
        for seating, report in self.heats:
            heat = views.guest_heat_view(seating, report)
            for seat, entry in enumerate(seating.entries, 1):
                who = f"{seating.heat}/{seat}" if seating.walk_in_for else str(entry)
                found[who] = {"name": seating.names[seat - 1], "seat": seat, "heat": heat}
        for one in self.ranked:
            placed = {"name": one.name, "standing": to_json(one), "elsewhere": True}
            found.setdefault(str(one.entry), placed)
        return found


@dataclass(frozen=True)
class _Activity:
    """When a heat last changed at this box."""

    day: str | None = None
    night: int = 0  # the latest that had been opened


def at_a_venue(db: Connection, sent: HubStandings | None, *, has_own: bool) -> AtAVenue | None:
    """None unless this box is a venue in another's tournament. `sent` comes over the link."""
    guests = [
        (replace(row.seating, names=_names(db, row.heat)), row.report)
        for row in venue_rows.open_for_others(db)
    ]
    title = guests[-1][0].title if guests else sent.title if sent else None
    if (invited := venue_rows.invitation(db)) and invited.is_open:
        title = title or invited.title
    if not (title or has_own) and (venue := venue_rows.plays_for(db)):
        title = row.seating.title if (row := venue_rows.latest_for(db, venue.id)) else None
    if not title:
        return None
    if not sent:
        return AtAVenue(title, guests, [], 0, is_over=False)
    return AtAVenue(title, guests, sent.first, sent.count, sent.is_over and bool(sent.first))


def has_any(db: Connection) -> bool:
    """Whether the box has a tournament of its own, or has been given a heat."""
    query = "SELECT EXISTS (SELECT 1 FROM tournaments) OR EXISTS (SELECT 1 FROM seatings)"
    return bool(db.execute(query).fetchone()[0])


def note_activity(db: Connection, today: str | None) -> None:
    """For the transaction that changes a heat."""
    (night,) = db.execute("SELECT coalesce(max(number), 0) FROM nights").fetchone()
    if (now := _Activity(today, night)) != _last_activity(db):
        save_setting(db, _SETTING, to_json(now))


def note_first_activity(db: Connection, today: str | None) -> None:
    """Format 2 noted none, so the days of a tournament that it stored count from the upgrade."""
    if has_any(db) and not load_setting(db, _SETTING):
        note_activity(db, today)


def has_gone_quiet(db: Connection, today: str | None) -> bool:
    """Whether no heat has changed since before yesterday.

    A box that lacks the date waits instead until a later night has been closed.
    """
    last = _last_activity(db)
    if today and last.day:
        return abs(date.fromisoformat(today) - date.fromisoformat(last.day)).days > 1
    query = "SELECT 1 FROM nights WHERE number > ? AND closed"
    return db.execute(query, (last.night,)).fetchone() is not None


def _last_activity(db: Connection) -> _Activity:
    return from_json(_Activity, load_setting(db, _SETTING))


def _names(db: Connection, heat: str) -> tuple[str, ...]:
    return tuple(name for _, name in venue_rows.seated(db, heat))
