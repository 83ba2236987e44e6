"""The parts that no move needs, wired together once the table is up."""

import math
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from companion.box.wiring import Wiring
from companion.game.variants.loader import offered_variants
from companion.server.services import Club
from companion.store.copies.backups import Backups
from companion.store.data_folder import DataFolder
from companion.store.writer import Writer
from companion.system.workers import SLOW_STEP_SECONDS, Workers
from companion.table.tables import Tables


@dataclass
class ClubAssembly:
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
        from companion.box.demo_game import Demo
        from companion.club.corrections.corrector import Corrector
        from companion.club.people import People
        from companion.tournament.corrections import TournamentCorrections
        from companion.tournament.hub import Hub
        from companion.tournament.local_link import LocalLink
        from companion.tournament.mqtt.box_client import BoxClient
        from companion.tournament.mqtt.hub_client import HubClient
        from companion.tournament.venue import Venue

        hub, venue = (
            Hub(self.writer, self.tables.today),
            Venue(self.tables, self.writer, self.clock),
        )
        local_link = LocalLink(hub, venue)
        people = People(self.folder, self.writer, self.backups, self.tables, hub.changing)
        to_boxes = self._opened.enter_context(
            closing(HubClient(self.folder, local_link, self.clock))
        )
        to_hub = self._opened.enter_context(
            closing(BoxClient(self.folder, venue, people, self.tables, self.clock))
        )
        demos = {
            variant.name: self._opened.enter_context(
                closing(Demo(variant, self.wiring, self.clock))
            )
            for variant in offered_variants()
        }
        for part in (local_link, to_boxes, to_hub):
            self.workers.start(type(part).__name__, part.tend, part.wake, SLOW_STEP_SECONDS)
        self.workers.start(
            "the demonstration's keeper",
            lambda: min(demo.end_if_unwatched() for demo in demos.values()),
        )
        corrector = Corrector(self.writer, self.tables, hub)
        corrections = TournamentCorrections(hub, self.writer, corrector)
        return Club(people, corrector, corrections, local_link, to_boxes, to_hub, demos)
