"""The assembled case, from the front and above. What is farthest is painted first."""

from collections.abc import Iterable
from math import cos, radians, sin, tau

from companion.box.wiring import PASSO, STO, UNDO
from hardware.drawings.case.layout import WALLS, Case
from hardware.drawings.case.parts import INSIDE_HEIGHT, RING_WIDTH, Part
from hardware.drawings.case.shapes import Shape, circle, rectangle, turned
from hardware.drawings.case.sheets import label_text, slots, undo_arrow, wall_holes
from hardware.drawings.svg import Drawing, Point

_WIDTH, _MARGIN = 800, 30
_ABOVE = radians(48)
_WOOD, _CUT_EDGE, _DARK, _METAL = "#e6cfa3", "#6b4a2b", "#26221f", "#a9adb1"
_CAPS = {STO: "#2f9457", PASSO: "#d9453a", UNDO: "#8d9298", "knob": "#4a4f55"}
_STYLE = ".paper{fill:#fff} text{text-anchor:middle}"


class _Scene:
    def __init__(self, title: str, case: Case) -> None:
        self.scale = (_WIDTH - 2 * _MARGIN) / (2 * case.radius)
        self._floor = _MARGIN + self.scale * (case.radius * sin(_ABOVE) + case.height * cos(_ABOVE))
        height = round(self._floor + self.scale * case.radius * sin(_ABOVE)) + 2 * _MARGIN
        self.drawing = Drawing(title, _WIDTH, height, _STYLE)
        size = f"{2 * case.radius} mm across and {case.height:g} mm high"
        self.drawing.element("text", "", size, x=_WIDTH / 2, y=height - 20, **{"font-size": 18})

    def seen(self, x: float, y: float, z: float) -> Point:
        drop = y * sin(_ABOVE) - z * cos(_ABOVE)
        return _WIDTH / 2 + self.scale * x, self._floor + self.scale * drop

    def polygon(
        self, points: Iterable[tuple[float, float, float]], fill: str, edge: str = ""
    ) -> None:
        corners = self.drawing.points(self.seen(*point) for point in points)
        self.drawing.element("polygon", "", points=corners, fill=fill, stroke=edge)

    def flat(self, shape: Shape, z: float, fill: str) -> None:
        if not shape.radius:
            self.polygon([(x, y, z) for x, y in shape.corners()], fill)
            return
        (x, y), radius = self.seen(shape.x, shape.y, z), self.scale * shape.radius
        self.drawing.element(
            "ellipse", "", cx=x, cy=y, rx=radius, ry=radius * sin(_ABOVE), fill=fill
        )

    def cylinder(self, shape: Shape, z: float, height: float, side: str, top: str) -> None:
        left, right = shape.x - shape.radius, shape.x + shape.radius
        self.flat(shape, z, side)
        outline = ((left, z), (right, z), (right, z + height), (left, z + height))
        self.polygon([(x, shape.y, level) for x, level in outline], side)
        self.flat(shape, z + height, top)


def assembled_picture(profile: str, case: Case) -> str:
    scene, thickness = _Scene(f"The case of {profile}", case), case.sizes.thickness
    disc, top = circle(2 * case.radius), case.height
    scene.cylinder(disc, 0, thickness, _CUT_EDGE, _WOOD)
    for wall in sorted(range(WALLS), key=lambda wall: cos(tau * wall / WALLS)):
        _wall(scene, case, wall)
    scene.cylinder(disc, top - thickness, thickness, _CUT_EDGE, _WOOD)
    for slot in slots(case):
        scene.polygon([(x, y, top) for x, y in slot], _CUT_EDGE)
    scene.flat(case.ring, top, _DARK)
    scene.flat(case.ring.grown(-RING_WIDTH), top, _WOOD)
    for led in case.leds:
        scene.flat(circle(4.6).moved(*led), top, "#ffd27a")
    for part in case.on_lid:
        _label(scene, part, top)
    for part in sorted((*case.on_lid, *case.posts), key=lambda part: part.body.y):
        _face(scene, part, top)
    return scene.drawing.finished()


def _wall(scene: _Scene, case: Case, wall: int) -> None:
    angle, thickness = tau * wall / WALLS, case.sizes.thickness

    def paint(shape: Shape, fill: str, edge: str = "") -> None:
        on_face = [
            (*turned((x, case.inside + thickness), angle), case.height / 2 - y)
            for x, y in shape.corners()
        ]
        scene.polygon(on_face, fill, edge)

    light = 0.8 + 0.12 * cos(angle + 0.6)
    shaded = "#" + "".join(f"{round(value * light):02x}" for value in bytes.fromhex(_WOOD[1:]))
    paint(rectangle(case.wall_width, INSIDE_HEIGHT), shaded, _CUT_EDGE)
    if cos(angle) > 0.01:
        for hole in wall_holes(wall):
            paint(hole, _DARK)


def _label(scene: _Scene, part: Part, z: float) -> None:
    if part.label and part.name == UNDO:
        points = scene.drawing.points(scene.seen(x, y, z) for x, y in undo_arrow(part.label))
        scene.drawing.element("polyline", "", points=points, fill="none", stroke=_CUT_EDGE)
    elif label := part.label:
        x, y = scene.seen(label.x, label.y + label.depth / 3, z)
        size = {"font-size": scene.scale * label.depth * 0.85}
        scene.drawing.element("text", "", label_text(part.name), x=x, y=y, fill=_CUT_EDGE, **size)


def _face(scene: _Scene, part: Part, z: float) -> None:
    face = part.face
    assert face
    if not face.radius:
        scene.flat(face, z, _DARK)
        scene.flat(face.grown(-1.5), z, "#27435f")
    elif part.name.startswith("post"):
        scene.cylinder(face, z, 1.5, _DARK, _METAL)
    elif part.name == "knob":
        scene.cylinder(face, z, 16, _DARK, _CAPS[part.name])
    else:
        cap = _CAPS.get(part.name, "#f4f1e8" if part.name.startswith("seat") else "#f0b93c")
        rise = face.radius / 6
        scene.cylinder(face, z, rise, _DARK, "#3b3733")
        scene.cylinder(face.grown(-rise), z + rise, rise / 2, cap, cap)
