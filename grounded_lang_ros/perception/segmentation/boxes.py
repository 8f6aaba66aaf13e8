"""An upright box round each object, with an allowance for the side that the camera cannot see."""

from __future__ import annotations

import math

import numpy as np

from ...compiled import Flags, Floats, Labels, compiled
from ...view import Box
from ..contract import turned
from .pieces import Pieces
from .table import Table

MIN_SIDE_M = 0.002
SLICE_M = 0.007
MAX_HIDDEN_M = 0.03
MANY_CELLS = 2000  # a piece this large is measured on every other row
SLICES = 256
TOP, NEAR, FAR, CREST_NEAR, CREST_FAR, BULGE = range(6)
BELLY = 0.16  # a round body is nearest the camera this far up; a prism, which shows its whole plan, at its foot
TURNS = 24  # of a rectangle, tried in a right angle
FACE_M = 0.008  # how thick noise makes an upright face in plan
CRUMB_GAP_M = 0.012


def find_bases(pieces: Pieces, standing: Flags) -> Floats:
    """Return the height that each piece stands at: the top of the one under it, or the table's."""
    middle_m = (pieces.low_m + pieces.high_m)[:, None, :2] / 2
    over = ((middle_m > pieces.low_m[:, :2]) & (middle_m < pieces.high_m[:, :2])).all(axis=2)
    over &= standing & (pieces.top_m < pieces.bottom_m[:, None] + 0.02) & (pieces.top_m < pieces.top_m[:, None])
    return (over * pieces.top_m).max(axis=1)


def fit_box(points_m: Floats, base_m: float, vessel: bool, table: Table) -> Box:
    """`points_m` is N x 3, in the table's frame."""
    top_m = float(points_m[:, 2].max())
    points_m = _without_crumbs(points_m, base_m + (top_m - base_m) / 4)
    hidden_m = _hidden_side(points_m[: 0 if vessel else None], base_m)
    x_m, y_m, length_m, width_m, yaw_rad = _rectangle(np.vstack([points_m[:, :2], hidden_m]))
    if width_m > length_m:
        length_m, width_m, yaw_rad = width_m, length_m, yaw_rad - math.pi / 2
    center_m = table.to_camera(np.array([x_m, y_m, (base_m + top_m) / 2]))
    return Box(
        tuple(center_m.tolist()),
        (length_m + MIN_SIDE_M, width_m + MIN_SIDE_M, max(top_m - base_m, MIN_SIDE_M)),
        turned(table.quaternion, yaw_rad),
    )


@compiled
def _without_crumbs(points_m: Floats, low_m: float) -> Floats:
    """Drop a few low points that lie apart from the rest in plan. They are of a neighbour, or of the table."""
    left = near = np.inf
    right = far = -np.inf
    for point in range(len(points_m)):
        if points_m[point, 2] >= low_m:
            x, y = points_m[point, 0], points_m[point, 1]
            left, right, near, far = min(left, x), max(right, x), min(near, y), max(far, y)
    # Points are counted in rings round the bounds of the body. Two empty rings are a gap.
    rings, counts = np.empty(len(points_m), np.int32), np.zeros(SLICES + 2, np.int32)
    for point in range(len(points_m)):
        x, y = points_m[point, 0], points_m[point, 1]
        outside_m = max(max(left - x, x - right), max(near - y, y - far))
        rings[point] = int(min(max(outside_m * (2 / CRUMB_GAP_M), 0.0), SLICES - 1.0))
        counts[rings[point]] += 1
    gap = inside = 0
    while counts[gap] or counts[gap + 1]:
        gap, inside = gap + 1, inside + counts[gap]
    if not 0.9 * len(points_m) < inside < len(points_m):
        return points_m
    kept, count = np.empty((inside, 3), np.float32), 0
    for point in range(len(points_m)):
        if rings[point] < gap:
            for axis in range(3):
                kept[count, axis] = points_m[point, axis]
            count += 1
    return kept


@compiled
def _faces(places_m: Floats) -> tuple[float, float, float]:
    """Return the span of places on a line, and the middle of those at each end, where a face would be."""
    low = high = places_m[0]
    for place in places_m:
        low, high = min(low, place), max(high, place)
    lows = highs = low_sum = high_sum = 0.0
    for place in places_m:
        at_low, at_high = place < low + FACE_M, place > high - FACE_M
        lows, low_sum, highs, high_sum = (
            lows + at_low,
            low_sum + at_low * place,
            highs + at_high,
            high_sum + at_high * place,
        )
    return high - low, low_sum / lows, high_sum / highs


@compiled
def _span(plan_m: Floats, yaw_rad: float) -> tuple[float, float, float, float]:
    cos, sin = np.cos(yaw_rad), np.sin(yaw_rad)
    left = near = np.inf
    right = far = -np.inf
    for point in range(len(plan_m)):
        x, y = plan_m[point, 0] * cos + plan_m[point, 1] * sin, plan_m[point, 1] * cos - plan_m[point, 0] * sin
        left, right, near, far = min(left, x), max(right, x), min(near, y), max(far, y)
    return left, right, near, far


@compiled
def _rectangle(plan_m: Floats) -> tuple[float, float, float, float, float]:
    """Return the centre, sides and yaw of a tight rectangle.

    Many are about as tight round what is seen of a wedge or a mug. The best has a side along an upright face, where
    points crowd in plan, or else is the narrowest.
    """
    stride, best_rad, least = len(plan_m) // 150 + 1, 0.0, np.inf
    count = (len(plan_m) - 1) // stride + 1
    along_m, across_m = np.empty(count, np.float32), np.empty(count, np.float32)
    coarse_rad, step_rad = 0.0, np.pi / 2 / TURNS
    for turn in range(TURNS + 2):
        # Last come the two yaws that are half a step from the best.
        coarse_rad = best_rad if turn == TURNS else coarse_rad
        yaw_rad = turn * step_rad if turn < TURNS else coarse_rad + (turn - TURNS - 0.5) * step_rad
        cos, sin, crowding = np.cos(yaw_rad), np.sin(yaw_rad), 0.0
        for point in range(count):
            x, y = plan_m[point * stride, 0], plan_m[point * stride, 1]
            along_m[point], across_m[point] = x * cos + y * sin, y * cos - x * sin
        (length_m, left, right), (width_m, near, far) = _faces(along_m), _faces(across_m)
        for point in range(count):
            x, y = along_m[point], across_m[point]
            off_m = min(min(abs(x - left), abs(x - right)), min(abs(y - near), abs(y - far)))
            crowding += max(1 - off_m * (2 / FACE_M), 0)
        long_m, short_m = max(length_m, width_m), min(length_m, width_m)
        cost = (short_m + 0.001) / (long_m + 0.001) ** 0.35 * (1 - 0.8 * crowding / (count + 1))
        if cost < least:
            best_rad, least = yaw_rad, cost
    left, right, near, far = _span(plan_m, best_rad)
    x, y, cos, sin = (left + right) / 2, (near + far) / 2, np.cos(best_rad), np.sin(best_rad)
    return x * cos - y * sin, x * sin + y * cos, right - left, far - near, best_rad


@compiled
def firm_points(labels: Labels, number: int, bounds: Labels, range_m: Floats, points_m: Floats) -> Floats:
    """Return a piece's points, but for those that float between it and its background."""
    top, bottom, left, right = bounds
    firm, count = np.empty(((bottom - top) * (right - left), 3), np.float32), 0
    stride = 1 + (len(firm) > MANY_CELLS)
    for slack in (0.012, np.inf):
        for row in range(max(top, 1), min(bottom, labels.shape[0] - 1), stride):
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
def _hidden_side(points_m: Floats, base_m: float) -> Floats:
    """Return a far point for each slice along the line of sight: the near point, mirrored in the slice's crest.

    That completes a ball or a carrot, and adds nothing to a flat top, whose crest is its middle.
    """
    x = y = 0.0
    for point in points_m:
        x, y = x + point[0], y + point[1]
    x, y = x / (np.sqrt(x * x + y * y) + 1e-9), y / (np.sqrt(x * x + y * y) + 1e-9)
    # A row holds maxima, so the near ends and the bulge's lower edge are negated.
    slices = np.zeros((SLICES, 6))
    slices[:] = -np.inf
    for sweep in range(2):
        for point in range(len(points_m)):
            px, py, height = points_m[point, 0], points_m[point, 1], points_m[point, 2] - base_m
            away, at = px * x + py * y, min(max(int((px * y - py * x) / SLICE_M + SLICES / 2), 0), SLICES - 1)
            row = slices[at]
            row[TOP], row[NEAR], row[FAR] = max(row[TOP], height), max(row[NEAR], -away), max(row[FAR], away)
            if sweep and height > row[TOP] - 0.004:
                row[CREST_NEAR], row[CREST_FAR] = max(row[CREST_NEAR], -away), max(row[CREST_FAR], away)
            if sweep and away + row[NEAR] < 0.003:
                row[BULGE] = max(row[BULGE], -height)
    hidden, count, bulges_m, tops_m = np.empty((SLICES, 2), np.float32), 0, 0.0, 0.0
    for at in range(1, SLICES - 1):
        row, side = slices[at], (at + 0.5 - SLICES / 2) * SLICE_M
        if min(slices[at - 1, TOP], row[TOP], slices[at + 1, TOP]) > 0:
            bulges_m, tops_m = bulges_m - row[BULGE] - 0.002, tops_m + row[TOP]
            away = min(row[CREST_FAR] - row[CREST_NEAR] + row[NEAR], row[FAR] + MAX_HIDDEN_M) - 0.002
            # A slice much deeper than it is high is no round body.
            if row[FAR] + row[NEAR] < 1.8 * row[TOP]:
                hidden[count, 0], hidden[count, 1] = away * x + side * y, away * y - side * x
                count += 1
    return hidden[: count * (bulges_m > BELLY * tops_m)]
