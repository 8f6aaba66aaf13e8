"""An upright box round each object, with an allowance for the side that the camera cannot see."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..view import Box
from .compiled import Flags, Floats, Labels, compiled
from .pieces import Pieces
from .table import Table

MIN_SIDE_M = 0.002
SLICE_M = 0.007
MAX_HIDDEN_M = 0.03
EDGE_M = 0.002  # cells' centres lie this far inside the two edges, together


def find_bases(pieces: Pieces, standing: Flags) -> Floats:
    """Return the height that each piece stands at: the top of the one under it, or the table's."""
    middle_m = (pieces.low_m + pieces.high_m)[:, None, :2] / 2
    over = ((middle_m > pieces.low_m[:, :2]) & (middle_m < pieces.high_m[:, :2])).all(axis=2)
    over &= standing & (pieces.top_m < pieces.bottom_m[:, None] + 0.02) & (pieces.top_m < pieces.top_m[:, None])
    return (over * pieces.top_m).max(axis=1)


def fit_box(points_m: Floats, base_m: float, hollow: bool, table: Table) -> Box:
    """`points_m` is N x 3, in the table's frame."""
    top_m = float(points_m[:, 2].max())
    plan_m = points_m[:, :2] if hollow else np.vstack([points_m[:, :2], _hidden_side(points_m)])
    hull_m = cv2.convexHull(np.ascontiguousarray(plan_m))[:, 0]
    (x_m, y_m), (length_m, width_m), degrees = _rectangle(hull_m)
    length_m, width_m = length_m + EDGE_M, width_m + EDGE_M
    half_yaw = math.radians((degrees + 90) % 180 - 90) / 2
    sin, cos = math.sin(half_yaw), math.cos(half_yaw)
    x, y, z, w = table.quaternion
    center_m = table.to_camera(np.array([x_m, y_m, (base_m + top_m) / 2]))
    return Box(
        tuple(center_m.tolist()),
        (length_m, width_m, max(top_m - base_m, MIN_SIDE_M)),
        (x * cos + y * sin, y * cos - x * sin, z * cos + w * sin, w * cos - z * sin),
    )


def _rectangle(hull_m: Floats) -> tuple[Sequence[float], Sequence[float], float]:
    """Return the centre, length and width, and direction in degrees of a tight rectangle.

    Round a mug or a banana many are about as tight, and the one along its longest line is the steadiest.
    """
    center_m, (length_m, width_m), degrees = cv2.minAreaRect(hull_m)
    plan_m = hull_m[:, 0] + 1j * hull_m[:, 1]
    lines_m = (plan_m[:, None] - plan_m).ravel()
    turn = np.exp(1j * np.angle(lines_m[np.abs(lines_m).argmax()]))
    along_m = plan_m / turn
    low_m, high_m = complex(along_m.real.min(), along_m.imag.min()), complex(along_m.real.max(), along_m.imag.max())
    size_m, middle_m = high_m - low_m, complex((low_m + high_m) / 2 * turn)
    if size_m.real * size_m.imag < 1.2 * length_m * width_m:
        return (middle_m.real, middle_m.imag), (size_m.real, size_m.imag), math.degrees(np.angle(turn))
    return center_m, (max(length_m, width_m), min(length_m, width_m)), degrees + 90 * (width_m > length_m)


@compiled
def firm_points(labels: Labels, number: int, bounds: Labels, range_m: Floats, points_m: Floats) -> Floats:
    """Return a piece's points, but for those that float between it and its background."""
    top, bottom, left, right = bounds
    firm, count = np.empty(((bottom - top) * (right - left), 3), np.float32), 0
    for slack in (0.012, np.inf):
        for row in range(max(top, 1), min(bottom, labels.shape[0] - 1)):
            for column in range(max(left, 1), min(right, labels.shape[1] - 1)):
                if labels[row, column] == number:
                    here = range_m[row, column]
                    across = min(abs(range_m[row, column - 1] - here), abs(range_m[row, column + 1] - here))
                    down = min(abs(range_m[row - 1, column] - here), abs(range_m[row + 1, column] - here))
                    if max(across, down) < slack * here:
                        for axis in range(3):
                            firm[count, axis] = points_m[axis, row, column]
                        count += 1
        if count:
            break
    return firm[:count]


@compiled
def _hidden_side(points_m: Floats) -> Floats:
    """Return a far point for each slice along the line of sight: the near point, mirrored in the slice's crest.

    That completes a ball or a carrot, and adds nothing to a flat top, whose crest is its middle.
    """
    x = y = 0.0
    for point in points_m:
        x, y = x + point[0], y + point[1]
    x, y = x / (np.sqrt(x * x + y * y) + 1e-9), y / (np.sqrt(x * x + y * y) + 1e-9)
    # Columns: top, near, far, and the crest's near and far ends, all as maxima.
    slices = np.zeros((256, 5))
    slices[:] = -np.inf
    for sweep in range(2):
        for point in points_m:
            away, side = point[0] * x + point[1] * y, point[0] * y - point[1] * x
            row = slices[min(max(int(side / SLICE_M + 128), 0), 255)]
            row[0], row[1], row[2] = max(row[0], point[2]), max(row[1], -away), max(row[2], away)
            if sweep and point[2] > row[0] - 0.004:
                row[3], row[4] = max(row[3], -away), max(row[4], away)
    hidden, count = np.empty((256, 2), np.float32), 0
    for number in range(1, 255):
        row, side = slices[number], (number - 127.5) * SLICE_M
        away = min(row[4] - row[3] + row[1], row[2] + MAX_HIDDEN_M)
        # A crest far from the near side belongs to a slope or a neighbour's edge, which may end right there.
        if away > row[2] and row[2] + row[1] < 1.5 * row[0] and min(slices[number - 1, 0], slices[number + 1, 0]) > 0:
            hidden[count, 0], hidden[count, 1] = away * x + side * y, away * y - side * x
            count += 1
    return hidden[:count]
