"""Carries seatings and results between the hub and its own tables, as a link does for others."""

import math
import threading

from companion.common.errors import Illegal
from companion.store.writer import NotSaved
from companion.tournament.formats.walk_ins import Invitation, invitation_to
from companion.tournament.hub import Hub
from companion.tournament.state import HERE
from companion.tournament.venue import Venue


class LocalLink:
    def __init__(self, hub: Hub, venue: Venue) -> None:
        self.hub = hub
        self.venue = venue
        self.wake = threading.Event()
        self._due = True
        self._one_at_a_time = threading.Lock()
        hub.listen(self._changed)
        venue.listen_to_tables(self._changed)

    def invitation(self) -> Invitation | None:
        """To the open qualifying that this box's tables serve: another hub's, or else its own."""
        theirs, own = self.venue.invitation(), invitation_to(self.hub.latest, HERE)
        return theirs if theirs and (theirs.is_open or not own) else own

    def catch_up(self) -> None:
        with self._one_at_a_time:
            self.venue.tend()
            if played := [heat for heat in self.venue.unsent_walk_ins() if heat.box == HERE]:
                self.hub.take_walk_ins(played)
                self.venue.stored({heat.heat: heat.revision for heat in played})
            for _ in range(2):  # a result can close its heat, which is news for the table again
                if reports := [report for report in self.venue.unsent() if report.box == HERE]:
                    self.venue.stored(self.hub.take(reports))
                if not (seatings := self.hub.seatings(HERE)):
                    return
                self.venue.take(seatings)
            self._changed()

    def tend(self) -> float:
        """Returns the seconds until it should be called again, unless woken."""
        if not self._due:
            return math.inf
        self._due = bool(self.venue.lingering())
        try:
            self.catch_up()
        except NotSaved:
            self._due = True
        except Illegal:  # the tournament is full, as the organiser's next step will say
            pass
        return math.inf

    def _changed(self) -> None:
        self._due = True
        self.wake.set()
