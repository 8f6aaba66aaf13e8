"""Toy blocks, fruit and crockery at their real sizes, in metres.

Each stands on z = 0, centred in its box, with its longer level side along x.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .solid import Distance, Floats, Triple, blend, block, length, overlap, rod


@dataclass(frozen=True)
class Shape:
    distance: Distance
    size_m: Triple
    gloss: float = 0.12
    stalk: Distance | None = None  # negative where the surface has the stalk's colour, not the thing's
    stalk_rgb: Triple = (84, 62, 36)


def _cube(points: Floats) -> Floats:
    return block(points, (0, 0, 0.03), (0.06, 0.06, 0.06))


def _cuboid(points: Floats) -> Floats:
    return block(points, (0, 0, 0.02), (0.12, 0.05, 0.04))


def _cylinder(points: Floats) -> Floats:
    x, y, z = points
    return overlap(length(x, y) - 0.027, abs(z - 0.045) - 0.045)


def _arch(points: Floats) -> Floats:
    x, y, z = points
    return overlap(abs(x) - 0.06, abs(y) - 0.02, abs(z - 0.03) - 0.03, 0.036 - length(x, z))


def _triangle(points: Floats) -> Floats:
    x, y, z = points
    return overlap(0.8 * abs(x) + 0.6 * z - 0.04, abs(y) - 0.022, -z)


def _ball(points: Floats) -> Floats:
    x, y, z = points
    return length(x, y, z - 0.037) - 0.037


def _banana(points: Floats) -> Floats:
    """An arc, lying on its side, that thins towards both ends."""
    x, y, z = points
    bend_m, half_angle_rad = 0.105, 0.98
    y = y + 0.0885
    angle = np.arctan2(x, y).clip(-half_angle_rad, half_angle_rad)
    squared = (angle / half_angle_rad) ** 2
    radius = np.maximum(0.0185 * (1 - squared * squared), 0.005)
    return 0.85 * (length(x - bend_m * np.sin(angle), y - bend_m * np.cos(angle), z - 0.0185) - radius)


def _carrot(points: Floats) -> Floats:
    root = rod(points, (-0.053, 0, 0.019), (0.084, 0, 0.006), 0.019, 0.006)
    return np.minimum(root, rod(points, (-0.06, 0, 0.019), (-0.085, 0, 0.021), 0.005))


def _pear(points: Floats) -> Floats:
    x, y, z = points
    fruit = blend(length(x, y, z - 0.035) - 0.035, length(x, y, z - 0.075) - 0.017, 0.024)
    return np.minimum(fruit, rod(points, (0, 0, 0.085), (0.004, 0, 0.1025), 0.0025))


def _bowl(points: Floats) -> Floats:
    x, y, z = points
    outside = overlap(length(x, y, z - 0.066) - 0.0765, -z)
    return overlap(abs(outside + 0.003) - 0.003, z - 0.055)


def _mug(points: Floats) -> Floats:
    x, y, z = points
    x = x + 0.016
    from_axis = length(x, y)
    hollow = np.maximum(from_axis - 0.035, 0.007 - z)
    cup = overlap(from_axis - 0.04, abs(z - 0.045) - 0.045)
    handle = length(length(x - 0.042, z - 0.047) - 0.024, y) - 0.006
    return overlap(np.minimum(cup, handle), -hollow)


MODELS = {
    "cube": Shape(_cube, (0.06, 0.06, 0.06)),
    "cuboid": Shape(_cuboid, (0.12, 0.05, 0.04)),
    "cylinder": Shape(_cylinder, (0.054, 0.054, 0.09)),
    "arch": Shape(_arch, (0.12, 0.04, 0.06)),
    "triangle": Shape(_triangle, (0.098, 0.044, 0.0665)),
    "ball": Shape(_ball, (0.074, 0.074, 0.074), gloss=0.35),
    "banana": Shape(_banana, (0.1844, 0.07, 0.037), stalk=lambda points: 0.084 - abs(points[0])),
    "carrot": Shape(_carrot, (0.18, 0.038, 0.038), stalk=lambda points: points[0] + 0.0718, stalk_rgb=(70, 120, 45)),
    "pear": Shape(_pear, (0.07, 0.07, 0.105), gloss=0.2, stalk=lambda points: 0.0925 - points[2]),
    "bowl": Shape(_bowl, (0.151, 0.151, 0.055), gloss=0.35),
    "mug": Shape(_mug, (0.112, 0.08, 0.09), gloss=0.35),
}
SHAPES = tuple(MODELS)
