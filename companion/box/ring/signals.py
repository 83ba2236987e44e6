"""What the ring says of the box itself, and of presses. Each has a shape of its own."""

from companion.box.inputs.gestures import HOLD_SECONDS
from companion.box.ring import canvas as ink
from companion.box.ring.canvas import Canvas
from companion.box.view.press_feedback import Feedback
from companion.box.wiring import CHORDS, MAIN_BUTTONS

HEARD_SECONDS = 0.12
FILL_DELAY_SECONDS = 0.25  # so that an ordinary tap starts no fill
REFUSED_SECONDS = 0.7
AGREED_SECONDS = 0.8
FAULT_SECONDS = 4.0
BLINK_SECONDS = 0.4  # under three flashes a second

_FAULTS = ("disk-full", "disk-failed", "internal")


def dark(canvas: Canvas) -> None:
    canvas.clear()


def starting(canvas: Canvas) -> None:
    first = int(canvas.cycle(1.5) * canvas.leds)
    canvas.paint(range(first, first + canvas.leds // 8), ink.BLUE, 0.5)


def fault(canvas: Canvas) -> None:
    canvas.clear()
    for bar in range(3):
        first = bar * canvas.leds // 3 - canvas.leds // 12
        canvas.paint(range(first, first + canvas.leds // 6), ink.RED, 0.7)


def safe_to_unplug(canvas: Canvas) -> None:
    canvas.paint([dot * canvas.leds // 4 for dot in range(4)], ink.GREEN, 0.2)


def presses(canvas: Canvas, feedback: Feedback) -> None:
    _fill(canvas, feedback)
    if canvas.during(feedback.agreed_at, AGREED_SECONDS):
        canvas.paint(range(canvas.leds), ink.GREEN, 0.4)
    refusal, at = feedback.refusal, feedback.refused_at
    if refusal and refusal.code in _FAULTS and canvas.during(at, FAULT_SECONDS):
        fault(canvas)
    elif refusal and canvas.during(at, REFUSED_SECONDS):
        canvas.clear()
        if refusal.code == "echo":
            canvas.paint(range(0, canvas.leds, 6), ink.BLUE)
        else:
            # Like a head shaking: alternate LEDs, from side to side.
            side = int(canvas.cycle(BLINK_SECONDS, at) * 2)
            canvas.paint(range(side, canvas.leds, 2), ink.RED, 0.7)
    if canvas.during(feedback.heard_at, HEARD_SECONDS):
        canvas.lift(0.03 if canvas.calm else 0.15)


def _fill(canvas: Canvas, feedback: Feedback) -> None:
    down = {button: at for button, at in feedback.down.items() if button in MAIN_BUTTONS}
    _, seconds = CHORDS.get(frozenset(down), (None, HOLD_SECONDS))
    if down and canvas.during(since := max(down.values()), seconds):
        filled = (canvas.now - since - FILL_DELAY_SECONDS) / (seconds - FILL_DELAY_SECONDS)
        canvas.paint(range(round(filled * canvas.leds)), ink.WHITE, 0.4)
