"""WS2812B and SK6812 LEDs over SPI: one SPI byte for each of their bits."""

from collections.abc import Callable
from typing import Any

from companion.box.ring.canvas import Frame
from companion.box.wiring import CHANNELS

# At 6.25 MHz a zero is high for 320 ns. A one is high for 800 ns on a WS2812B, which asks for
# 650 to 950, and for 640 ns on an SK6812, which asks for 580 to 750.
_ZERO = 0xC0
_ONES = {"ws2812b": 0xF8, "sk6812": 0xF0}
# 307 µs low. After a frame it latches; before one it cures a green first LED.
_REST = bytes(240)
_WRITE_LIMIT = 4096  # spidev's buffer; a frame split in two would latch half-way
_ENCODED_BY_CHANNELS = {
    CHANNELS[ring_type]: [
        bytes(one if value >> bit & 1 else _ZERO for bit in range(7, -1, -1))
        for value in range(256)
    ]
    for ring_type, one in _ONES.items()
}


def max_leds(ring_type: str) -> int:
    return (_WRITE_LIMIT - 2 * len(_REST)) // (8 * CHANNELS[ring_type])


def encode(frame: Frame) -> bytes:
    encoded = _ENCODED_BY_CHANNELS[len(frame[0])]
    leds = [encoded[value] for red, green, *rest in frame for value in (green, red, *rest)]
    return b"".join([_REST, *leds, _REST])


def new_spidev() -> Any:
    import spidev

    return spidev.SpiDev()


class SpiStrip:
    """Opens the bus when first needed, and again after a failure."""

    def __init__(self, hz: int, new_device: Callable[[], Any] = new_spidev) -> None:
        self._hz = hz
        self._new_device = new_device
        self._device: Any = None

    def show(self, frame: Frame) -> None:
        try:
            if self._device is None:
                self._device = self._new_device()
                self._device.open(0, 0)
                self._device.mode = 0
                self._device.max_speed_hz = self._hz
            self._device.writebytes2(encode(frame))
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        device, self._device = self._device, None
        if device is not None:
            device.close()
