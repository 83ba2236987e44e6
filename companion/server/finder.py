"""Find your table: whether a tournament is running here, and where one of its entrants sits."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from sqlite3 import Connection

from companion.access.authentication import fingerprint
from companion.common.json_fields import JsonObject
from companion.common.likeness import searchable
from companion.server.current import app
from companion.store import tournament_activity
from companion.store.settings import load_setting, save_setting
from companion.store.writer import NotSaved
from companion.tournament.formats import views
from companion.tournament.formats.messages import Seating
from companion.tournament.standings import Standing
from companion.tournament.state import Report, Tournament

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

    def drawn_heats(self) -> list[tuple[int, str]]:
        """The round and the status of each."""
        return [(heat.round, heat.status) for heat in self.now.last_round if not heat.walk_in]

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

    def drawn_heats(self) -> list[tuple[int, str]]:
        return [(one.round, report.status) for one, report in self.heats if not one.walk_in_for]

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
            placed = {"name": one.name, "standing": views.standing_to_json(one), "elsewhere": True}
            found.setdefault(str(one.entry), placed)
        return found


def shown_tournament() -> AtTheHub | AtAVenue | None:
    """The tournament in which this box is a venue comes before any of its own."""
    hub, venue, link = (
        app.tournaments.local_link.hub,
        app.tournaments.local_link.venue,
        app.tournaments.to_hub.status(),
    )
    own, guests, invited = hub.latest, venue.guest_heats(), venue.invitation()
    sent = link.standings if link else None
    title = guests[-1][0].title if guests else sent.title if sent else None
    if invited and invited.is_open:
        title = title or invited.title
    if not own and (plays_for := venue.plays_for()):
        title = title or venue.latest_title(plays_for.id)
    if not title:
        return AtTheHub(own, hub.standings(own)) if own else None
    if not sent:
        return AtAVenue(title, guests, [], 0, is_over=False)
    return AtAVenue(title, guests, sent.first, sent.count, sent.is_over and bool(sent.first))


def tournament_stage() -> str:
    """Says "running" from a draw on, "waiting" if it may yet run, and otherwise "none"."""
    with app.writer.reading() as db:
        has_any = tournament_activity.has_any(db)
    shown = shown_tournament() if has_any else None  # which would load the club
    if shown is None or shown.is_over:
        return "none"
    heats = sorted(Counter(shown.drawn_heats()).items())
    return "running" if heats and not _is_left(f"{shown.id} {heats}") else "waiting"


def _is_left(progress: str) -> bool:
    """Whether the heats have stood like this since before yesterday.

    A box that lacks the date waits instead until a later night has been closed.
    Nothing in a tournament has a date, so the time runs from when this was first asked.
    """
    writer, today = app.writer, app.tables.today()

    def note(db: Connection) -> None:
        night = tournament_activity.latest_night(db)
        save_setting(db, _SETTING, {"progress": progress, "day": today, "night": night})

    with writer.reading() as db:
        seen = load_setting(db, _SETTING)
        if seen.get("progress") == progress:
            if today and seen["day"]:
                return abs(date.fromisoformat(today) - date.fromisoformat(seen["day"])).days > 1
            return tournament_activity.has_closed_night_after(db, seen["night"])
    with suppress(NotSaved):  # a full disk must not keep a table's page from opening
        writer.run(note)
    return False
