"""The 320 by 240 ST7789 screen, on SPI1.

luma.lcd's driver is not used: it sends with spidev's `writebytes`, which holds the interpreter for
a whole frame and would make the ring stutter.
"""

import struct
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any

from companion.box.drivers.spi_leds import new_spidev
from companion.box.wiring import SCREEN_SIZE, ScreenWiring

if TYPE_CHECKING:
    from PIL.Image import Image

_SLEEP_IN, _SLEEP_OUT, _INVERT, _DISPLAY_OFF, _DISPLAY_ON = 0x10, 0x11, 0x21, 0x28, 0x29
_COLUMNS, _ROWS, _PIXELS, _SCAN_ORDER, _PIXEL_FORMAT = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_SET_UP = (
    (_SCAN_ORDER, b"\x70"),  # landscape
    (_PIXEL_FORMAT, b"\x55"),  # RGB565
    (_INVERT, b""),  # an IPS panel shows a negative without it
    (_COLUMNS, struct.pack(">HH", 0, SCREEN_SIZE[0] - 1)),
    (_ROWS, struct.pack(">HH", 0, SCREEN_SIZE[1] - 1)),
)
# The data sheet's waits, after a reset and after waking.
_RESET_SECONDS, _WAKE_SECONDS = 0.12, 0.005


def rgb565(picture: "Image") -> bytes:
    """Two bytes a pixel, the high one first."""
    from PIL import Image, ImageChops

    red, green, blue = picture.convert("RGB").split()
    high = ImageChops.add(red.point(lambda v: v & 0xF8), green.point(lambda v: v >> 5))
    low = ImageChops.add(green.point(lambda v: v << 3 & 0xE0), blue.point(lambda v: v >> 3))
    return Image.merge("LA", (high, low)).tobytes()


class St7789:
    """Opens the bus and the pins when first needed, and again after a failure."""

    def __init__(
        self,
        wiring: ScreenWiring,
        pin_factory: Any,
        new_device: Callable[[], Any] = new_spidev,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._wiring = wiring
        self._pin_factory = pin_factory
        self._new_device = new_device
        self._sleep = sleep
        self._opened = ExitStack()
        self._bus: Any = None
        self._is_data: Any = None

    def display(self, picture: "Image") -> None:
        """Shows a picture of the wiring's `size`. Raises OSError if it cannot be sent.

        The screen cannot answer, so each picture comes with the whole set-up, in case the screen
        has been unplugged since the last.
        """
        if picture.size != self._wiring.size:
            raise ValueError(f"the screen takes {self._wiring.size}, not {picture.size}")
        pixels = rgb565(picture.rotate(-90 * self._wiring.quarter_turns, expand=True))
        try:
            if self._bus is None:
                self._open()
            self._send(_SLEEP_OUT)
            self._sleep(_WAKE_SECONDS)
            for command, data in (*_SET_UP, (_PIXELS, pixels), (_DISPLAY_ON, b"")):
                self._send(command, data)
        except Exception as error:  # gpiozero and lgpio raise errors of their own
            self._release()
            raise OSError(str(error) or repr(error)) from error

    def close(self) -> None:
        """Blanks the screen, so that a stopped box does not go on saying what to press."""
        with suppress(OSError):
            if self._bus is not None:
                self._send(_DISPLAY_OFF)
                self._send(_SLEEP_IN)
        self._release()

    def _open(self) -> None:
        from gpiozero import OutputDevice

        if self._pin_factory is None:  # gpiozero would quietly choose another
            raise OSError("no GPIO")
        bus = self._new_device()
        bus.open(1, 0)
        self._opened.callback(bus.close)
        bus.mode = 0
        bus.max_speed_hz = self._wiring.spi_hz
        self._is_data, running = (
            self._opened.enter_context(OutputDevice(pin, pin_factory=self._pin_factory))
            for pin in (self._wiring.dc, self._wiring.reset)
        )
        self._sleep(_WAKE_SECONDS)
        running.on()
        self._sleep(_RESET_SECONDS)
        self._bus = bus

    def _release(self) -> None:
        self._bus = None
        self._opened.close()

    def _send(self, command: int, data: bytes = b"") -> None:
        self._is_data.off()
        self._bus.writebytes2(bytes([command]))
        if data:
            self._is_data.on()
            self._bus.writebytes2(data)
