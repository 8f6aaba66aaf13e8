"""What a segmenter gives the tracker. Places are in the table's frame: z up, and its origin under the camera."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..camera import Camera
from ..view import Box, View
from .settings import PerceptionSettings

# Dot products of two palettes, above which their colours are similar, and the same.
LIKE_COLOR, SAME_COLOR = 0.55, 0.85
OTHER_LAB = 30  # the contrast across an edge
PART_M2 = 0.0016  # the area of a cap, a knob or a handle


@dataclass(frozen=True, eq=False)
class Segment:
    """One object in one frame."""

    view: View
    box: Box
    cells: NDArray[np.int32]  # a sample of its cells, as flat indices into the segmentation's images
    palette: NDArray[np.float32]  # a colour histogram, as a unit vector
    place_m: complex  # x + iy of the middle of its bounds
    half_m: complex  # half of their sides
    low_m: float
    top_m: float
    area_m2: float  # as it faces the camera
    hollow_m: float  # how far its surface dips inwards; negative where it bulges
    noise_m: float  # of the depth there
    covered: bool  # in part, by another object or the picture's edge
    handled: bool  # touched or partly covered by a hand
    camera_to_table: NDArray[np.float64] | None = None  # 4x4; without it, the box is not fused over time

    @property
    def whole(self) -> bool:
        return not (self.covered or self.handled)


@dataclass(frozen=True, eq=False)
class Segmentation:
    """One frame's objects, and the frame reduced to small images of one size, which show how the camera moves."""

    segments: list[Segment]
    range_m: NDArray[np.float32]  # 0 for none
    lab: NDArray[np.uint8]
    points_m: NDArray[np.float32]  # 3 x rows x columns
    background: NDArray[np.bool_]  # nothing rises from the table there
    hands: NDArray[np.bool_]
    noise_per_m2: float  # the depth's standard deviation, over the square of the range


class Segmenter(Protocol):
    def __call__(
        self,
        color: NDArray[Any],
        depth: NDArray[Any],
        camera: Camera,
        settings: PerceptionSettings,
        camera_to_target: NDArray[Any] | None = None,
    ) -> Segmentation:
        """Raise `FrameError` for a frame that cannot be used, and `NoTableError` where nothing can stand."""


def turned(quaternion: tuple[float, ...], yaw_rad: float) -> tuple[float, float, float, float]:
    """Return an orientation, as x, y, z, w, after a turn about its own z axis."""
    (x, y, z, w), sin, cos = quaternion, math.sin(yaw_rad / 2), math.cos(yaw_rad / 2)
    return x * cos + y * sin, y * cos - x * sin, z * cos + w * sin, w * cos - z * sin
