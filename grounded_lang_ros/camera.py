"""The camera model, and the one place that knows depth units."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .errors import FrameError

MM_PER_M = 1000.0
# Where a camera usually stands from a table, and the distances at which its unit of depth becomes doubtful.
USUAL_RANGE_M = 0.6
DOUBTFULLY_NEAR_M = 0.15
DOUBTFULLY_FAR_M = 1.5
_UNIT_NAMES = {1.0: "metres", 0.01: "centimetres", 0.001: "millimetres", 0.0001: "units of 0.1 mm"}
_SAMPLED_DEPTHS = 4000


@dataclass(frozen=True)
class Camera:
    """A pinhole camera, in pixels. `distortion` is in OpenCV's order: k1, k2, p1, p2[, k3[, k4, k5, k6]]."""

    fx: float
    fy: float
    cx: float
    cy: float
    distortion: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        distortion = tuple(map(float, self.distortion))
        object.__setattr__(self, "distortion", distortion if any(distortion) else ())
        if not all(map(math.isfinite, (self.fx, self.fy, self.cx, self.cy, *distortion))) or min(self.fx, self.fy) <= 0:
            raise FrameError(f"{self} needs finite numbers and positive focal lengths: calibrate the camera")
        if len(self.distortion) not in (0, 4, 5, 8):
            raise FrameError(f"distortion has {len(distortion)} coefficients: give 4, 5 or 8, in OpenCV's order")

    @property
    def matrix(self) -> NDArray[np.float64]:
        return np.array([(self.fx, 0, self.cx), (0, self.fy, self.cy), (0, 0, 1)], float)

    def slopes(self, pixels: NDArray[np.floating[Any]]) -> NDArray[Any]:
        """Return x/z and y/z of the ray through each pixel, whose x and y are the last axis."""
        points = np.ascontiguousarray(pixels).reshape(-1, 1, 2)
        return cv2.undistortPoints(points, self.matrix, np.array(self.distortion or (0.0,) * 4)).reshape(pixels.shape)

    def scaled(self, x: float, y: float) -> Camera:
        """Return the camera whose image is this one's, resized by `x` across and `y` down."""
        return replace(self, fx=self.fx * x, fy=self.fy * y, cx=(self.cx + 0.5) * x - 0.5, cy=(self.cy + 0.5) * y - 0.5)


def depth_in_mm(depth: NDArray[Any], scale_m: float = 0.0) -> NDArray[np.uint16]:
    """Return uint16 millimetres, 0 for none, from units of `scale_m` metres.

    With no scale, uint16 is millimetres and a float is metres (REP 117 and 118).
    """
    if depth.ndim != 2:
        raise FrameError(f"depth has shape {depth.shape}: it must be one channel, height x width")
    is_uint16 = depth.dtype.kind == "u" and depth.dtype.itemsize == 2
    if is_uint16 and scale_m in (0, 1 / MM_PER_M):
        return depth.astype(np.uint16, copy=False)
    if depth.dtype.itemsize == 1 or depth.dtype.kind not in ("fiu" if scale_m else "f"):
        cause = ", most likely a picture made for display" if depth.dtype.itemsize == 1 else ""
        other = "" if cause else ", or set depth_scale_m to its unit"
        raise FrameError(f"depth is {depth.dtype}{cause}: give uint16 millimetres or float32 metres{other}")
    with np.errstate(invalid="ignore", over="ignore"):
        millimetres = depth.astype(np.float32, copy=False) * np.float32((scale_m or 1) * MM_PER_M) + np.float32(0.5)
        millimetres[~((millimetres >= 1) & (millimetres < 65536))] = 0
    if not millimetres.any() and (doubt := unit_doubt(depth, scale_m)):
        raise FrameError(f"{doubt}, or convert it to uint16 millimetres or float metres")
    return millimetres.astype(np.uint16)


def unit_doubt(
    stored: NDArray[Any], scale_m: float = 0.0, near_m: float = DOUBTFULLY_NEAR_M, far_m: float = DOUBTFULLY_FAR_M
) -> str:
    """If most of this depth reads as nearer than `near_m` or beyond `far_m`, say which unit it more likely has."""
    sample = stored.flat[:: stored.size // _SAMPLED_DEPTHS | 1]
    with np.errstate(invalid="ignore"):
        # Some drivers mark a pixel that has no depth with the largest integer.
        sample = sample[np.isfinite(sample) & (sample > 0) & (sample != 65535)]
    if not sample.size:
        return ""
    unit_m = scale_m or (1.0 if stored.dtype.kind == "f" else 1 / MM_PER_M)
    # A far wall may fill much of a picture, so "far" is judged by the nearest quarter.
    nearer, middle = map(float, np.sort(sample)[[sample.size // 4, sample.size // 2]])
    if middle * unit_m >= near_m and nearer * unit_m <= far_m:
        return ""
    powers = round(math.log10(USUAL_RANGE_M / (middle * unit_m))) or (1 if middle * unit_m < near_m else -1)
    likely_m = float(f"{unit_m * 10.0**powers:.3g}")
    spelled = np.format_float_positional(likely_m, trim="0")
    unit = _UNIT_NAMES.get(likely_m, f"units of {spelled} m")
    reading = f"depth reads as about {middle * unit_m:.3g} m, but would be {middle * likely_m:.2g} m if it is in {unit}"
    if likely_m >= 0.1 and stored.dtype.kind != "f":
        return f"{reading}. Integers are too coarse for that, whatever depth_scale_m is: save it as floats"
    return f"{reading}: set depth_scale_m to {spelled} (the metres in one unit, whichever it truly is)"
