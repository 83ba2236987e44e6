"""A stand-in for spidev that reads its bytes as a chain of LEDs would."""

import re

from tests.support.spi_device import SpiDevice

CORE_HZ = 250_000_000
BUFFER_BYTES = 4096
ONE_NANOSECONDS = {3: (650, 950), 4: (580, 750)}  # a WS2812B, and an SK6812


def decode(data, hz, channels):
    """Each LED's (red, green, blue[, white]), from the time that the line spends high and low."""
    nanoseconds = 1e9 / hz
    line = f"{int.from_bytes(data):0{8 * len(data)}b}"
    lead, body, tail = re.fullmatch(r"(0*)(1.*1)(0*)", line).groups()
    assert min(len(lead), len(tail)) * nanoseconds >= 280_000, "no latch"
    assert "0" * int(5000 / nanoseconds) not in body, "a pause within the frame"
    bits = {}
    for width in set(map(len, pulses := re.findall("1+", body))):
        high = width * nanoseconds
        shortest, longest = ONE_NANOSECONDS[channels]
        assert 250 <= high <= 380 or shortest <= high <= longest, f"a pulse of {high} ns"
        bits[width] = "01"[high > 500]
    values = int("".join(bits[len(pulse)] for pulse in pulses), 2).to_bytes(len(pulses) // 8)
    leds = [values[start : start + channels] for start in range(0, len(values), channels)]
    return [(red, green, *rest) for green, red, *rest in leds]


class Bus(SpiDevice):
    def __init__(self, channels=3):
        self.channels = channels
        self.written = None

    def writebytes2(self, data):
        if self.broken:
            raise OSError(5, "Input/output error")
        assert (self.opened, self.mode) == ((0, 0), 0)
        assert len(data) <= BUFFER_BYTES
        self.written = data

    @property
    def leds(self):
        # The controller divides its clock by an even number, never going faster than asked.
        divider = -(-CORE_HZ // (2 * self.max_speed_hz)) * 2
        return decode(self.written, CORE_HZ / divider, self.channels)
