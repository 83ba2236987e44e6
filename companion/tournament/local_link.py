"""Carries seatings and results between the hub and its own tables, as a link does for others."""

import math
import threading

from companion.store.writer import NotSaved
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

    def catch_up(self) -> None:
        with self._one_at_a_time:
            self.venue.tend()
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
        return math.inf

    def _changed(self) -> None:
        self._due = True
        self.wake.set()
