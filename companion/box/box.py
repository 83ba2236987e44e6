"""Buttons and ring together, serving one table."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from companion.box.drivers import gpio_buttons
from companion.box.inputs.press_handler import PressHandler
from companion.box.ring.renderer import Ring, Strip
from companion.box.view.press_feedback import Feedback
from companion.box.wiring import Wiring
from companion.system.doctor import WARNING, Finding, check
from companion.system.workers import Workers
from companion.table.table import Table

STUCK_SECONDS = 20.0
# Painting would hold the interpreter just as a move is being sent to the phones.
_PHONES_FIRST_SECONDS = 0.005

_log = logging.getLogger(__name__)


class Box:
    def __init__(
        self, table: Table, wiring: Wiring, strip: Strip, clock: Callable[[], float]
    ) -> None:
        self.wiring = wiring
        self.feedback = Feedback()
        self.panel = PressHandler(table, self.feedback, clock)
        self.ring = Ring(table, self.panel, self.feedback, wiring.ring, strip, clock)
        self._table = table
        self._clock = clock
        self._gpio_error: str | None = None

    @contextmanager
    def connected(self, new_pin_factory: Callable[[], Any]) -> Iterator[None]:
        with ExitStack() as stack:
            try:
                factory = new_pin_factory()
                stack.callback(factory.close)
                buttons = gpio_buttons.connected(factory, self.wiring.buttons, self.panel.edge)
                down = stack.enter_context(buttons)
                self.feedback.down = dict.fromkeys(down, self._clock())
            except Exception as error:
                _log.error("THE BUTTONS ARE NOT WORKING, so only phones can play: %r", error)
                self._gpio_error = str(error) or repr(error)
                self.feedback.broken_since = self._clock()
            yield

    def start(self, workers: Workers) -> None:
        workers.start("panel", self.panel.work, self.panel.wake)
        workers.start("ring", self._draw, self.feedback.changed)

    def findings(self) -> Iterator[Finding]:
        yield check("buttons", self._gpio_error is None, text=self._gpio_error)
        down = self.feedback.down.items()
        stuck = [button for button, since in down if self._clock() - since >= STUCK_SECONDS]
        yield check("stuck", not stuck, WARNING, text=", ".join(stuck))
        yield check("ring", self.ring.works, WARNING)

    def guide_self_test(self, step: str | None) -> dict[str, bool]:
        """Whether each button has been pressed since the test began."""
        self.panel.trial.guide(step)
        return {button: button in self.panel.trial.pressed for button in self.wiring.buttons}

    def _draw(self) -> float:
        if self._table.snapshot is not self.ring.scene.snapshot:
            time.sleep(_PHONES_FIRST_SECONDS)
        return self.ring.draw()
