"""What the stand-ins for spidev share: a device that opens and closes, or is missing."""


class SpiDevice:
    opened = None
    broken = False

    def open(self, bus, device):
        if self.broken:
            raise FileNotFoundError(2, "No such file or directory")
        self.opened = (bus, device)

    def close(self):
        self.opened = None
