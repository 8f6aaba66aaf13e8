"""Where the simulated camera stands, and the ray of each of its pixels."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...camera import Camera
from .solid import Floats, Triple, column, turn, unit

KINECT = Camera(fx=525.0, fy=525.0, cx=319.5, cy=239.5)
KINECT_SIZE_PX = (640, 480)

Window = tuple[slice, slice]


@dataclass(frozen=True)
class Viewpoint:
    """A camera that looks at `target_m`. A positive azimuth walks round the table to the right."""

    distance_m: float = 0.78
    elevation_rad: float = math.radians(40)
    azimuth_rad: float = 0.0
    roll_rad: float = 0.0
    target_m: Triple = (0.0, 0.0, 0.0)

    @property
    def rotation(self) -> Floats:
        """The camera's optical axes (right, down, forward) as columns, in the table's frame."""
        forward, left, up = turn(self.azimuth_rad + math.pi / 2, -self.elevation_rad).T
        return np.stack([-left, -up, forward], axis=1) @ turn(self.roll_rad)

    @property
    def position_m(self) -> Floats:
        return column(self.target_m) - self.distance_m * self.rotation[:, 2:]

    @property
    def camera_to_table(self) -> Floats:
        return np.block([[self.rotation, self.position_m], [np.eye(4)[3:]]])

    def in_camera(self, points: Floats) -> Floats:
        return self.rotation.T @ (points - self.position_m)


class Rays:
    """The unit ray of each pixel, in the camera's optical frame."""

    def __init__(self, camera: Camera, size: tuple[int, int]) -> None:
        x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size))
        if camera.distortion:
            x, y = camera.slopes(np.dstack([x, y])).transpose(2, 0, 1)
        else:
            x, y = (x - float(camera.cx)) / float(camera.fx), (y - float(camera.cy)) / float(camera.fy)
        self.directions = unit(np.stack([x, y, np.ones_like(x)]))
        self._columns = x.min(axis=0), x.max(axis=0)
        self._rows = y.min(axis=1), y.max(axis=1)

    def window(self, points: Floats) -> Window:
        """Return the rows and columns that may show the convex hull of points in the camera's frame."""
        x, y, z = points
        if z.max() <= 0:
            return np.s_[:0, :0]
        if z.min() <= 0:
            return np.s_[:, :]
        return _between(*self._rows, y / z), _between(*self._columns, x / z)


def _between(lows: Floats, highs: Floats, values: Floats) -> slice:
    inside = np.flatnonzero((highs >= values.min()) & (lows <= values.max()))
    return slice(inside[0], inside[-1] + 1) if inside.size else slice(0, 0)


@lru_cache(maxsize=2)
def rays_of(camera: Camera, size: tuple[int, int]) -> Rays:
    return Rays(camera, size)
