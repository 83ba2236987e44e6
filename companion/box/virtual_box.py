"""The box on a page: a twin of each device that the profile has, and of no other."""

import io
import json
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from companion.box.box import Box
from companion.box.drivers.gpio_buttons import mock_factory
from companion.box.inputs.controls import gpio_pins, place_of, seat_button, seat_button_count
from companion.box.inputs.press_handler import Chords
from companion.box.ring.arcs import middle, shown_arcs
from companion.box.ring.led_frames import Frame
from companion.box.screen.colour_screen import picture_of
from companion.box.view.box_view import BoxView
from companion.box.view.captions import captions
from companion.box.view.view_source import ViewSource
from companion.box.wiring import Wiring
from companion.common.json_fields import JsonObject
from companion.game.setup import numbered_players


def button_names(wiring: Wiring) -> tuple[str, ...]:
    """Of everything on that build that can be pressed."""
    return (*gpio_pins(wiring), *map(seat_button, range(seat_button_count(wiring))))


class VirtualBox:
    def __init__(self, views: ViewSource, chords: Chords) -> None:
        self.box = Box(views, self, chords)
        self.buttons = button_names(views.wiring)
        self.frame: Frame = ()
        self._views = views
        self._listeners: list[Callable[[], None]] = []
        self._fingers = threading.Lock()
        self._pins: Any = None
        self._connection = ExitStack()
        self._shown = views.current()
        self._revision = 0  # of the captions, which a page fetches again when this changes

    def set_button(self, name: str, down: bool) -> None:
        with self._fingers:
            # Up first, in case a page was closed with its finger on the button.
            for level in (False, True) if down else (False,):
                self._drive(name, level)

    def turn_knob(self, steps: int) -> None:
        self.box.panel.turn(steps)

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def show(self, frame: Frame) -> None:
        view = self.box.ring.shown
        self._revision += view != self._shown
        self.frame, self._shown = frame, view
        for listener in self._listeners:
            listener()

    def close(self) -> None:
        self._connection.close()

    def encoded(self) -> bytes:
        """The frame that the ring's driver would get, for the stream."""
        view = self._shown
        message = {
            "frame": [bytes(led).hex() for led in self.frame],
            "places": view.wiring.ring.places(),
            "down": list(view.presses.down),
            "revision": self._revision,
        }
        return json.dumps(message, separators=(",", ":")).encode()

    def screen(self, language: str) -> bytes | None:
        """The picture that the screen's driver would get, as a PNG. None if there is no screen."""
        view, file = self._views.current(), io.BytesIO()
        if view.wiring.screen is None:
            return None
        picture_of(view, language).save(file, "PNG")
        return file.getvalue()

    def captions(self, language: str) -> JsonObject:
        """For the page's help."""
        view = self._views.current()
        said = captions(view, language)
        return {
            "has_screen": view.wiring.screen is not None,
            "title": said.title,
            "pool": said.pool,
            "headline": said.headline,
            "details": said.details,
            "warning": said.warning,
            "buttons": [{"label": b.label, "tap": b.tap, "hold": b.hold} for b in said.buttons],
            "names": _names(view),
        }

    def _drive(self, name: str, down: bool) -> None:
        if (place := place_of(name)) is not None:  # these are on USB, and have no pin
            if down:
                self._views.self_test.press_seat(self._views.seat_places.socket_at(place))
            if down != (name in self._views.feedback.latest.down):
                self.box.panel.edge(name, down)
            return
        if self._pins is None:  # a table that plays by phone never loads gpiozero
            self._pins = self._connection.enter_context(self.box.connected(mock_factory))
        pin = self._pins.pin(gpio_pins(self._views.wiring)[name])
        (pin.drive_low if down else pin.drive_high)()


def _names(view: BoxView) -> list[JsonObject]:
    """Who sits by which LED."""
    arcs, game = shown_arcs(view), None if view.counted_seats or view.in_the_lobby else view.game
    names = game.setup.players if game else numbered_players(len(arcs))
    return [{"name": name, "led": middle(arc)} for name, arc in zip(names, arcs, strict=True)]
