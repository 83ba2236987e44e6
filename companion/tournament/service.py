"""A box's part in tournaments: as their hub, as a venue, and the links between the two."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.club.corrections.corrector import Agreed, Corrector
from companion.club.corrections.preview import Preview
from companion.club.people import People
from companion.store.data_folder import DataFolder
from companion.store.writer import Writer
from companion.table.tables import Tables
from companion.tournament.corrections import TournamentCorrections
from companion.tournament.hub import Hub
from companion.tournament.local_link import LocalLink
from companion.tournament.mqtt.box_client import BoxClient
from companion.tournament.mqtt.hub_client import HubClient
from companion.tournament.state import Tournament
from companion.tournament.venue import Venue


class Tournaments:
    def __init__(
        self,
        folder: DataFolder,
        writer: Writer,
        tables: Tables,
        hub: Hub,
        people: People,
        corrector: Corrector,
        clock: Callable[[], float],
    ) -> None:
        venue = Venue(tables, writer, clock)
        self.local_link = LocalLink(hub, venue)
        self.corrections = TournamentCorrections(hub, writer, corrector)
        self.to_boxes = HubClient(folder, self.local_link, clock)
        self.to_hub = BoxClient(folder, venue, people, tables, clock)
        self.links = (self.local_link, self.to_boxes, self.to_hub)  # each needs a worker

    @property
    def latest(self) -> Tournament | None:
        return self.local_link.hub.latest

    @property
    def has_venues(self) -> bool:
        return bool(self.local_link.hub.venues())

    def catch_up(self) -> None:
        self.local_link.catch_up()

    @contextmanager
    def caught_up(self) -> Iterator[None]:
        self.catch_up()  # so that a heat which has just begun here is known to have
        yield
        self.catch_up()

    def take_back(self, number: int, agreed: Agreed) -> Preview | None:
        with self.caught_up():
            return self.corrections.take_back(number, agreed)

    def close(self) -> None:
        self.to_hub.close()
        self.to_boxes.close()
