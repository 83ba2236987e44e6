"""Just enough SVG, one element a line, so that a change shows in a diff."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]


class Drawing:
    def __init__(
        self, title: str, width: int, height: int, style: str = "", unit: str = "", digits: int = 1
    ) -> None:
        """With no style it has no paper either, which a cutter would take for a line."""
        self._digits = digits
        self._lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}{unit}" height="{height}{unit}"'
            f' viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(title)}</title>",
        ]
        if style:
            self._lines.append(f"<style>{style}</style>")
            self.box(0, 0, width, height, "paper")

    def box(self, x: float, y: float, width: float, height: float, kind: str) -> None:
        self.element("rect", kind, x=x, y=y, width=width, height=height)

    def circle(self, x: float, y: float, radius: float, kind: str, name: str = "") -> None:
        self.element("circle", kind, id=name, cx=x, cy=y, r=radius)

    def line(self, kind: str, *points: Point) -> None:
        self.element("polyline", kind, points=self.points(points))

    def points(self, points: Iterable[Point]) -> str:
        return " ".join(f"{self._short(x)},{self._short(y)}" for x, y in points)

    def text(self, x: float, y: float, words: str, kind: str = "") -> None:
        self.element("text", kind, words, x=x, y=y)

    def finished(self) -> str:
        return "\n".join([*self._lines, "</svg>", ""])

    def element(self, tag: str, kind: str, words: str = "", **attributes: str | float) -> None:
        pairs = {"class": kind, **attributes}.items()
        given = "".join(f' {name}="{self._short(value)}"' for name, value in pairs if value != "")
        end = f">{escape(words, quote=False)}</{tag}>" if words else "/>"
        self._lines.append(f"<{tag}{given}{end}")

    def _short(self, value: str | float) -> str:
        return escape(value) if isinstance(value, str) else f"{round(value, self._digits):g}"
