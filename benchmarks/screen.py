"""What the colour screen costs: a seat's press while it redraws, and the daemon's memory.

The real driver runs, on a bus that takes as long as SPI would.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from benchmarks.figures import Figure
from benchmarks.memory import mebibytes, play_a_game, twenty_phones
from benchmarks.spi_bus import SpiBus
from benchmarks.wire import Scorer
from companion.box.colour_screen import ColourScreen
from companion.box.drivers.st7789 import St7789
from companion.system.phone_access import JoinCode
from companion.system.workers import Workers
from tests.support.box import ROUND_TABLE
from tests.support.daemon import Daemon
from tests.support.server import serving

PRESSES = 200
GAMES = 20

# A daemon that believes it is on a Pi, with mock pins and this module's bus.
_ON_A_PI = f"""#!{sys.executable}
import sys, types
from companion.box.drivers import gpio_buttons
from companion.system.machine import Machine
Machine.model = "Raspberry Pi 4 Model B"
Machine.run = lambda self, *command, seconds=0: ""
from gpiozero.pins.mock import MockFactory
gpio_buttons.pi_factory = MockFactory
sys.path.append({str(Path(__file__).parent)!r})
from spi_bus import SpiBus
sys.modules["spidev"] = types.SimpleNamespace(SpiDev=SpiBus)
from companion.cli.main import main
main()
"""


def measure(folder: Path) -> Iterator[Figure]:
    yield _press(folder / "press")
    yield _memory(folder)


def _press(folder: Path) -> Figure:
    with serving(folder, clock=time.monotonic, profile=ROUND_TABLE) as served:
        box, writer = served.app.virtual_box(), served.app.writer
        views, lit, frames = box.box.views, threading.Event(), count()
        Scorer(served.stranger.port, served.keys["host"]).begin()
        screen = ColourScreen(views, St7789(views.wiring.screen, MockFactory(), SpiBus))

        def redraw() -> float:
            """Back to back. A stalled disk changes no view, so a new code stands in for a move."""
            views.set_codes((JoinCode("page", str(next(frames)), ()),))
            screen.draw()
            return 0

        # Only a seat's answer is cyan while nothing is pointed at and nobody is asked.
        box.listen(lambda: any(not r and b > g > 50 for r, g, b in box.frame) and lit.set())
        taken = []
        with closing(Workers()) as workers:
            workers.start("screen", redraw)
            workers.start("stall", lambda: writer.run(lambda _: time.sleep(3), patient=True) or 0)
            time.sleep(1)
            for _ in range(PRESSES):
                lit.clear()
                began = time.perf_counter()
                box.set_button("seat-1", down=True)
                lit.wait()
                taken.append(time.perf_counter() - began)
                time.sleep(0.03)
                box.set_button("seat-1", down=False)
                time.sleep(0.2)
        assert screen.works
    what = "Seat to the ring, p99, screen redrawing, disk stalled"
    p99 = sorted(taken)[int(PRESSES * 0.99)] * 1000
    return Figure(what, p99, "ms", 33, f"{next(frames)} pictures")


def _memory(folder: Path) -> Figure:
    command = folder / "pi"
    command.write_text(_ON_A_PI)
    command.chmod(0o700)
    with Daemon(folder / "memory", "--config", ROUND_TABLE, command=command) as daemon:
        with closing(twenty_phones(daemon)) as phones:
            for _ in range(GAMES):
                play_a_game(daemon, phones)
        libraries = Path(f"/proc/{daemon.process.pid}/maps").read_text()
        assert "_imagingft" in libraries, "the screen has drawn no words"
        most = mebibytes(daemon, "VmHWM")
    return Figure("Memory with the screen and 20 phones, at most", most, "MiB")
