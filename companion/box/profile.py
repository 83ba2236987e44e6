"""The configuration file: wiring and ports. The daemon never writes it."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.box.drivers.spi_leds import max_leds
from companion.box.wiring import (
    CARD_BUTTONS,
    CHANNELS,
    MAIN_BUTTONS,
    MIN_LEDS,
    RingWiring,
    Wiring,
)
from companion.common.errors import Refusal, Unreadable
from companion.common.shipped_files import shipped
from companion.common.text import decode, excerpt, keyword
from companion.game.variants.loader import find_variant

MAX_PROFILE_BYTES = 64 * 1024

_SPI_PINS = range(7, 12)
_SYNONYMS = {"counterclockwise": "anticlockwise", "ws2812": "ws2812b"}

Section = dict[str, Any]


class ProfileError(Exception):
    def __init__(self, path: Path, refusal: Refusal) -> None:
        super().__init__(path, refusal)
        self.path = path
        self.refusal = refusal


@dataclass(frozen=True)
class Profile:
    bind: str
    port: int
    wiring: Wiring


def load_profile(path: Path | None = None) -> Profile:
    """The standard profile, with whatever the file at `path` changes."""
    standard_path = shipped("hardware") / "standard.toml"
    standard = _read(standard_path)
    try:
        given = _named(_read(path), standard, "") if path else {}
        for name, section in given.items():
            if not isinstance(section, dict):
                raise Unreadable("not-a-section", rule=name)
        server, ring = (
            standard[name] | _named(given.get(name, {}), standard[name], f"{name}.")
            for name in ("server", "ring")
        )
        if not isinstance(server["bind"], str) or not server["bind"].strip():
            raise Unreadable("bad-address", text=excerpt(server["bind"]))
        port = _number("server.port", server["port"], 0, 65535)
        buttons = _buttons((standard | given)["buttons"])
        return Profile(server["bind"].strip(), port, Wiring(buttons, _ring(ring)))
    except Refusal as refusal:
        raise ProfileError(path or standard_path, refusal) from refusal


def _read(path: Path) -> Section:
    with path.open("rb") as file:
        data = file.read(MAX_PROFILE_BYTES + 1)
    if len(data) > MAX_PROFILE_BYTES:
        raise Unreadable("too-large", high=MAX_PROFILE_BYTES)
    # A word processor's quotes and spaces.
    text = re.sub("[“”]", '"', decode(data)).replace("\u00a0", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable("not-toml", text=str(error)) from None


def _named(section: Mapping[str, Any], known: Collection[str], prefix: str) -> Section:
    """The section under the names that we use, however they were typed."""
    by_keyword = {keyword(name): name for name in known}
    named = {}
    for typed, value in section.items():
        name = by_keyword.get(keyword(typed))
        if name is None:
            choices = ", ".join(known)
            raise Unreadable("unknown-setting", text=prefix + excerpt(typed), choices=choices)
        if name in named:
            raise Unreadable("repeated-header", text=prefix + name)
        named[name] = value
    return named


def _buttons(section: Section) -> dict[str, int]:
    pins: dict[str, int] = {}
    for typed, value in section.items():
        name = _button_name(typed)
        pin = _number(f"buttons.{name}", value, 2, 27)
        if name in pins:
            raise Unreadable("repeated-header", text=f"buttons.{name}")
        if pin in _SPI_PINS:
            raise Unreadable("pin-is-spi", rule=f"buttons.{name}", number=pin)
        if pin in pins.values():
            raise Unreadable("pin-shared", rule=f"buttons.{name}", number=pin)
        pins[name] = pin
    for name in MAIN_BUTTONS:
        if name not in pins:
            raise Unreadable("button-missing", rule=f"buttons.{name}")
    return pins


def _button_name(typed: str) -> str:
    try:
        name = find_variant().pack.read_token(typed)
    except Unreadable:
        name = typed
    return next(iter(_named({name: None}, (*MAIN_BUTTONS, *CARD_BUTTONS), "buttons.")))


def _ring(section: Section) -> RingWiring:
    ring_type = _one_of("ring.type", section["type"], CHANNELS)
    leds = _number("ring.leds", section["leds"], MIN_LEDS, max_leds(ring_type))
    return RingWiring(
        ring_type,
        leds,
        _one_of("ring.direction", section["direction"], ("clockwise", "anticlockwise")),
        _number("ring.offset", section["offset"], 0, leds - 1),
        _number("ring.brightness", section["brightness"], 1, 100),
        _number("ring.max-milliamps", section["max-milliamps"], 100, 10_000),
        _number("ring.spi-hz", section["spi-hz"], 3_000_000, 12_000_000),
    )


def _number(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", value):
        value = int(value)
    if type(value) is not int or not low <= value <= high:
        raise Unreadable("bad-number", rule=name, text=excerpt(value), low=low, high=high)
    return value


def _one_of(name: str, value: object, choices: Collection[str]) -> str:
    word = keyword(str(value)).replace("-", "")
    word = _SYNONYMS.get(word, word)
    if word not in choices:
        raise Unreadable("bad-rule", rule=name, text=excerpt(value), choices=", ".join(choices))
    return word
