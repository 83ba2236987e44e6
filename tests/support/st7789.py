"""A stand-in for spidev that reads its bytes, and two mock pins, as an ST7789 would."""

import struct

from PIL import Image, ImageOps

from tests.support.spi_device import SpiDevice

NATIVE = (240, 320)


class Panel(SpiDevice):
    def __init__(self, pin_factory, dc=24, reset=25):
        self._dc, self._reset = pin_factory.pin(dc), pin_factory.pin(reset)
        self.power_cycle()

    def power_cycle(self):
        self._awake = self._on = self._inverted = False
        self._registers = {0x36: b"\x00", 0x3A: b"\x66"}
        self._command = None

    def writebytes2(self, data):
        if self.broken:
            raise OSError(5, "Input/output error")
        assert (self.opened, self.mode) == ((1, 0), 0)
        assert self._reset.state, "held in reset"
        if self._dc.state:
            self._registers[self._command] += bytes(data)
            return
        (self._command,) = data
        self._registers[self._command] = b""
        self._awake = {0x10: False, 0x11: True}.get(self._command, self._awake)
        self._inverted = {0x20: False, 0x21: True}.get(self._command, self._inverted)
        self._on = {0x28: False, 0x29: True}.get(self._command, self._on)

    @property
    def picture(self):
        """What is seen with the panel on its side, or None if it is blank."""
        if not (self._awake and self._on):
            return None
        assert self._registers[0x3A][0] & 7 == 5, "not 16 bits a pixel"
        (order,) = self._registers[0x36]
        assert not order & 0x08, "blue and red are swapped"
        width, height = NATIVE[::-1] if order & 0x20 else NATIVE
        assert struct.unpack(">HH", self._registers[0x2A]) == (0, width - 1)
        assert struct.unpack(">HH", self._registers[0x2B]) == (0, height - 1)
        words = struct.unpack(f">{width * height}H", self._registers[0x2C])
        pixels = bytes(v for w in words for v in (w >> 8 & 0xF8, w >> 3 & 0xFC, w << 3 & 0xF8))
        seen = Image.frombytes("RGB", (width, height), pixels)
        for bit, change in (
            (0x20, "TRANSPOSE"),
            (0x40, "FLIP_LEFT_RIGHT"),
            (0x80, "FLIP_TOP_BOTTOM"),
        ):
            if order & bit:
                seen = seen.transpose(Image.Transpose[change])
        seen = seen.rotate(90, expand=True)
        return seen if self._inverted else ImageOps.invert(seen)
