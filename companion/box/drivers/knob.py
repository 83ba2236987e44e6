"""The knob's turns, which the kernel's rotary-encoder driver counts. Its push is a GPIO button."""

from collections.abc import Callable

from companion.box.drivers.input_devices import RELATIVE_AXIS, InputDevices, InputEvent
from companion.box.wiring import KnobWiring
from companion.system.doctor import Finding, check


class Knob:
    """Calls `on_turn(steps)`, with a positive number for a clockwise turn."""

    def __init__(self, wiring: KnobWiring, on_turn: Callable[[int], None]) -> None:
        self._on_turn = on_turn
        self._devices = InputDevices([wiring.device], self._heard)

    @property
    def works(self) -> bool:
        return not self._devices.trouble

    def finding(self) -> Finding:
        return check("knob", self.works, text=self._devices.trouble)

    def work(self) -> float:
        """A worker's step. It waits a moment for a turn."""
        return self._devices.work()

    def close(self) -> None:
        self._devices.close()

    def _heard(self, event: InputEvent) -> None:
        if event.kind == RELATIVE_AXIS and event.value:
            self._on_turn(event.value)
