"""The buttons, through gpiozero, on the Pi's own GPIO chip."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

# "Stable for this long": it ignores a 2 ms spike and keeps an 80 ms tap.
BOUNCE_SECONDS = 0.02
_CHIP_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def pi_factory(devices: Path = Path("/dev")) -> Any:
    """Built by hand, since gpiozero's default falls back to other factories with only a warning."""
    # Importing lgpio makes a pipe in the working directory, and crashes if it cannot.
    if not os.access(".", os.W_OK):
        os.chdir(tempfile.mkdtemp(prefix="cuccu-"))
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=_header_chip(lgpio, devices))


@contextmanager
def connected(
    factory: Any, pins: Mapping[str, int], edge: Callable[[str, bool], None]
) -> Iterator[list[str]]:
    """Reports each button going down and up. Yields those that were down already."""
    # Not gpiozero's Button, which polls for holds on a thread of its own and by the real clock.
    from gpiozero import DigitalInputDevice

    with ExitStack() as buttons:
        down = []
        for name, pin in pins.items():
            button = buttons.enter_context(
                DigitalInputDevice(
                    pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory
                )
            )
            button.when_activated = _reporter(edge, name, down=True)
            button.when_deactivated = _reporter(edge, name, down=False)
            if button.is_active:
                down.append(name)
        yield down


def _reporter(edge: Callable[[str, bool], None], name: str, *, down: bool) -> Callable[[], None]:
    return lambda: edge(name, down)


def _header_chip(lgpio: Any, devices: Path) -> int:
    """By its label, since a Pi 5's chip number depends on the kernel."""
    seen = []
    for path in sorted(devices.glob("gpiochip[0-9]*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            seen.append(f"{path.name}: {error}")
            continue
        try:
            label = lgpio.gpio_get_chip_info(handle)[3]
        finally:
            lgpio.gpiochip_close(handle)
        if label in _CHIP_LABELS:
            return number
        seen.append(f"{path.name}: {label}")
    raise OSError(f"no GPIO chip of a Raspberry Pi can be opened ({'; '.join(seen) or 'none'})")
