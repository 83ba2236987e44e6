"""What the server is handed."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from companion.access.authentication import Authenticator
from companion.access.host_pairing import HostPairing
from companion.common.errors import Refusal
from companion.common.json_fields import Fields, JsonObject
from companion.store.writer import Writer
from companion.system.appliance import Appliance
from companion.system.doctor import Finding, SelfTestProgress
from companion.table.table import Table
from companion.table.tables import Tables
from companion.tournament.mqtt.status import HubStatus, LinkStatus

if TYPE_CHECKING:
    from companion.club.corrections.corrector import Corrector
    from companion.club.people import People
    from companion.tournament.corrections import TournamentCorrections
    from companion.tournament.local_link import LocalLink


class NotFound(Refusal):
    pass


class BoxScreen(Protocol):
    """What a virtual box says, in a page's language."""

    def screen(self, language: str) -> bytes | None: ...

    def captions(self, language: str) -> JsonObject: ...


class PageBox(BoxScreen, Protocol):
    """The virtual box, as the server needs it."""

    buttons: tuple[str, ...]

    def set_button(self, name: str, down: bool, held: float | None = None) -> None: ...

    def turn_knob(self, steps: int) -> None: ...

    def listen(self, listener: Callable[[], None]) -> None: ...

    def encoded(self) -> bytes: ...


class Demonstration(BoxScreen, Protocol):
    buttons: tuple[str, ...]

    def begin(self) -> None: ...

    def listen(self, listener: Callable[[], None]) -> None: ...

    def frames(self) -> bytes: ...

    def state(self) -> bytes: ...


class LinkToBoxes(Protocol):
    def ask(self, fields: Fields) -> tuple[bool, int]: ...

    def approve(self, code: str) -> None: ...

    def dismiss(self, box: str) -> None: ...

    def status(self) -> HubStatus: ...


class LinkToHub(Protocol):
    def join(self, address: str, name: str) -> None: ...

    def leave(self) -> None: ...

    def status(self) -> LinkStatus | None: ...


class BoxInspector(Protocol):
    """The box, as the host's page needs it."""

    def findings(self) -> Iterable[Finding]: ...

    def guide_self_test(self, step: str | None) -> SelfTestProgress: ...

    def say_the_address(self) -> None: ...


@dataclass(frozen=True)
class Club:
    """What no move needs."""

    people: "People"
    corrector: "Corrector"
    tournament_corrections: "TournamentCorrections"
    local_link: "LocalLink"
    to_boxes: LinkToBoxes
    to_hub: LinkToHub
    demos: Mapping[str, Demonstration]  # by variant


@dataclass(frozen=True)
class Services:
    tables: Tables
    authenticator: Authenticator
    writer: Writer
    clock: Callable[[], float]
    club: Callable[[], Club]  # made when first needed, so that the table is up sooner
    host_pairing: HostPairing
    appliance: Appliance
    inspector: BoxInspector
    start_again: threading.Event  # set to have the database opened afresh, as for a restore
    brightness: int  # the profile's, until a page sets another
    virtual_box: PageBox | None = None

    def table(self, number: int) -> Table:
        table = self.tables.get(number)
        if table is None:
            raise NotFound("no-such-table", number=number)
        return table

    def box(self) -> PageBox:
        if self.virtual_box is None:
            raise NotFound("no-virtual-box")
        return self.virtual_box
