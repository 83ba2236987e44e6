"""The names of the box's controls, beyond the buttons that a profile names."""

from companion.box.wiring import Wiring

KNOB = "knob"  # its push button
TURN = "turn"  # the knob being turned

_SEAT = "seat-"


def seat_button(place: int) -> str:
    """Places count from 0, anticlockwise from the front of the box. Names count from 1."""
    return f"{_SEAT}{place + 1}"


def place_of(button: str) -> int | None:
    """The place of a seat button, and None for any other."""
    return int(button.removeprefix(_SEAT)) - 1 if button.startswith(_SEAT) else None


def seat_button_count(wiring: Wiring) -> int:
    return wiring.seat_buttons.count if wiring.seat_buttons else 0


def gpio_pins(wiring: Wiring) -> dict[str, int]:
    """Every button that is wired to a pin."""
    return {**wiring.buttons, **({KNOB: wiring.knob.push} if wiring.knob else {})}
