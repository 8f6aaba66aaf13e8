"""A structured-light camera's faults.

Like a Kinect, it measures the disparity between a camera and a projector beside it, in eighths of a
pixel. So its noise and its steps grow with the square of the range, and it is blind where the
projector's light does not arrive or only grazes.
"""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import MM_PER_M, depth_in_mm
from .solid import Floats

BASELINE_M = 0.075
# Disparity steps at a range of one metre: eight to a pixel, at the infrared camera's focal length of 580 px.
STEPS_AT_1_M = 8 * 580 * BASELINE_M
DISPARITY_NOISE_STEPS = 0.5
RANGE_M = (0.3, 8.0)
COLOR_NOISE_LEVELS = 1.6
LENS_BLUR_PX = 0.55
EDGE_STEP_M = 0.015
# A pixel drops out where a standard normal speckle passes its limit.
SURFACE_LIMIT = 3.1
EDGE_LIMIT = 0.9
SPECKLE_MARGIN_PX = 128


class Sensor:
    """Holds a perfect frame, and reads it out with fresh noise as often as asked."""

    def __init__(self, radiance: Floats, depth_m: Floats, facing: Floats, slopes: Floats, noise: float) -> None:
        """`slopes` is x / z of each pixel's ray. `noise` scales the random faults, and 0 turns off all."""
        blurred = cv2.GaussianBlur(radiance, (3, 3), LENS_BLUR_PX)
        self._color = cv2.convertScaleAbs(np.sqrt(blurred), alpha=255)
        self._depth_m, self._noise = depth_m, float(noise)
        self._steps = STEPS_AT_1_M / depth_m
        # The matching window straddles an edge, so a near surface spills onto the pixels round it.
        nearest_m = cv2.erode(depth_m, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        behind_edge = depth_m - nearest_m > EDGE_STEP_M * np.maximum(depth_m * depth_m, 1)
        self._spill = np.nonzero(behind_edge)
        self._spilt_steps = STEPS_AT_1_M / nearest_m[self._spill]
        self._limit = np.minimum(24 * facing - 3.6, SURFACE_LIMIT)
        self._limit[behind_edge] = EDGE_LIMIT
        self._limit[_unlit(depth_m, slopes) | (depth_m < RANGE_M[0]) | (depth_m > RANGE_M[1])] = -np.inf

    def read(self, seed: int) -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
        if not self._noise:
            return np.array(self._color, np.uint8), depth_in_mm(self._depth_m)
        rng = np.random.default_rng(seed)
        height, width = self._steps.shape

        def patch(field: Floats) -> Floats:
            y, x = rng.integers(SPECKLE_MARGIN_PX, size=2)
            return field[y : y + height, x : x + width]

        speckle, grain = _noise_fields(width, height)
        steps = self._steps.copy()
        steps[self._spill] = np.where(patch(speckle)[self._spill] > 0.3, self._spilt_steps, steps[self._spill])
        steps += self._noise * DISPARITY_NOISE_STEPS * patch(speckle)
        depth = (MM_PER_M * STEPS_AT_1_M / np.maximum(np.rint(steps), 6) + 0.5).astype(np.uint16)
        depth *= patch(speckle) < self._limit
        color = cv2.addWeighted(self._color, 1, patch(grain), self._noise, -128 * self._noise)
        return np.asarray(color, np.uint8), depth


def _unlit(depth_m: Floats, slopes: Floats) -> NDArray[np.bool_]:
    """Return the pixels that something nearer hides from the projector, which is to the camera's right."""
    from_projector = slopes - BASELINE_M / depth_m
    leftmost_beyond = np.minimum.accumulate(from_projector[:, ::-1], axis=1)[:, ::-1]
    return from_projector > leftmost_beyond + 1e-3


@lru_cache(maxsize=2)
def _noise_fields(width: int, height: int) -> tuple[Floats, NDArray[np.uint8]]:
    """Return depth speckle and colour grain. Cutting patches from them is far cheaper than drawing anew."""
    rng = np.random.default_rng(0)
    shape = (height + SPECKLE_MARGIN_PX, width + SPECKLE_MARGIN_PX)
    speckle = cv2.GaussianBlur(rng.standard_normal(shape, np.float32), (0, 0), 1.3)
    grain = 128.5 + COLOR_NOISE_LEVELS * rng.standard_normal((*shape, 3), np.float32)
    return speckle / speckle.std(), grain.astype(np.uint8)
