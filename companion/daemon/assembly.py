"""Every part of the daemon but its socket, wired together."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from companion.access.authentication import Authenticator
from companion.access.host_pairing import HostPairing
from companion.access.keys import give_up_on_lost_keys
from companion.box.box import Box
from companion.box.drivers.audio_output import EspeakOutput
from companion.box.drivers.gpio_buttons import pi_factory
from companion.box.health import BoxHealth
from companion.box.ring.renderer import Strip
from companion.box.screen.oled import Display, screens
from companion.box.virtual_box import VirtualBox
from companion.box.voice.announcer import Voice
from companion.box.wiring import HOTSPOT_CHORD, Wiring
from companion.daemon.club_assembly import ClubAssembly
from companion.server.services import Services
from companion.store import game_log
from companion.store.storage import Storage
from companion.store.writer import NotSaved, Writer
from companion.system.appliance import Appliance, Site
from companion.system.trial_load import trial_load
from companion.system.watchdog import taking_its_time
from companion.system.workers import SLOW_STEP_SECONDS, Workers
from companion.table.table import Table
from companion.table.tables import BOX_TABLE, Tables

_TABLE_FIRST_SECONDS = 1.0


@dataclass(frozen=True)
class Running:
    services: Services
    failing: Callable[[], list[str]]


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
        authenticator = Authenticator(folder.keys, writer)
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
        table = next(iter(tables))
        on_page, voice, display = None, None, None
        if strip is None:
            on_page = stack.enter_context(closing(VirtualBox(table, wiring, clock)))
            box = on_page.box
        else:
            box = Box(table, wiring, strip, clock)
            stack.enter_context(box.connected(pi_factory))
            voice, display = _voice_and_display(table, authenticator, appliance, clock, workers)
            stack.callback(voice.announce, [])
        club_assembly = ClubAssembly(folder, wiring, tables, writer, backups, workers, clock)
        stack.callback(club_assembly.close)
        stack.callback(workers.close)
        health = BoxHealth(tables, box, appliance, host_pairing, voice, display)

        release_the_ring()
        box.feedback.agreed(clock())
        box.start(workers)
        health.check_health()
        workers.start("attendant", health.check_health)
        workers.start(
            "storage", storage.tend, patience=SLOW_STEP_SECONDS, after=_TABLE_FIRST_SECONDS
        )
        if (network := appliance.network).is_ours:
            network.at_start(hotspot_wanted=box.feedback.down.keys() >= HOTSPOT_CHORD)
            workers.start("network", network.tend, network.wake, SLOW_STEP_SECONDS)
        workers.start(
            "club", club_assembly.open, patience=SLOW_STEP_SECONDS, after=_TABLE_FIRST_SECONDS
        )
        services = Services(
            tables=tables,
            authenticator=authenticator,
            writer=writer,
            clock=clock,
            club=club_assembly.club,
            host_pairing=host_pairing,
            appliance=appliance,
            inspector=health,
            start_again=start_again,
            brightness=wiring.ring.brightness,
            virtual_box=on_page,
        )
        yield Running(services, lambda: workers.failing() + _failing_writer(writer))


def _voice_and_display(
    table: Table,
    authenticator: Authenticator,
    appliance: Appliance,
    clock: Callable[[], float],
    workers: Workers,
) -> tuple[Voice, Display]:
    voice = Voice(table, EspeakOutput(appliance.site.machine))
    display = Display(
        lambda: screens(
            appliance.phone_access(), authenticator.keys.tables[str(BOX_TABLE)], table.snapshot
        ),
        clock,
    )
    workers.start("voice", voice.speak, voice.wake, SLOW_STEP_SECONDS)
    workers.start("display", display.draw)
    return voice, display


def _failing_writer(writer: Writer) -> list[str]:
    try:
        writer.run(lambda _: None)
    except NotSaved:
        return ["writer"]
    return []
