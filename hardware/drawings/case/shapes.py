"""Flat shapes in millimetres, seen from above: x is to the right, and y towards the front."""

from dataclasses import dataclass, replace
from math import cos, hypot, sin

from hardware.drawings.svg import Point


@dataclass(frozen=True)
class Shape:
    """A circle if it has a radius, and otherwise an upright rectangle."""

    x: float = 0
    y: float = 0
    width: float = 0
    depth: float = 0
    radius: float = 0

    def moved(self, x: float, y: float) -> "Shape":
        return replace(self, x=self.x + x, y=self.y + y)

    def grown(self, margin: float) -> "Shape":
        if self.radius:
            return replace(self, radius=self.radius + margin)
        return replace(self, width=self.width + 2 * margin, depth=self.depth + 2 * margin)

    def gap(self, other: "Shape") -> float:
        """The clear distance between the two, which is not above 0 if they overlap."""
        across = max(0, abs(self.x - other.x) - (self.width + other.width) / 2)
        along = max(0, abs(self.y - other.y) - (self.depth + other.depth) / 2)
        return hypot(across, along) - self.radius - other.radius

    @property
    def reach(self) -> float:
        """How far its farthest point is from the origin."""
        return hypot(abs(self.x) + self.width / 2, abs(self.y) + self.depth / 2) + self.radius

    def corners(self) -> list[Point]:
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return [(self.x + a * self.width / 2, self.y + b * self.depth / 2) for a, b in signs]


def circle(diameter: float) -> Shape:
    return Shape(radius=diameter / 2)


def rectangle(width: float, depth: float) -> Shape:
    return Shape(width=width, depth=depth)


def turned(point: Point, angle: float) -> Point:
    """Anticlockwise about the origin, so that a quarter turn takes the front to the right."""
    x, y = point
    return x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)
