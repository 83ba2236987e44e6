"""The sign's legend of the ring: a small picture of each signal, and what it means."""

from math import cos, sin, tau

from companion.documents.sign.sheet import BOLD, PLAIN, Sheet
from companion.words.wording import Wording

# Twenty LEDs, clockwise from the left: # bright, + dim, . dark.
_SIGNALS = {
    "counters": "....###.............",
    "out": "+++.....+++.+++.+++.",
    "draw": "+++.#+++..+++.#+++..",
    "dealer": "...#####............",
    "turn": "...++#++............",
    "asking": "..###..+#...........",
    "showdown": "###++###++###++###++",
    "paid": "...#####............",
    "pointed": "...#+#+#............",
    "marked": "...#...#............",
    "offered": "....#...............",
    "alone": ".+..###..+..........",
    "pool": "..#####.#.#.#.......",
    "winner": "+.+.###.+.+..+...+..",
    "returned": "+##.+##.+##.+##.+##.",
    "heard": "####################",
    "refused": "#.#.#.#.#.#.#.#.#.#.",
    "dropped": "#..#...#..#..#...#..",
    "starting": "....++##............",
    "fault": "....###...###....###",
    "unplug": "+....+....+....+....",
}
_BLINKING = ("paid", "pointed")
_DOTS = {"#": (0.52, 0), "+": (0.45, 120), ".": (0.2, 150)}  # radius and shade
_COLUMNS, _ROWS, _ROW_HEIGHT, _RADIUS = 3, 7, 7.6, 2.9


def draw_ring_legend(sheet: Sheet, words: Wording, left: float, top: float, width: float) -> None:
    column_width = width / _COLUMNS
    for place, signal in enumerate(_SIGNALS):
        column, row = divmod(place, _ROWS)
        x, y = left + column * column_width, top + (row + 0.5) * _ROW_HEIGHT
        draw_signal(sheet, words, signal, x, y, column_width)


def draw_signal(
    sheet: Sheet, words: Wording, signal: str, x: float, y: float, width: float
) -> None:
    _ring(sheet, x + 5, y, signal)
    meaning, sight = words.say(f"sign.light.{signal}").split("|")
    sheet.line(x + 11.5, y - 0.4, meaning, BOLD, 10, within=width - 12.5)
    sheet.line(x + 11.5, y + 3.1, sight, PLAIN, 9.8, within=width - 12.5)


def _ring(sheet: Sheet, x: float, y: float, signal: str) -> None:
    leds = _SIGNALS[signal]
    for place, led in enumerate(leds):
        angle = tau * place / len(leds)
        across, down = -cos(angle), -sin(angle)
        sheet.dot(x + _RADIUS * across, y + _RADIUS * down, *_DOTS[led])
        if signal in _BLINKING and led == "#" and place % 2:
            sheet.rule(x + 2 * across, y + 2 * down, x + across, y + down)
