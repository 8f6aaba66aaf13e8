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

    def slopes(self, pixels: NDArray[np.floating[Any]]) -> NDArray[Any]:
        """Return x/z and y/z of the ray through each pixel, whose x and y are the last axis."""
        matrix = np.array([(self.fx, 0, self.cx), (0, self.fy, self.cy), (0, 0, 1)], float)
        points = np.ascontiguousarray(pixels).reshape(-1, 1, 2)
        return cv2.undistortPoints(points, matrix, np.array(self.distortion or (0.0,) * 4)).reshape(pixels.shape)

    def scaled(self, x: float, y: float) -> Camera:
        """Return the camera whose image is this one's, resized by `x` across and `y` down."""
        return replace(self, fx=self.fx * x, fy=self.fy * y, cx=(self.cx + 0.5) * x - 0.5, cy=(self.cy + 0.5) * y - 0.5)


def depth_in_mm(depth: NDArray[np.generic]) -> NDArray[np.uint16]:
    """Return uint16 millimetres, 0 for none, from the same or from float metres (REP 117 and 118)."""
    if depth.ndim != 2:
        raise FrameError(f"depth has shape {depth.shape}: it must be one channel, height x width")
    if depth.dtype.kind == "u" and depth.dtype.itemsize == 2:
        return depth.astype(np.uint16, copy=False)
    if depth.dtype.kind != "f":
        cause = ", most likely a picture made for display" if depth.dtype.itemsize == 1 else ""
        raise FrameError(f"depth is {depth.dtype}{cause}: give uint16 millimetres or float32 metres")
    with np.errstate(invalid="ignore", over="ignore"):
        metres = depth.astype(np.float32, copy=False)
        millimetres = metres * np.float32(MM_PER_M) + np.float32(0.5)
        millimetres[~((millimetres >= 1) & (millimetres < 65536))] = 0
    if not millimetres.any() and (np.isfinite(metres) & (metres > 65)).any():
        raise FrameError(
            "float depth is in metres, and all of this is beyond 65 m: if it is millimetres, make it uint16"
        )
    return millimetres.astype(np.uint16)
