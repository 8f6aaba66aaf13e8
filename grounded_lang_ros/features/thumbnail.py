"""A view resampled so that every object covers the same number of cells, whatever its resolution and range."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..camera import MM_PER_M, Camera
from ..compiled import Floats, compiled
from ..view import View

OBJECT_CELLS = 700
MAX_SIDE_CELLS = 80
MARGIN_CELLS = 3
SAMPLES_PER_SIDE = 3
# Neighbours lie on different surfaces if their depths differ by more than a steep slope and noise explain.
STEEPEST_SLOPE = 4.0
DEPTH_NOISE_M = 0.004

_NO_COLOR = np.zeros((0, 0, 3), np.uint8)
_NO_DEPTH = np.zeros((0, 0), np.uint16)


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """Images of one size, with an empty margin all round."""

    cover: Floats  # the share of each cell that is in the mask
    color: Floats | None  # RGB, 0 to 1
    depth_m: Floats | None  # 0 for none
    rays: Floats  # x/z and y/z: of cell (0, 0), then their change for a cell across, and for a cell down
    blur_cells: float  # the least blur that hides the edges of the view's own pixels

    def blurred(self, image: Floats, scale: float = 1.0) -> Floats:
        sigma = scale * self.blur_cells
        side = 2 * round(2.5 * sigma) + 1
        return np.asarray(cv2.GaussianBlur(image, (side, side), sigma, borderType=cv2.BORDER_CONSTANT), np.float32)


def make_thumbnail(view: View, object_cells: int = OBJECT_CELLS) -> Thumbnail:
    view = view.reduced()
    camera = view.camera or Camera(1.0, 1.0, 0.0, 0.0)
    mask = view.mask.view(np.uint8)
    x, y, width, height = cv2.boundingRect(mask)
    # Cells are square even where pixels are not.
    aspect = camera.fy / camera.fx
    cell_px = max(
        math.sqrt(cv2.countNonZero(mask) / aspect / object_cells), max(width, height / aspect) / MAX_SIDE_CELLS
    )
    columns, left = _sample_positions(x, width, cell_px)
    rows, top = _sample_positions(y, height, cell_px * aspect)
    cover, color, depth_m = _average_cells(
        mask,
        _NO_COLOR if view.color is None else view.color,
        _NO_DEPTH if view.depth is None else view.depth,
        rows,
        columns,
        cell_px / camera.fx,
    )
    rays = _rays(camera, (view.origin[0] + left, view.origin[1] + top), (cell_px, cell_px * aspect), cover.shape)
    blur_cells = min(max(0.7 / cell_px, 1.0), 3.0)
    return Thumbnail(cover, None if view.color is None else color, depth_m if depth_m.any() else None, rays, blur_cells)


def slopes(image: Floats) -> tuple[Floats, Floats]:
    """Return the change for each cell across, and down."""
    across, down = cv2.Scharr(image, -1, 1, 0, scale=1 / 32), cv2.Scharr(image, -1, 0, 1, scale=1 / 32)
    return np.asarray(across, np.float32), np.asarray(down, np.float32)


@compiled
def places(x: Floats, y: Floats) -> Floats:
    """Return two rows: how far right of the middle each cell lies, and how far below, in standard deviations."""
    result = np.empty((2, len(x)), np.float32)
    for row, values in enumerate((x, y)):
        total = squares = 0.0
        for value in values:
            total += value
            squares += value * value
        mean = total / len(values)
        spread = math.sqrt(max(squares / len(values) - mean * mean, 0.0)) + 0.5
        for n, value in enumerate(values):
            result[row, n] = (value - mean) / spread
    return result


def _sample_positions(start_px: int, length_px: int, cell_px: float) -> tuple[NDArray[np.int32], float]:
    """Return the pixels that the cells along one side sample, and the middle of the first cell."""
    cells = int(length_px / cell_px) + 1 + 2 * MARGIN_CELLS
    edge_px = start_px + (length_px - cells * cell_px) / 2
    positions = np.arange(0.5, cells * SAMPLES_PER_SIDE) * (cell_px / SAMPLES_PER_SIDE) + edge_px
    return np.floor(positions).astype(np.int32), edge_px + cell_px / 2 - 0.5


def _rays(
    camera: Camera, first_px: tuple[float, float], cell_px: tuple[float, float], shape: tuple[int, ...]
) -> Floats:
    (x, y), (across, down) = first_px, cell_px
    if not camera.distortion:
        first = (x - camera.cx) / camera.fx, (y - camera.cy) / camera.fy
        return np.array([first, (across / camera.fx, 0), (0, down / camera.fy)], np.float32)
    # Over one object, a lens's distortion is close to linear.
    cells = np.array([(1, 2), (3, 2), (2, 1), (2, 3)]) * shape[::-1] / 4
    left, right, top, bottom = rays = camera.slopes(cells * cell_px + first_px)
    steps = np.array([(right - left) * 2 / shape[1], (bottom - top) * 2 / shape[0]])
    return np.vstack([rays.mean(axis=0) - cells.mean(axis=0) @ steps, steps]).astype(np.float32)


@compiled
def _average_cells(
    mask: NDArray[np.uint8],
    color: NDArray[np.uint8],
    depth: NDArray[np.uint16],
    rows: NDArray[np.int32],
    columns: NDArray[np.int32],
    cell_rad: float,
) -> tuple[Floats, Floats, Floats]:
    height, width = len(rows) // SAMPLES_PER_SIDE, len(columns) // SAMPLES_PER_SIDE
    cover = np.zeros((height, width), np.float32)
    mean_color = np.zeros((height, width, 3), np.float32)
    depth_m = np.zeros((height, width), np.float32)
    depths = np.zeros(SAMPLES_PER_SIDE**2, np.float32)
    for row in range(MARGIN_CELLS, height - MARGIN_CELLS):
        for column in range(MARGIN_CELLS, width - MARGIN_CELLS):
            inside = measured = red = green = blue = 0
            for i in range(SAMPLES_PER_SIDE):
                for j in range(SAMPLES_PER_SIDE):
                    y, x = (
                        np.uint32(rows[row * SAMPLES_PER_SIDE + i]),
                        np.uint32(columns[column * SAMPLES_PER_SIDE + j]),
                    )
                    # Unsigned, a place before the first pixel is far past the last.
                    if y >= mask.shape[0] or x >= mask.shape[1] or not mask[y, x]:
                        continue
                    inside += 1
                    if len(color):
                        red, green, blue = red + color[y, x, 0], green + color[y, x, 1], blue + color[y, x, 2]
                    if len(depth) and depth[y, x]:
                        depths[measured] = depth[y, x] * (1 / MM_PER_M)
                        measured += 1
            if inside:
                cover[row, column] = inside / SAMPLES_PER_SIDE**2
                for channel, total in enumerate((red, green, blue)):
                    mean_color[row, column, channel] = total * (1 / (255 * inside))
            if measured and inside > SAMPLES_PER_SIDE:
                depth_m[row, column] = _nearest_surface(depths, measured, cell_rad)
    return cover, mean_color, depth_m


@compiled
def _nearest_surface(depths_m: Floats, count: int, cell_rad: float) -> float:
    """Average one surface only: a mean across a step would be a point in the air."""
    nearest_m = depths_m[0]
    for n in range(count):
        nearest_m = min(nearest_m, depths_m[n])
    limit_m = nearest_m * (1 + STEEPEST_SLOPE * cell_rad) + DEPTH_NOISE_M
    total_m = kept = 0.0
    for n in range(count):
        if depths_m[n] <= limit_m:
            total_m += depths_m[n]
            kept += 1
    return total_m / kept
