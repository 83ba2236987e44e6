"""The knob's turns, which the kernel's rotary-encoder driver counts. Its push is a GPIO button."""

from collections.abc import Callable

from companion.box.drivers.input_devices import RELATIVE_AXIS, InputDevices, InputEvent
from companion.box.wiring import KnobWiring


class Knob(InputDevices):
    """Calls `on_turn(steps)`, with a positive number for a clockwise turn."""

    def __init__(self, wiring: KnobWiring, on_turn: Callable[[int], None]) -> None:
        self._on_turn = on_turn
        super().__init__("knob", [wiring.device], self._heard)

    def _heard(self, event: InputEvent) -> None:
        if event.kind == RELATIVE_AXIS and event.value:
            self._on_turn(event.value)
