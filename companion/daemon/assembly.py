"""Every part of the daemon but its socket, wired together."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

from companion.access.admitted import take_phones_from_database
from companion.access.authentication import Authenticator
from companion.access.host_pairing import HostPairing
from companion.access.keys import give_up_on_lost_keys
from companion.box.ring.renderer import Strip
from companion.box.wiring import Wiring
from companion.daemon.box_assembly import running_box
from companion.daemon.club_assembly import ClubAssembly
from companion.server.services import Services
from companion.store import game_log
from companion.store.data_folder import DataFolder
from companion.store.storage import Storage
from companion.store.writer import NotSaved, Writer
from companion.system.appliance import Appliance, Site
from companion.system.trial_load import trial_load
from companion.system.watchdog import taking_its_time
from companion.system.workers import SLOW_STEP_SECONDS, Workers
from companion.table.permissions import Source
from companion.table.table import Table
from companion.table.tables import Tables

_TABLE_FIRST_SECONDS = 1.0


@dataclass(frozen=True)
class Running:
    services: Services
    failing: Callable[[], list[str]]
    is_whole: Callable[[], bool]  # the parts that no move needs are up too


@contextmanager
def running(
    site: Site,
    wiring: Wiring,
    strip: Strip | None = None,
    *,
    clock: Callable[[], float] = time.monotonic,
    release_the_ring: Callable[[], None] = lambda: None,
) -> Iterator[Running]:
    """With no `strip`, the box is virtual."""
    folder = site.folder
    with ExitStack() as stack:
        start_again = threading.Event()
        with taking_its_time():  # mending or upgrading a long history
            storage = stack.enter_context(closing(Storage(folder, trial_load, start_again.set)))
        writer, backups = storage.writer, storage.backups
        give_up_on_lost_keys(folder)
        with suppress(OSError, NotSaved):  # the next start tries again
            writer.run(lambda db: take_phones_from_database(db, folder), patient=True)
        authenticator = Authenticator(folder)
        host_pairing, appliance, workers = (
            HostPairing(authenticator, clock),
            Appliance(site, clock),
            Workers(),
        )
        if (used := writer.run(game_log.highest_table, patient=True)) > len(
            authenticator.keys.tables
        ):
            authenticator.add_tables(used)  # the database has come from another box
        tables = Tables(len(authenticator.keys.tables), writer, clock, appliance.knows_the_time)
        _take_the_cards_language(appliance.card.language, folder, next(iter(tables)))
        box = stack.enter_context(
            running_box(
                wiring,
                strip,
                tables,
                appliance,
                authenticator,
                host_pairing,
                clock,
                release_the_ring,
            )
        )
        club_assembly = ClubAssembly(folder, wiring, tables, writer, backups, workers, clock)
        stack.callback(club_assembly.close)
        stack.callback(workers.close)
        workers.start("showdowns", tables.tend, tables.wake, SLOW_STEP_SECONDS)
        workers.start(
            "storage", storage.tend, patience=SLOW_STEP_SECONDS, after=_TABLE_FIRST_SECONDS
        )
        if (network := appliance.network).is_ours:
            network.at_start(hotspot_wanted=box.hotspot_wanted)
            workers.start("network", network.tend, network.wake, SLOW_STEP_SECONDS)
        whole = threading.Event()

        def open_the_club() -> float:
            rest = club_assembly.open()
            whole.set()
            return rest

        workers.start("club", open_the_club, patience=SLOW_STEP_SECONDS, after=_TABLE_FIRST_SECONDS)
        services = Services(
            tables=tables,
            authenticator=authenticator,
            writer=writer,
            clock=clock,
            club=club_assembly.club,
            host_pairing=host_pairing,
            appliance=appliance,
            inspector=box.health,
            start_again=start_again,
            brightness=wiring.ring.brightness,
            virtual_box=box.virtual,
        )
        yield Running(
            services,
            lambda: workers.failing() + box.failing() + _failing_writer(writer),
            whole.is_set,
        )


def _take_the_cards_language(language: str | None, folder: DataFolder, table: Table) -> None:
    """Only when cuccu.txt names another, so that a choice on the host's page lasts."""
    if language and folder.noted("card").get("language") != language:
        with suppress(NotSaved):
            source = Source("key", "cuccu.txt", is_host=True)
            table.prefer(lambda now: now.preferences.changed({"language": language}), source)
            folder.note("card", language=language)


def _failing_writer(writer: Writer) -> list[str]:
    try:
        writer.run(lambda _: None)
    except NotSaved:
        return ["writer"]
    return []
