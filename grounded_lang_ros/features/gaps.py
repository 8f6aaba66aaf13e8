"""Where an object is not solid: holes, hollows in its outline, and steps from one surface to another."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ..compiled import Floats, compiled
from .surface import Surface
from .thumbnail import DEPTH_NOISE_M, STEEPEST_SLOPE

# Smaller shares of the hull mean little. A sensor leaves holes in anything glossy, and a mask's edge is ragged.
LEAST_SHARES = (0.1, 0.05, 0.03)


def describe_gaps(surface: Surface, cover: Floats) -> dict[str, Floats]:
    """Return the logarithm of the share of the convex hull that each of the three takes up."""
    measured = (surface.depth_m > 0).view(np.uint8)
    contours, _ = cv2.findContours(measured, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline, hull = np.zeros((2, *measured.shape), np.uint8)
    cv2.drawContours(outline, contours, -1, (1,), cv2.FILLED)
    cv2.fillConvexPoly(hull, cv2.convexHull(np.concatenate(contours)), (1,))
    step_m = STEEPEST_SLOPE * surface.cell_m + DEPTH_NOISE_M
    return {"gaps": _log_gaps(surface.depth_m, cover, outline, hull, step_m)}


@compiled
def _log_gaps(
    depth_m: Floats, cover: Floats, outline: NDArray[np.uint8], hull: NDArray[np.uint8], step_m: float
) -> Floats:
    area = holes = hollows = steps = 0.0
    for y in range(1, depth_m.shape[0] - 1):
        for x in range(1, depth_m.shape[1] - 1):
            z = depth_m[y, x]
            gap = 1 - cover[y, x] * (z > 0)
            area += hull[y, x]
            # Cells on a border are always part empty.
            holes += gap * (outline[y - 1, x] & outline[y + 1, x] & outline[y, x - 1] & outline[y, x + 1])
            hollows += gap * (hull[y - 1, x] & hull[y + 1, x] & hull[y, x - 1] & hull[y, x + 1])
            for other in (depth_m[y - 1, x], depth_m[y, x - 1]):
                steps += min(z, other) > 0 and abs(z - other) > step_m
    gaps = np.empty(3, np.float32)
    for n, count in enumerate((holes, hollows, steps)):
        gaps[n] = math.log(count / area + LEAST_SHARES[n])
    return gaps
