"""The ring before a game: where the seats are, and who has sat down."""

from companion.box.inputs.controls import seat_button_count
from companion.box.ring import canvas as ink
from companion.box.ring.arcs import Arc, button_led, middle
from companion.box.ring.canvas import Canvas
from companion.box.view.box_view import BoxView


def paint_seating(canvas: Canvas, arcs: tuple[Arc, ...]) -> None:
    for seat, arc in enumerate(arcs, 1):
        canvas.paint(arc, ink.AMBER if seat % 2 else ink.TEAL, 0.08)
        canvas.paint([middle(arc)], ink.AMBER if seat % 2 else ink.TEAL, 0.35)
    canvas.paint(arcs[0] if arcs else (), ink.WHITE)


def paint_lobby(canvas: Canvas, view: BoxView, arcs: tuple[Arc, ...]) -> None:
    """A dot at each free button, and a whole arc for each player."""
    count = seat_button_count(view.wiring)
    canvas.paint((button_led(canvas.leds, count, place) for place in range(count)), ink.WHITE, 0.1)
    for arc in arcs:
        canvas.paint(arc, ink.GREEN, 0.5)
