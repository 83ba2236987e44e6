"""One A4 sheet, in millimetres: the panel at full size, and the key to its buttons."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.box.modes.menu import PRINTED_MENU, Item
from companion.box.wiring import CARD_BUTTONS, MAIN_BUTTONS, PASSO, STO, UNDO, Wiring
from companion.words.wording import Wording, catalogue
from hardware.drawings.pins import button_label, display_pins
from hardware.drawings.svg import Drawing


@dataclass(frozen=True)
class ButtonSize:
    rim: int
    hole: int


BIG, CARD, SMALL = ButtonSize(60, 24), ButtonSize(28, 24), ButtonSize(20, 16)
WIDTH = 190

_STYLE = """
@page{size:A4;margin:0} svg{display:block}
text{font-size:3.2px} .note{font-size:2.7px} .mid{text-anchor:middle} .bold{font-weight:bold}
.big,.label{font-family:Georgia,Times,serif;font-weight:bold;font-size:4.8px} .big{font-size:11px}
polyline,circle,rect{fill:none;stroke:#000;stroke-width:.25} .cut{stroke-width:.5}
.rim{stroke:#888;stroke-dasharray:1 1} .paper{fill:#fff;stroke:none} .band{fill:#eee;stroke:none}
"""
_LEFT, _MIDDLE, _TOP = 10, 105, 22
_MAIN_ROW, _CARD_ROW, _KEY_HEIGHT = 88, 44, 126
_SEATS_HEIGHT = 76
_CHORDS = {"address": (STO, UNDO), "shut-down": (PASSO, UNDO), "hotspot": (STO, PASSO)}
_WORDS = tomllib.loads(Path(__file__).with_name("panel_words.toml").read_text(encoding="utf-8"))


def has_template(wiring: Wiring) -> bool:
    """Seat buttons, a knob and a screen do not fit on A4, and are on the case's lid alone."""
    return not (wiring.seat_buttons or wiring.knob or wiring.screen)


def panel_depth(wiring: Wiring) -> int:
    return _MAIN_ROW + (_CARD_ROW if _cards(wiring) else 0)


def panel_template(wiring: Wiring, words: Wording) -> str:
    own = _WORDS[words.language]
    drawing = Drawing(words.say("page.title"), 210, 297, _STYLE, unit="mm")
    drawing.text(_MIDDLE, 13, own["ruler"], "mid")
    drawing.line("ruler", (55, 14), (55, 17), (155, 17), (155, 14))
    top = _TOP
    if has_template(wiring):
        _panel(drawing, wiring, words, own)
        top += panel_depth(wiring) + 5
    elif wiring.seat_buttons or wiring.knob:
        _seats_and_knob(drawing, top, wiring, words, own)
        top += _SEATS_HEIGHT + 5
    drawing.box(_LEFT, top, WIDTH, _KEY_HEIGHT, "cut")
    drawing.text(_MIDDLE, top + 8, own["key"], "label mid")
    _phases(drawing, top + 11, words)
    _menu(drawing, top + 76, wiring, words, own)
    _chords(drawing, top + 104.5, words, own)
    return drawing.finished()


def _cards(wiring: Wiring) -> list[str]:
    return [name for name in CARD_BUTTONS if name in wiring.buttons]


def _panel(drawing: Drawing, wiring: Wiring, words: Wording, own: dict[str, Any]) -> None:
    bottom = _TOP + panel_depth(wiring)
    drawing.box(_LEFT, _TOP, WIDTH, bottom - _TOP, "cut")
    cards = _cards(wiring)
    for place, name in enumerate(cards):
        x = _MIDDLE + 36 * (place - (len(cards) - 1) / 2)
        _button(drawing, x, _TOP + 21, name, CARD, words)
    _button(drawing, _MIDDLE - 56, bottom - 50, STO, BIG, words)
    _button(drawing, _MIDDLE + 56, bottom - 50, PASSO, BIG, words)
    _button(drawing, _MIDDLE, bottom - 30, UNDO, SMALL, words)
    if display_pins(wiring):
        drawing.box(_MIDDLE - 13, bottom - 72, 26, 15, "rim")
        drawing.text(_MIDDLE, bottom - 63.5, own["display"], "note mid")
    drawing.text(_MIDDLE, bottom - 3, f"↓ {own['front']} ↓", "note mid")


def _button(
    drawing: Drawing, x: float, y: float, name: str, size: ButtonSize, words: Wording
) -> None:
    drawing.circle(x, y, size.rim / 2, "rim", f"{name}-rim")
    drawing.circle(x, y, size.hole / 2, "cut", f"{name}-hole")
    drawing.line("", (x - 2.5, y), (x + 2.5, y))
    drawing.line("", (x, y - 2.5), (x, y + 2.5))
    drawing.text(x, y + 6, f"Ø {size.hole}", "note mid")
    kind, drop = ("big", 11) if size is BIG else ("label", 6)
    drawing.text(x, y + size.rim / 2 + drop, button_label(name, words), f"{kind} mid")


def _seats_and_knob(
    drawing: Drawing, top: float, wiring: Wiring, words: Wording, own: dict[str, Any]
) -> None:
    drawing.box(_LEFT, top, WIDTH, _SEATS_HEIGHT, "cut")
    drawing.text(_MIDDLE, top + 8, own["seats"], "label mid")
    texts = catalogue(words.language, "box")
    rows = [text.split("|") for key, text in texts.items() if key.startswith("box.seats.")]
    for number, (gesture, meaning) in enumerate(rows):
        y = top + 12 + 6.3 * number
        if number % 2 == 0:
            drawing.box(_LEFT + 4, y, WIDTH - 8, 6.3, "band")
        drawing.text(_LEFT + 6, y + 4.3, gesture, "bold")
        drawing.text(_MIDDLE, y + 4.3, meaning)
    if wiring.knob:
        for row, sentence in enumerate(re.split(r"(?<=\.) ", words.say("box.knob-note"))):
            drawing.text(_LEFT + 6, y + 11.5 + 4.6 * row, sentence)


def _phases(drawing: Drawing, top: float, words: Wording) -> None:
    taps = [button_label(name, words) for name in MAIN_BUTTONS]
    holds = [words.say("box.hold", text=tap) for tap in taps[:2]]
    texts = catalogue(words.language, "box")
    rows = [text.split("|") for key, text in texts.items() if key.startswith("box.panel.")]
    for number, row in enumerate([["", *taps, *holds], *rows]):
        y = top + 6.3 * number
        if number % 2:
            drawing.box(_LEFT + 4, y, WIDTH - 8, 6.3, "band")
        for column, cell in enumerate(row):
            if cell:
                kind = "" if number and column else "bold"
                drawing.text(_LEFT + 6 + 30 * column, y + 4.3, cell, kind)
    drawing.text(_LEFT + 6, y + 11.5, words.say("box.panel-note"))


def _menu(drawing: Drawing, y: float, wiring: Wiring, words: Wording, own: dict[str, Any]) -> None:
    drawing.text(_LEFT + 6, y, own["menu"], "label")
    items = [f"{number} {words.say(f'box.item.{item}')}" for number, item in PRINTED_MENU.items()]
    if len(_cards(wiring)) < len(CARD_BUTTONS):
        items.insert(Item.XI - 1, own["menu-cards"])
    for place, item in enumerate(items):
        column, row = divmod(place, 5)
        drawing.text(_LEFT + 6 + 60 * column, y + 4.6 + 3.8 * row, item)


def _chords(drawing: Drawing, y: float, words: Wording, own: dict[str, Any]) -> None:
    drawing.text(_LEFT + 6, y, own["together"], "label")
    for row, (chord, names) in enumerate(_CHORDS.items()):
        pair = " + ".join(button_label(name, words) for name in names)
        drawing.text(_LEFT + 6, y + 6 + 5.3 * row, pair, "bold")
        drawing.text(_LEFT + 38, y + 6 + 5.3 * row, own[chord])
