"""A stand-in for spidev that takes as long as the wire would, and keeps nothing."""

import time


class SpiBus:
    max_speed_hz = 1

    def open(self, bus: int, device: int) -> None:
        pass

    def close(self) -> None:
        pass

    def writebytes2(self, data: bytes) -> None:
        time.sleep(8 * len(data) / self.max_speed_hz)
