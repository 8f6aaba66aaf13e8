"""The grid as seen from the table: where each cell is, and whether it rises from the top."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...compiled import Bytes, Doubles, Floats, compiled
from ..settings import PerceptionSettings
from .grid import Grid
from .table import NEAR_M, Table

# The kinds of cell: without depth; on the table's plane; under it; over the table; too high or too far out to be on
# the table; showing the table, but with the depth of the object beside it.
BLANK, LEVEL, SUNK, RAISED, BEYOND, BLEED = range(6)
OVERHANG_M = 0.3  # how far an object may stick out over the edge, or over the part of the table that is in view
BLIND_SHARE = 0.12  # registration leaves up to this much of each side of the picture without depth
MAX_WARP_M = 0.008
NOISE_SIGMAS = 3.0


@dataclass(frozen=True)
class HeightMap:
    points_m: Floats  # 3 x rows x columns, in the table's frame
    inset_m: Floats  # how far inside the table's outline; negative outside
    kinds: Bytes
    up: Doubles  # the table's normal in the camera's frame


def make_height_map(grid: Grid, table: Table, settings: PerceptionSettings) -> HeightMap:
    corners = table.outline_m
    along = np.roll(corners, -1, axis=0) - corners
    inward = along[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    edges = np.column_stack([inward, -(inward * corners).sum(axis=1)]).astype(np.float32)
    points_m = _place(grid.range_m.ravel(), grid.rays.reshape(2, -1), table.axes, table.camera_height_m, table.warp)
    least_m, per_m2 = settings.min_height_m / 2, NOISE_SIGMAS * table.noise_per_m2
    inset_m, kinds = _classify(grid.range_m.ravel(), points_m, edges, least_m, per_m2, settings.max_size_m)
    shape = grid.range_m.shape
    _mark_rim(kinds, shape[0], shape[1], shape[1], 1)
    _mark_rim(kinds, shape[1], shape[0], 1, shape[1])
    return HeightMap(points_m.reshape(3, *shape), inset_m.reshape(shape), kinds.reshape(shape), table.axes[2])


@compiled
def _mark_rim(kinds: Bytes, lines: int, length: int, line_stride: int, stride: int) -> None:
    """Mark as beyond the raised cells that end a line: what touches one goes on out of the picture."""
    blanks, widest = np.zeros(lines, np.int32), int(BLIND_SHARE * length)
    for start, inwards in ((0, stride), ((length - 1) * stride, -stride)):
        narrowest = widest
        for line in range(lines):
            count = 0
            while count < widest and kinds[start + line * line_stride + count * inwards] == BLANK:
                count += 1
            blanks[line], narrowest = count, min(narrowest, count)
        # A blind margin runs along much of the side; the top of a thing against a far wall does not.
        margin, sharing = min(narrowest + widest // 3, widest - 1), 0
        for line in range(lines):
            sharing += blanks[line] <= margin
        for line in range(lines):
            cell = start + line * line_stride + blanks[line] * inwards
            if kinds[cell] == RAISED and blanks[line] <= (margin if sharing > lines // 4 else 0):
                kinds[cell] = BEYOND


@compiled
def _place(range_m: Floats, rays: Floats, axes: Doubles, camera_height_m: float, warp: Doubles) -> Floats:
    points_m = np.empty((3, len(range_m)), np.float32)
    u, v = rays[0], rays[1]
    for axis in range(3):
        a, b, c = np.float32(axes[axis, 0]), np.float32(axes[axis, 1]), np.float32(axes[axis, 2])
        out = points_m[axis]
        for cell in range(len(range_m)):
            out[cell] = (a * u[cell] + b * v[cell] + c) * range_m[cell]
    lift, wu, wv = np.float32(camera_height_m - warp[0]), np.float32(warp[1]), np.float32(warp[2])
    wuu, wuv, wvv = np.float32(warp[3]), np.float32(warp[4]), np.float32(warp[5])
    out = points_m[2]
    for cell in range(len(range_m)):
        bent_m = u[cell] * (wu + wuu * u[cell] + wuv * v[cell]) + v[cell] * (wv + wvv * v[cell])
        out[cell] += lift - min(max(bent_m, np.float32(-MAX_WARP_M)), np.float32(MAX_WARP_M))
    return points_m


@compiled
def _classify(
    range_m: Floats, points_m: Floats, edges: Floats, least_m: float, per_m2: float, ceiling_m: float
) -> tuple[Floats, Bytes]:
    x, y, height_m = points_m[0], points_m[1], points_m[2]
    inset_m, kinds = np.empty_like(range_m), np.empty(len(range_m), np.uint8)
    inset_m[:] = 1e3
    for edge in range(len(edges)):
        a, b, c = edges[edge, 0], edges[edge, 1], edges[edge, 2]
        for cell in range(len(range_m)):
            inset_m[cell] = min(inset_m[cell], a * x[cell] + b * y[cell] + c)
    for cell in range(len(range_m)):
        noise_m = max(np.float32(least_m), np.float32(per_m2) * max(range_m[cell], np.float32(NEAR_M)) ** 2)
        beyond = (inset_m[cell] < -OVERHANG_M) | (height_m[cell] > ceiling_m)
        low = SUNK if height_m[cell] < -3 * noise_m else LEVEL
        high = BEYOND if beyond else RAISED
        kinds[cell] = (high if height_m[cell] > noise_m else low) * (range_m[cell] > 0)
    return inset_m, kinds
