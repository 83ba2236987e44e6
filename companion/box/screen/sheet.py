"""Words and QR codes drawn with Pillow, each made to fit the area that it is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from font_source_sans_pro import font_files_ttf
from PIL import Image, ImageDraw, ImageFont

from companion.access.qr_codes import qr_modules

_SMALLEST = 11
_LEADING = 1.1


@dataclass(frozen=True)
class Area:
    left: int
    top: int
    width: int
    height: int

    def below(self, height: int) -> "Area":
        return replace(self, top=self.top + height, height=self.height - height)

    def cut_to(self, height: int) -> "Area":
        return replace(self, height=height)


class Sheet:
    def __init__(self, size: tuple[int, int], colour: str) -> None:
        self.image = Image.new("RGB", size, colour)
        self._pen = ImageDraw.Draw(self.image)

    def fill(self, area: Area, colour: str) -> None:
        corners = (area.left, area.top, area.left + area.width - 1, area.top + area.height - 1)
        self._pen.rectangle(corners, fill=colour)

    def line(self, area: Area, text: str, size: int, colour: str, *, right: bool = False) -> None:
        """One line, in smaller letters if it is too long, and at last cut short."""
        while size > _SMALLEST and _font(size).getlength(text) > area.width:
            size -= 1
        at = (area.left + area.width * right, area.top + area.height // 2)
        text = _shortened(text, size, area.width)
        self._pen.text(at, text, colour, _font(size), anchor="rm" if right else "lm")

    def paragraph(self, area: Area, text: str, sizes: Sequence[int], colour: str) -> int:
        """In the largest of the `sizes` that fits, or else cut short. Returns the height used."""
        for size in sizes:
            pitch = round(size * _LEADING)
            lines, room = _wrapped(text, size, area.width), max(0, (area.height - 3) // pitch)
            if len(lines) <= room:
                break
        if 0 < room < len(lines):
            lines[room - 1] = _shortened(" ".join(lines[room - 1 : room + 1]), size, area.width)
        for number, line in enumerate(lines[:room]):
            at = (area.left, area.top + 2 + number * pitch + pitch // 2)
            self._pen.text(at, line, colour, _font(size), anchor="lm")
        return 2 + pitch * len(lines[:room])

    def code(self, area: Area, content: str) -> None:
        """On white, with whole pixels for each square."""
        squares = code_picture(content)
        side = squares.width * max(1, (min(area.width, area.height) - 6) // squares.width)
        self.fill(area, "#ffffff")
        at = (area.left + (area.width - side) // 2, area.top + (area.height - side) // 2)
        self.image.paste(squares.resize((side, side), Image.Resampling.NEAREST), at)


@lru_cache(maxsize=4)
def code_picture(content: str) -> Image.Image:
    """One pixel for each square, and no border."""
    rows = qr_modules(content, border=0, small=True)
    squares = bytes(0 if dark else 255 for row in rows for dark in row)
    return Image.frombytes("L", (len(rows), len(rows)), squares)


@lru_cache(maxsize=6)  # each size maps the file again
def _font(size: int) -> Any:
    return ImageFont.truetype(
        font_files_ttf["SourceSansProSemibold"], size, layout_engine=ImageFont.Layout.BASIC
    )


def _shortened(text: str, size: int, width: int) -> str:
    while len(text) > 1 and _font(size).getlength(text) > width:
        text = text[:-2] + "…"
    return text


def _wrapped(text: str, size: int, width: int) -> list[str]:
    """A word that is wider than the area is broken."""
    lines: list[str] = []
    for word in text.split():
        if lines and _font(size).getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for piece in [word] if _font(size).getlength(word) <= width else word:
            if lines[-1] and _font(size).getlength(lines[-1] + piece) > width:
                lines.append("")
            lines[-1] += piece
    return lines
