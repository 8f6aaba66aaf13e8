"""The things on the simulated table, and their true boxes."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ...errors import SettingError
from ...view import Box
from .shapes import MODELS, SHAPES
from .solid import Floats, Solid, Triple, column, turn
from .viewpoint import KINECT, Viewpoint

PAINTS: dict[str, Triple] = {
    "red": (204, 38, 40),
    "orange": (242, 124, 28),
    "yellow": (244, 208, 46),
    "green": (58, 160, 66),
    "blue": (40, 92, 204),
    "purple": (128, 58, 166),
    "pink": (242, 140, 180),
    "brown": (112, 70, 40),
    "white": (238, 238, 236),
    "grey": (128, 128, 130),
    "black": (36, 36, 38),
}
# The colours that are dealt at random. A thing may have any of PAINTS.
COLORS = ("red", "orange", "yellow", "green", "blue", "purple")

# Where a pattern has its second colour, for points in units of its period.
PATTERNS: dict[str, Callable[[Floats], Floats]] = {
    "striped": lambda points: (points[0] + 0.5 * points[2]) % 1 < 0.4,
    "spotted": lambda points: (((points + 0.25) % 1 - 0.5) ** 2).sum(axis=0) < 0.14,
}
PATTERN_PERIOD_M = 0.02

# How far from the middle of the default table a thing may stand, along x and y.
REACH_M = np.array([0.39, 0.26])
GAP_PX = 12
LAYOUT_ATTEMPTS = 20
PLACE_ATTEMPTS = 100


@dataclass(frozen=True)
class Thing:
    """An object whose base is `z_m` above the table. To stack one, give it the `top_m` of another."""

    shape: str
    color: str
    x_m: float = 0.0
    y_m: float = 0.0
    yaw_rad: float = 0.0
    scale: float = 1.0
    z_m: float = 0.0
    pattern: str = ""

    def __post_init__(self) -> None:
        for name, known in ((self.shape, MODELS), (self.color, PAINTS), (self.pattern or "striped", PATTERNS)):
            if name not in known:
                raise SettingError(f"the simulated table has nothing {name!r}: choose from {', '.join(known)}")
        if not self.scale > 0:
            raise SettingError(f"a thing's scale is {self.scale}: it must be positive")

    @property
    def description(self) -> str:
        """Such as "an orange cube"."""
        return f"{'an' if self.color[0] in 'aeiou' else 'a'} {self.color} {self.shape}"

    @property
    def size_m(self) -> Triple:
        x, y, z = (side * float(self.scale) for side in MODELS[self.shape].size_m)
        return x, y, z

    @property
    def top_m(self) -> float:
        return self.z_m + self.size_m[2]

    def box(self, viewpoint: Viewpoint) -> Box:
        center = viewpoint.in_camera(column((self.x_m, self.y_m, (self.z_m + self.top_m) / 2)))
        rotation_vector = cv2.Rodrigues((viewpoint.rotation.T @ turn(self.yaw_rad)).astype(float))[0].ravel()
        angle = float(np.linalg.norm(rotation_vector))
        x, y, z = (rotation_vector * np.sinc(angle / math.tau) / 2).tolist()
        return Box(tuple(center.ravel().tolist()), self.size_m, (x, y, z, math.cos(angle / 2)))

    def solid(self) -> Solid:
        model, scale, rgb = MODELS[self.shape], float(self.scale), column(PAINTS[self.color])
        length_m, width_m, height_m = self.size_m

        def paint(points: Floats) -> Floats:
            marks = column(PAINTS["black" if self.color == "white" else "white"])
            body = np.where(PATTERNS[self.pattern](points / PATTERN_PERIOD_M), marks, rgb) if self.pattern else rgb
            return np.where(model.stalk(points / scale) < 0, column(model.stalk_rgb), body) if model.stalk else body

        return Solid(
            lambda points: model.distance(points / scale) * scale,
            paint,
            (-length_m / 2, -width_m / 2, 0),
            (length_m / 2, width_m / 2, height_m),
            turn(self.yaw_rad),
            (self.x_m, self.y_m, self.z_m),
            model.gloss,
        )


def random_things(seed: int, count: int, shapes: Sequence[str] = SHAPES, colors: Sequence[str] = COLORS) -> list[Thing]:
    """Lay things out so that the default viewpoint sees all of each, and none touches or hides another.

    No shape or colour comes twice until all have come once.
    """
    if not shapes or not colors:
        raise SettingError("random things need at least one shape and one colour")
    rng = np.random.default_rng(seed)
    kinds = list(zip(_deal(rng, shapes, count), _deal(rng, colors, count), strict=True))
    for _ in range(LAYOUT_ATTEMPTS):
        things = _lay_out(rng, kinds)
        if len(things) == count:
            return things
    raise SettingError(f"{count} things do not fit apart on the simulated table: ask for fewer")


def _deal(rng: np.random.Generator, names: Sequence[str], count: int) -> list[str]:
    rounds = (rng.permutation(list(names)).tolist() for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))


def _lay_out(rng: np.random.Generator, kinds: list[tuple[str, str]]) -> list[Thing]:
    """Place one thing after another, up to the first for which there is no room."""
    things: list[Thing] = []
    outlines: list[Floats] = []
    for shape, color in kinds:
        for attempt in range(PLACE_ATTEMPTS):
            # The middle is tried first, where the camera sees best.
            x_m, y_m = (rng.uniform(-1, 1, 2) * REACH_M * min(0.6 + attempt / 25, 1)).tolist()
            # Seen end on, an arch or a triangle is just another block.
            yaw_rad = rng.uniform(-0.7, 0.7) + math.pi * int(rng.integers(2))
            thing = Thing(shape, color, x_m, y_m, yaw_rad, rng.uniform(0.92, 1.08))
            outline = _outline(thing)
            if outline is not None and not any(cv2.intersectConvexConvex(outline, other)[0] for other in outlines):
                things.append(thing)
                outlines.append(outline)
                break
        else:
            break
    return things


def _outline(thing: Thing) -> Floats | None:
    """Return the hull in the default picture, in pixels from its middle, of a thing and a gap round it."""
    points = turn(thing.yaw_rad) @ _shell(thing.shape) * thing.scale + column((thing.x_m, thing.y_m, 0))
    x, y, z = Viewpoint().in_camera(points)
    hull = cv2.convexHull(np.stack([x / z * KINECT.fx, y / z * KINECT.fy], axis=1))
    pixels = (hull + np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)], np.float32) * GAP_PX / 2).reshape(-1, 2)
    in_view = (abs(pixels) < 0.93 * np.array([KINECT.cx, KINECT.cy])).all()
    return cv2.convexHull(pixels) if in_view else None


@cache
def _shell(shape: str) -> Floats:
    """Return a few hundred points that lie just outside a shape, all round it."""
    length_m, width_m, height_m = MODELS[shape].size_m
    sides = np.linspace((-length_m / 2, -width_m / 2, 0), (length_m / 2, width_m / 2, height_m), 11, dtype=np.float32)
    grid = np.reshape(np.meshgrid(*sides.T), (3, -1))
    return grid[:, abs(MODELS[shape].distance(grid) - 0.002) < 0.0035]
