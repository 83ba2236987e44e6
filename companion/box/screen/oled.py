"""An optional 128 by 64 OLED on I²C: the codes that let a phone in, and the pool."""

import logging
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.access.qr_codes import qr_modules, wifi_code
from companion.system.doctor import WARNING, Finding, check
from companion.system.phone_access import PhoneAccess
from companion.table.snapshot import Snapshot
from companion.words.wording import Wording

SIDE = 64
COLUMNS = 10  # of text, beside the code
CODE_SECONDS = 6.0
_RETRY_SECONDS = 30.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Screen:
    code: str
    lines: tuple[str, ...]


def screens(way: PhoneAccess, key: str, snapshot: Snapshot) -> list[Screen]:
    """Shown in turn."""
    words = Wording.of(snapshot.preferences.language, snapshot.game)
    pool = snapshot.game.pool if snapshot.game else 0
    foot = [words.say("display.pool"), words.money(pool).replace("€", " ").strip()] if pool else []
    address = way.page.removeprefix("http://")
    shown = [(way.link(key), [words.say("display.page"), address])]
    if way.wifi_name:
        code = wifi_code(way.wifi_name, way.wifi_password)
        shown.insert(0, (code, ["Wi-Fi", way.wifi_name, way.wifi_password]))
    return [Screen(code, (*_wrapped(lines)[: 6 - len(foot)], *foot)) for code, lines in shown]


def open_oled(bus: Any = None) -> Any:
    from luma.core.interface.serial import i2c

    line = i2c(bus, port=1, address=0x3C)
    try:
        line.command(0xE3)  # does nothing, but a box with no display never loads Pillow
    except Exception:
        line.cleanup()
        raise
    from luma.oled.device import ssd1306

    return ssd1306(line)


class Display:
    def __init__(
        self,
        wanted: Callable[[], list[Screen]],
        clock: Callable[[], float],
        open_device: Callable[[], Any] = open_oled,
    ) -> None:
        self._wanted = wanted
        self._clock = clock
        self._open_device = open_device
        self._device: Any = None
        self._shown: Screen | None = None
        self._retry_at = clock()

    def draw(self) -> float:
        """Returns the seconds until it should look again."""
        now = self._clock()
        if now < self._retry_at:
            return self._retry_at - now
        try:
            self._device = self._device or self._open_device()
            wanted = self._wanted()
            screen = wanted[int(now / CODE_SECONDS) % len(wanted)]
            if screen != self._shown:
                self._device.display(_picture(screen))
                self._shown = screen
        except Exception as error:
            if self._device:
                _log.error("The display is not working, and play goes on without it: %r", error)
            self._device, self._shown, self._retry_at = None, None, now + _RETRY_SECONDS
        return 1.0

    def finding(self) -> Finding:
        return check("display", self._device, WARNING)


def _wrapped(lines: list[str]) -> list[str]:
    plain = (unicodedata.normalize("NFC", line).encode("latin-1", "replace") for line in lines)
    return [
        line[start : start + COLUMNS].decode("latin-1")
        for line in plain
        for start in range(0, len(line), COLUMNS)
    ]


def _picture(screen: Screen) -> Any:
    from PIL import Image, ImageDraw, ImageFont

    picture = Image.new("1", (2 * SIDE, SIDE))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 0, SIDE - 1, SIDE - 1), fill=1)
    rows = qr_modules(screen.code, border=0, small=True)
    scale = max(1, (SIDE - 2) // len(rows))
    edge = (SIDE - scale * len(rows)) // 2
    for y, row in enumerate(rows):
        for x in (x for x, dark in enumerate(row) if dark):
            left, top = edge + x * scale, edge + y * scale
            pen.rectangle((left, top, left + scale - 1, top + scale - 1), fill=0)
    # The small bitmap font, which later releases of Pillow have renamed.
    font = getattr(ImageFont, "load_default_imagefont", ImageFont.load_default)()
    for number, line in enumerate(screen.lines):
        pen.text((SIDE + 3, number * 11 - 2), line, fill=1, font=font)
    return picture
