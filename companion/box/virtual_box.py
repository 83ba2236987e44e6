"""The box on a page: the last driver swapped for a picture, and the pins for mock ones."""

import json
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from companion.box.box import Box
from companion.box.drivers.gpio_buttons import mock_factory
from companion.box.inputs.card_buttons import token_on
from companion.box.ring.led_frames import Frame
from companion.box.view.choices import CARD_ITEMS, MENU
from companion.box.wiring import Wiring
from companion.table.table import Table

_REFUSAL_SECONDS = 4


class VirtualBox:
    def __init__(self, table: Table, wiring: Wiring, clock: Callable[[], float]) -> None:
        self.box = Box(table, wiring, self, clock)
        self.buttons = tuple(wiring.buttons)
        self._clock = clock
        self.frame: Frame = ()
        self._listeners: list[Callable[[], None]] = []
        self._fingers = threading.Lock()
        self._pins: Any = None
        self._connection = ExitStack()

    def set_button(self, name: str, down: bool) -> None:
        with self._fingers:
            if self._pins is None:  # a table that plays by phone never loads gpiozero
                self._pins = mock_factory()
                self._connection.enter_context(self.box.connected(lambda: self._pins))
            pin = self._pins.pin(self.box.wiring.buttons[name])
            # Up first, in case a page was closed with its finger on the button.
            pin.drive_high()
            if down:
                pin.drive_low()

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def show(self, frame: Frame) -> None:
        self.frame = frame
        for listener in self._listeners:
            listener()

    def close(self) -> None:
        self._connection.close()

    def encoded(self) -> bytes:
        """The frame that the driver would get, with what a page can add around it."""
        ring, scene = self.box.wiring.ring, self.box.ring.scene
        view = {
            "frame": [bytes(led).hex() for led in self.frame],
            "places": ring.places(),
            "arcs": scene.arcs(ring.leds),
            "choice": self._choice(),
            "refusal": self._refusal(),
            "down": list(self.box.feedback.down),
            "undecided": scene.snapshot.undecided,
        }
        return json.dumps(view, separators=(",", ":")).encode()

    def _choice(self) -> dict[str, Any] | None:
        choice = self.box.ring.scene.choice
        if choice is None:
            return None
        number = (choice.pointed or 0) if choice.what == "menu" else 0
        return {
            "what": choice.what,
            "pointed": choice.pointed,
            "marked": sorted(choice.marked),
            "opened": choice.opened,
            "item": MENU.get(number),
            "card": token_on(self.box.ring.scene.snapshot.rules.pack, CARD_ITEMS.get(number, "")),
        }

    def _refusal(self) -> dict[str, Any] | None:
        feedback = self.box.feedback
        refusal, at = feedback.refusal, feedback.refused_at
        if refusal is None or feedback.heard_at > at or self._clock() - at > _REFUSAL_SECONDS:
            return None
        return {"kind": refusal.code, **refusal.details}
