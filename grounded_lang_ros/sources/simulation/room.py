"""The table, the floor under it and the wall behind it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from .solid import Floats, Triple, column

FLOOR_RGB = (128, 124, 122)
WALL_RGB = (206, 212, 216)
SKIRTING_RGB = (244, 244, 240)
SKIRTING_M = 0.09
THICKNESS_M = 0.04
# Where a ray that meets nothing ends: past any depth camera's range.
HORIZON_M = 50.0
GRAIN_PX = 512
GRAIN_PX_PER_M = 400.0


@dataclass(frozen=True)
class SimulatedTable:
    """A wooden table. `rgb` is its sRGB colour, and `wall_m` the gap between its far edge and the wall."""

    rgb: Triple = (206, 184, 154)
    size_m: tuple[float, float] = (1.0, 0.7)
    height_m: float = 0.72
    wall_m: float = 1.7

    def trace(self, start: Floats, directions: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the reach, normal and sRGB colour of the bare room along an image of unit rays."""
        (x0, y0, z0), (dx, dy, dz) = start.ravel().tolist(), directions
        half_x, half_y = (float(side) / 2 for side in self.size_m)
        to_floor = _reach(-self.height_m - z0, dz)
        to_wall = _reach(half_y + self.wall_m - y0, dy)
        to_top = _reach(-z0, dz)
        x, y = x0 + to_top * dx, y0 + to_top * dy
        on_top = (abs(x) < half_x) & (abs(y) < half_y)
        to_edge = _reach(-half_y - y0, dy)
        on_edge = (abs(z0 + to_edge * dz + THICKNESS_M / 2) < THICKNESS_M / 2) & (abs(x0 + to_edge * dx) < half_x)
        on_edge &= ~on_top
        on_table = on_top | on_edge
        on_wall = (to_wall < to_floor) & ~on_table

        reach = np.where(on_top, to_top, np.where(on_edge, to_edge, np.minimum(to_floor, to_wall)))
        upright = (on_wall | on_edge).astype(np.float32)
        normals = np.stack([np.zeros_like(upright), -upright, 1 - upright])
        on_skirting = on_wall & (z0 + to_wall * dz < SKIRTING_M - self.height_m)
        material = on_wall.view(np.uint8) + on_skirting + 3 * on_table.view(np.uint8)
        rgb = np.hstack([column(each) for each in (FLOOR_RGB, WALL_RGB, SKIRTING_RGB, self.rgb)]).take(material, axis=1)
        column_px, row_px = (
            (side.clip(-half, half) + half) * GRAIN_PX_PER_M for side, half in ((x, half_x), (y, half_y))
        )
        rgb *= 1 + on_top * cv2.remap(_grain(), column_px, row_px, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        return reach, normals, rgb


def _reach(offset_m: float, rate: Floats) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        reach = float(offset_m) / rate
    return np.where((reach > 0) & (reach < HORIZON_M), reach, np.float32(HORIZON_M))


@lru_cache(maxsize=1)
def _grain() -> Floats:
    """Return the wood's streaks, as a share of its brightness."""
    rng = np.random.default_rng(0)

    def streaks(across: int, along: int) -> Floats:
        coarse = rng.standard_normal((across, along), np.float32)
        return cv2.resize(coarse, (GRAIN_PX, GRAIN_PX), interpolation=cv2.INTER_CUBIC)

    rings = np.sin(np.arange(GRAIN_PX, dtype=np.float32)[:, None] * 0.7 + 4 * streaks(14, 4))
    return 0.011 * streaks(24, 3) + 0.008 * streaks(300, 14) + 0.009 * rings
