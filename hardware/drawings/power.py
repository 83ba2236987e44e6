"""What the ring can draw, and the supply and wire that this calls for."""

from dataclasses import dataclass

from companion.box.ring.led_frames import MILLIAMPS_PER_CHANNEL
from companion.box.wiring import CHANNELS, RingWiring

HEADROOM_PERCENT = 20
_DARK_MILLIAMPS = 1  # each LED's own chip, which the daemon's limit does not count
_SUPPLY_AMPS = (1, 2, 3, 4, 5, 6, 8, 10, 15)
_LEDS_PER_FEED = 60


@dataclass(frozen=True)
class RingPower:
    """In milliamps, unless the name says otherwise."""

    ring: RingWiring

    @property
    def unlimited(self) -> int:
        return self.ring.leds * CHANNELS[self.ring.type] * MILLIAMPS_PER_CHANNEL

    @property
    def dark(self) -> int:
        return self.ring.leds * _DARK_MILLIAMPS

    @property
    def peak(self) -> int:
        return min(self.unlimited, self.ring.max_milliamps) + self.dark

    @property
    def supply_amps(self) -> int:
        wanted = self.peak * (100 + HEADROOM_PERCENT) / 100
        return next(amps for amps in _SUPPLY_AMPS if amps * 1000 >= wanted)

    @property
    def wire(self) -> str:
        """Thick enough for all that the supply can give."""
        if self.supply_amps <= 3:
            return "0.5 mm² (20 AWG)"
        return "0.75 mm² (18 AWG)" if self.supply_amps <= 6 else "1.5 mm² (15 AWG)"

    @property
    def fed_at_both_ends(self) -> bool:
        return self.ring.leds > _LEDS_PER_FEED
