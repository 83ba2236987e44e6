"""What the ring shows at each step of the guided test."""

from companion.box.ring import canvas as ink
from companion.box.ring.arcs import Arc
from companion.box.ring.canvas import Canvas
from companion.box.ring.seating_picture import paint_seating


def paint_self_test(canvas: Canvas, step: str, arcs: tuple[Arc, ...]) -> None:
    if step == "seat":
        paint_seating(canvas, arcs)
    elif step == "direction":
        canvas.paint([int(canvas.cycle(3) * canvas.leds)], ink.WHITE)
    elif step != "buttons":
        colour = {"red": ink.RED, "green": (0, 1, 0), "blue": (0, 0, 1)}[step]
        canvas.paint(range(canvas.leds), colour, 0.5)
