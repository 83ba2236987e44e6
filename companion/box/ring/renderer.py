"""Keeps the LEDs showing the table. It never touches the disk, and never stops the game."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from companion.box.inputs.press_handler import PressHandler
from companion.box.ring.canvas import Canvas
from companion.box.ring.led_frames import Frame, frame_of
from companion.box.ring.recent_changes import RecentChanges
from companion.box.ring.table_picture import Scene, paint
from companion.box.view.press_feedback import NEVER, Feedback
from companion.box.wiring import RingWiring
from companion.table.table import Table

FRAME_SECONDS = 1 / 30  # a press does not wait for the next frame
STILL_SECONDS = 1.0  # even a still picture is sent again, which mends a glitch
RETRY_SECONDS = 5.0

_log = logging.getLogger(__name__)


class Strip(Protocol):
    def show(self, frame: Frame) -> None: ...

    def close(self) -> None: ...


class Ring:
    def __init__(
        self,
        table: Table,
        panel: PressHandler,
        feedback: Feedback,
        wiring: RingWiring,
        strip: Strip,
        clock: Callable[[], float],
    ) -> None:
        self._table = table
        self._panel = panel
        self._feedback = feedback
        self._wiring = wiring
        self._strip = strip
        self._clock = clock
        self._failed_at = NEVER
        self._moving = False
        self.scene = Scene(
            table.snapshot, panel.choice(table.snapshot, clock()), RecentChanges(started_at=clock())
        )
        table.listen(self._table_changed)

    @property
    def works(self) -> bool:
        return self._failed_at == NEVER

    def draw(self) -> float:
        """Send one frame. Returns the seconds until the next is due."""
        snapshot, last = self._table.snapshot, self.scene
        now = self._clock()
        if now - self._failed_at < RETRY_SECONDS:
            return STILL_SECONDS
        try:
            cues = last.cues.after(last.snapshot, snapshot, now)
            self.scene = Scene(
                snapshot, self._panel.choice(snapshot, now), cues, self._panel.trial.step
            )
            canvas = Canvas(self._wiring.leds, now, calm=snapshot.preferences.calm)
            paint(canvas, self.scene, self._feedback)
            brightness = snapshot.preferences.brightness or self._wiring.brightness
            self._strip.show(frame_of(canvas.light, self._wiring, brightness))
        except Exception as error:
            self._fail(error)
            return STILL_SECONDS
        if not self.works:
            _log.warning("The ring works again")
            self._failed_at = NEVER
        self._moving = canvas.moving
        behind = snapshot is not self._table.snapshot
        return FRAME_SECONDS if canvas.moving or behind else STILL_SECONDS

    def _table_changed(self) -> None:
        if not self._moving:  # else a frame is due anyway, and waking would delay the phones
            self._feedback.changed.set()

    def _fail(self, error: Exception) -> None:
        if self.works:
            _log.error("The ring is not working, and play goes on without it: %r", error)
        self._failed_at = self._clock()


def signal(strip: Strip, wiring: RingWiring, picture: Callable[[Canvas], None]) -> float:
    """For before and after there is a table. LEDs keep their last frame while they have power."""
    canvas = Canvas(wiring.leds, time.monotonic())
    picture(canvas)
    with suppress(Exception):  # the ring reports its own failure
        strip.show(frame_of(canvas.light, wiring, wiring.brightness))
    return FRAME_SECONDS
