"""Where a surface lies in its object's box, which does not depend on where the camera stands."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from ..compiled import Floats, compiled
from ..view import Box
from .match_kernel import Axis, MatchKernel
from .surface import Surface

# Places are in half sides of the box, from its middle.
PROFILE = MatchKernel(56, Axis.line(-1, 1, 0.3), Axis.line(0, 1.4, 0.22), Axis.line(0, 1, 0.35))
LEVELS = MatchKernel(48, Axis.line(-1, 1, 0.3), Axis.line(0, 1.4, 0.25), Axis.line(0, 1, 0.3))


def describe_in_box(surface: Surface, box: Box) -> dict[str, Floats]:
    """Measure each point along and across an axis, and its normal's share of it: the longest, then the upright."""
    along_longest, upright = _measure(
        surface.points_m, surface.normals, box.axes @ surface.turn.T, surface.turn @ box.center_m, np.array(box.size_m)
    )
    return {"profile": PROFILE(along_longest), "levels": LEVELS(upright)}


@compiled
def _measure(
    points_m: Floats,
    normals: Floats,
    axes: NDArray[np.float64],
    center_m: NDArray[np.float64],
    size_m: NDArray[np.float64],
) -> Floats:
    rows, place, facing = np.ones((2, 4, len(points_m)), np.float32), np.zeros(3), np.zeros(3)
    longest = int(size_m.argmax())
    for n in range(len(points_m)):
        square = 0.0
        for axis in range(3):
            along = share = 0.0
            for k in range(3):
                along += (points_m[n, k] - center_m[k]) * axes[axis, k]
                share += normals[n, k] * axes[axis, k]
            place[axis], facing[axis] = 2 * along / size_m[axis], abs(share)
            square += place[axis] ** 2
        for table, axis in enumerate((longest, 2)):
            rows[table, 1, n], rows[table, 3, n] = place[axis], facing[axis]
            rows[table, 2, n] = math.sqrt(max(square - place[axis] ** 2, 0.0))
    # The thin end comes last, whichever way the thing lies.
    if (rows[0, 1] * (rows[0, 2] - rows[0, 2].mean())).sum() > 0:
        rows[0, 1] *= -1
    return rows
