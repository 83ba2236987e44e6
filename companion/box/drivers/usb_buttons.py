"""The seat buttons, on USB arcade encoders."""

from collections.abc import Callable

from companion.box.drivers.input_devices import KEY, InputDevices, InputEvent
from companion.box.wiring import BUTTONS_PER_ENCODER, SeatButtonsWiring

_FIRST_KEY_CODE = 288
_RELEASED, _PRESSED = 0, 1  # and 2 is a key repeating


class UsbButtons(InputDevices):
    """Calls `on_edge(index, down)`. The first encoder has 0 to 11, and the next starts at 12.

    Every socket is reported, whatever the profile's count, since a maker may have used any.
    """

    def __init__(
        self,
        wiring: SeatButtonsWiring,
        on_edge: Callable[[int, bool], None],
        *,
        optional: bool = False,
    ) -> None:
        self._on_edge = on_edge
        self._down: set[int] = set()
        super().__init__(
            "seat-buttons", wiring.devices, self._heard, self._release_all, optional=optional
        )

    def _heard(self, event: InputEvent) -> None:
        socket = event.code - _FIRST_KEY_CODE
        is_ours = event.kind == KEY and 0 <= socket < BUTTONS_PER_ENCODER
        if is_ours and event.value in (_RELEASED, _PRESSED):
            self._report(event.device * BUTTONS_PER_ENCODER + socket, event.value == _PRESSED)

    def _release_all(self, device: int) -> None:
        """A release that was missed must not turn a tap into a hold."""
        for index in sorted(self._down):
            if index // BUTTONS_PER_ENCODER == device:
                self._report(index, False)

    def _report(self, index: int, down: bool) -> None:
        if down != (index in self._down):
            self._down ^= {index}
            self._on_edge(index, down)
