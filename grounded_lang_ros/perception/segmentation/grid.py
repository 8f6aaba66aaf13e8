"""A frame of any size, reduced to about 320x240 cells of smoothed depth and Lab colour."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import MM_PER_M, Camera
from ...compiled import Bytes, Floats, Index, Indices, Labels, compiled
from ..settings import PerceptionSettings

CELLS = 320 * 240
# Neighbours whose range differs by more than this share lie on different surfaces.
SAME_SURFACE = 0.015
# The contrast within one paint.
SAME_LAB = 14


@dataclass(frozen=True)
class Grid:
    step_px: int  # the side of a cell
    focal: float  # in cells
    rays: Floats  # 2 x rows x columns: x and y of each cell's ray at z = 1, free of lens distortion
    range_m: Floats  # z, 0 for none
    lab: Bytes


def make_grid(color: Bytes, depth_mm: NDArray[np.uint16], camera: Camera, settings: PerceptionSettings) -> Grid:
    step = max(1, math.ceil(math.sqrt(depth_mm.size / CELLS) - 0.3))
    rows, columns = depth_mm.shape[0] // step, depth_mm.shape[1] // step
    range_m = _sample(depth_mm, step, settings.min_range_m * MM_PER_M, settings.max_range_m * MM_PER_M)
    range_m = _smooth(_smooth(range_m.ravel(), 1), columns).reshape(rows, columns)
    small = cv2.resize(color[: rows * step, : columns * step], (columns, rows), interpolation=cv2.INTER_LINEAR)
    reduced = camera.scaled(1 / step, 1 / step)
    lab = np.asarray(cv2.cvtColor(small, cv2.COLOR_RGB2Lab), np.uint8)
    return Grid(step, math.sqrt(reduced.fx * reduced.fy), _rays(reduced, rows, columns), range_m, lab)


@lru_cache(maxsize=8)
def _rays(camera: Camera, rows: int, columns: int) -> Floats:
    pixels = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).astype(np.float32)
    return np.ascontiguousarray(camera.slopes(pixels).transpose(2, 0, 1), np.float32)


def outline_cells(labels: Labels | Bytes) -> Indices:
    """Return the flat indices of the labelled cells that have a neighbour of another label."""
    flat, columns = labels.ravel(), labels.shape[1]
    across, down = flat[columns - 1 : -columns] != flat[columns : 1 - columns], flat[:-columns] != flat[columns:]
    differs = across[:-1] | across[1:] | down[:-columns] | down[columns:]
    return np.flatnonzero(differs & (flat[columns:-columns] > 0)) + columns


@compiled
def contrast_of(lab: Bytes, a: Index, b: Index) -> float:
    """Return how much two cells' colours differ. Lightness counts half, as shadows change it."""
    light, green, blue = float(lab[a, 0]) - lab[b, 0], float(lab[a, 1]) - lab[b, 1], float(lab[a, 2]) - lab[b, 2]
    return 0.5 * abs(light) + abs(green) + abs(blue)


@compiled
def hue_of(lab: Bytes, cell: int) -> tuple[float, float]:
    """Return a cell's chroma inside the unit circle. It is taken relative to lightness, so shading moves it little."""
    a, b = lab[cell, 1] - 128.0, lab[cell, 2] - 128.0
    scale = 1 / (0.14 * (lab[cell, 0] + 60.0) + np.sqrt(a * a + b * b))
    return a * scale, b * scale


@compiled
def _sample(depth_mm: NDArray[np.uint16], step: int, near_mm: float, far_mm: float) -> Floats:
    """Average four pixels of each cell; where they span a depth step, those on the farther surface."""
    range_m = np.empty((depth_mm.shape[0] // step, depth_mm.shape[1] // step), np.float32)
    first, last = step // 4, step - 1 - step // 4
    four = np.empty((4, range_m.shape[1]), np.float32)
    for row in range(range_m.shape[0]):
        upper, lower = depth_mm[row * step + first], depth_mm[row * step + last]
        for column in range(range_m.shape[1]):
            left, right = np.uint64(column * step + first), np.uint64(column * step + last)
            four[0, column], four[1, column] = upper[left], upper[right]
            four[2, column], four[3, column] = lower[left], lower[right]
        for column in range(range_m.shape[1]):
            a, b, c, d = four[0, column], four[1, column], four[2, column], four[3, column]
            least = max(max(a, b), max(c, d)) * np.float32(1 - SAME_SURFACE)
            wa, wb, wc, wd = (
                np.float32(a >= least),
                np.float32(b >= least),
                np.float32(c >= least),
                np.float32(d >= least),
            )
            mean = (wa * a + wb * b + wc * c + wd * d) / (wa + wb + wc + wd)
            range_m[row, column] = mean * np.float32((mean >= near_mm) & (mean <= far_mm)) * np.float32(1 / MM_PER_M)
    return range_m


@compiled
def _smooth(range_m: Floats, stride: int) -> Floats:
    """Blur along one axis. Neighbours count in opposite pairs that lie in line, so slopes and steps stay put."""
    smooth = range_m.copy()
    before, middle, after, out = range_m, range_m[stride:], range_m[2 * stride :], smooth[stride:]
    for cell in range(len(after)):
        bend = before[cell] + after[cell] - np.float32(2) * middle[cell]
        in_line = abs(bend) < np.float32(SAME_SURFACE) * middle[cell]
        out[cell] = middle[cell] + np.float32(in_line) * bend * np.float32(1 / 3)
    return smooth
