"""What the box can draw, and the supply and wire that this calls for."""

from dataclasses import dataclass

from companion.box.ring.canvas import MILLIAMPS_PER_CHANNEL
from companion.box.wiring import CHANNELS, RingWiring, Wiring

HEADROOM_PERCENT = 20
_DARK_MILLIAMPS = 1  # each LED's own chip, which the daemon's limit does not count
_SUPPLY_AMPS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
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
    def fed_at_both_ends(self) -> bool:
        return self.ring.leds > _LEDS_PER_FEED


@dataclass(frozen=True)
class Supply:
    """The one that feeds the ring, and the Pi too if the profile says so."""

    wiring: Wiring

    @property
    def other_loads(self) -> dict[str, int]:
        """Allowances in milliamps, by what each is for."""
        wiring = self.wiring
        if not wiring.ring.shares_supply:
            return {}
        loads = {"The Pi itself": 2000, "A USB speaker": 500}
        if wiring.seat_buttons:
            loads["The seat buttons' encoders"] = 100 * len(wiring.seat_buttons.devices)
        return loads | {"The screen" if wiring.screen else "An OLED": 50}

    @property
    def peak(self) -> int:
        return RingPower(self.wiring.ring).peak + sum(self.other_loads.values())

    @property
    def amps(self) -> int:
        wanted = self.peak * (100 + HEADROOM_PERCENT) / 100
        return next(amps for amps in _SUPPLY_AMPS if amps * 1000 >= wanted)

    @property
    def wire(self) -> str:
        """Thick enough for all that the supply can give."""
        if self.amps <= 3:
            return "0.5 mm² (20 AWG)"
        return "0.75 mm² (18 AWG)" if self.amps <= 6 else "1.5 mm² (15 AWG)"
