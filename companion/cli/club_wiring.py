"""The parts that no move needs, wired together once the table is up."""

import math
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from companion.box.wiring import Wiring
from companion.game.variants.loader import offered_variants
from companion.server.services import Club
from companion.store.backups import Backups
from companion.store.folder import DataFolder
from companion.store.writer import Writer
from companion.system.workers import SLOW_STEP_SECONDS, Workers
from companion.table.tables import Tables


@dataclass
class Clubhouse:
    folder: DataFolder
    wiring: Wiring
    tables: Tables
    writer: Writer
    backups: Backups
    workers: Workers
    clock: Callable[[], float]
    _club: Club | None = None
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _opened: ExitStack = field(default_factory=ExitStack)

    def club(self) -> Club:
        with self._lock:
            self._club = self._club or self._open()
            return self._club

    def open(self) -> float:
        """As a worker's step, since heats and links must go on without anybody's asking."""
        self.club()
        return math.inf

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    def _open(self) -> Club:
        from companion.box.demo import Demo
        from companion.club.desk import Desk
        from companion.club.hub import Hub
        from companion.club.people import People
        from companion.club.venue import Venue
        from companion.link.box_end import BoxEnd
        from companion.link.hub_end import HubEnd

        hub, venue = Hub(self.writer), Venue(self.tables, self.writer, self.clock)
        desk = Desk(hub, venue)
        to_boxes = self._opened.enter_context(closing(HubEnd(self.folder, desk, self.clock)))
        to_hub = self._opened.enter_context(
            closing(BoxEnd(self.folder, venue, self.tables, self.clock))
        )
        demos = {
            variant.name: self._opened.enter_context(
                closing(Demo(variant, self.wiring, self.clock))
            )
            for variant in offered_variants()
        }
        for part in (desk, to_boxes, to_hub):
            self.workers.start(type(part).__name__, part.tend, part.wake, SLOW_STEP_SECONDS)
        self.workers.start(
            "the demonstration's keeper",
            lambda: min(demo.end_if_unwatched() for demo in demos.values()),
        )
        people = People(self.writer, self.backups, self.tables, hub.names_changed)
        return Club(people, desk, to_boxes, to_hub, demos)
