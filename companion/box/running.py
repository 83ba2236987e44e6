"""The box's parts, wired together: the devices that the profile names, or their virtual twins."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from companion.access.authentication import Authenticator
from companion.access.host_pairing import HostPairing
from companion.box.box import Box
from companion.box.box_view import ViewSource
from companion.box.chords import HostChords
from companion.box.colour_screen import ColourScreen
from companion.box.drivers.audio_output import EspeakOutput
from companion.box.drivers.gpio_buttons import pi_factory
from companion.box.drivers.input_devices import InputDevices, Knob, UsbButtons
from companion.box.drivers.st7789 import St7789
from companion.box.health import ROUND_SECONDS, BoxHealth
from companion.box.oled import Oled
from companion.box.ring.renderer import Strip
from companion.box.virtual_box import VirtualBox
from companion.box.voice import Voice
from companion.box.wiring import HOTSPOT_CHORD, Wiring
from companion.system.appliance import Appliance
from companion.system.phone_access import join_codes
from companion.system.workers import SLOW_STEP_SECONDS, Workers
from companion.table.tables import BOX_TABLE, Tables


@dataclass(frozen=True)
class RunningBox:
    health: BoxHealth
    virtual: VirtualBox | None
    brightness: int  # the profile's, until a page sets another
    hotspot_wanted: bool  # its chord was down at the start
    failing: Callable[[], list[str]]


@contextmanager
def running_box(
    wiring: Wiring,
    strip: Strip | None,
    tables: Tables,
    appliance: Appliance,
    authenticator: Authenticator,
    host_pairing: HostPairing,
    clock: Callable[[], float],
    release_the_ring: Callable[[], None],
) -> Iterator[RunningBox]:
    """With no `strip`, the box is virtual. Real seat buttons work beside that too."""
    views = ViewSource(next(iter(tables)), wiring, clock, appliance.site.folder)
    workers = Workers()
    voice = Voice(views, EspeakOutput(appliance.site.machine)) if strip else None
    chords = HostChords(views.table, appliance, host_pairing, voice)
    with ExitStack() as stack:
        displays: Sequence[ColourScreen | Oled] = ()
        if strip is None:
            virtual = VirtualBox(views, chords.by_name)
            box = virtual.box
        else:
            virtual, box = None, Box(views, strip, chords.by_name)
            displays = _displays(views, stack.enter_context(box.connected(pi_factory)), stack)
        inputs = _input_devices(box, stack, is_virtual=strip is None)
        stack.callback(workers.close)  # before the devices that the workers use
        if voice:
            stack.callback(voice.announce, [])
            workers.start("voice", voice.speak, voice.wake, SLOW_STEP_SECONDS)

        release_the_ring()
        views.feedback.agreed(clock())
        box.start(workers)
        for name, device in inputs.items():
            workers.start(name, device.work)
        for display in displays:
            workers.start(type(display).__name__, display.draw, display.wake)
        if displays or wiring.screen:
            workers.start("codes", partial(_renew_codes, views, displays, appliance, authenticator))
        examinations = [one.finding for one in displays] + [one.finding for one in inputs.values()]
        health = BoxHealth(tables, box, appliance, chords, voice, examinations)
        health.check_health()
        workers.start("health", health.check_health)
        hotspot_wanted = views.feedback.latest.down.keys() >= HOTSPOT_CHORD
        yield RunningBox(health, virtual, wiring.ring.brightness, hotspot_wanted, workers.failing)


def _input_devices(box: Box, stack: ExitStack, *, is_virtual: bool) -> dict[str, InputDevices]:
    devices: dict[str, InputDevices] = {}
    if box.wiring.seat_buttons:
        devices["seat buttons"] = UsbButtons(
            box.wiring.seat_buttons, box.seat_button_edge, optional=is_virtual
        )
    if box.wiring.knob and not is_virtual:
        devices["knob"] = Knob(box.wiring.knob, box.panel.turn)
    for device in devices.values():
        stack.callback(device.close)
    return devices


def _displays(
    views: ViewSource, pin_factory: object, stack: ExitStack
) -> Sequence[ColourScreen | Oled]:
    """The OLED needs no line in the profile, so any box without a screen looks for one."""
    if views.wiring.screen is None:
        return [Oled(views)]
    panel = stack.enter_context(closing(St7789(views.wiring.screen, pin_factory)))
    return [ColourScreen(views, panel)]


def _renew_codes(
    views: ViewSource,
    displays: Sequence[ColourScreen | Oled],
    appliance: Appliance,
    authenticator: Authenticator,
) -> float:
    """The address and the key can change. A virtual box has no displays, and its twin works."""
    if displays and not any(display.works for display in displays):
        views.set_codes(None)
    else:
        key = authenticator.keys.tables[str(BOX_TABLE)]
        views.set_codes(join_codes(appliance.phone_access(), key))
    return ROUND_SECONDS
