"""What the ring shows at each step of the guided test."""

from companion.box.inputs.controls import seat_button_count
from companion.box.ring import canvas as ink
from companion.box.ring.arcs import Arc
from companion.box.ring.canvas import Canvas
from companion.box.ring.seating_picture import paint_seating
from companion.box.view.box_view import BoxView

_COLOURS = {"red": (1, 0, 0), "green": (0, 1, 0), "blue": (0, 0, 1)}


def paint_self_test(canvas: Canvas, view: BoxView, arcs: tuple[Arc, ...]) -> None:
    step = view.self_test_step
    if step == "seat":
        paint_seating(canvas, arcs)
    elif step == "direction":
        canvas.paint([int(canvas.cycle(3) * canvas.leds)], ink.WHITE)
    elif step == "seat-buttons":
        _seat_buttons(canvas, seat_button_count(view.wiring), view.wanted_place)
    elif step in _COLOURS:
        canvas.paint(range(canvas.leds), _COLOURS[step], 0.5)


def _seat_buttons(canvas: Canvas, count: int, wanted: int | None) -> None:
    """A dim dot beside each button that has been pressed, and a bright bar beside the next."""
    leds = [round(place * canvas.leds / count) for place in range(count)]
    canvas.paint(leds[:wanted], ink.GREEN, 0.15)
    if wanted is not None:
        reach = canvas.leds // count // 3
        canvas.paint(range(leds[wanted] - reach, leds[wanted] + reach + 1), ink.WHITE)
