"""What one camera saw in one frame."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from ..perception.track import Track
from ..view import Box, View
from .status import Status


@dataclass(frozen=True, eq=False)
class SeenObject:
    id: str
    view: View  # the latest clear view
    origin: tuple[int, int]  # of `mask` in this frame
    mask: NDArray[np.bool_]
    box: Box
    still: bool
    placements: int

    @classmethod
    def of(cls, track: Track) -> SeenObject:
        return cls(
            track.id, track.key_view, track.view.origin, track.view.mask, track.box, track.still, track.placements
        )

    def distance_px(self, pixel: tuple[int, int]) -> float:
        rows, columns = np.nonzero(self.mask)
        return float(np.hypot(columns + self.origin[0] - pixel[0], rows + self.origin[1] - pixel[1]).min())

    def covers(self, pixel: tuple[int, int]) -> bool:
        x, y = pixel[0] - self.origin[0], pixel[1] - self.origin[1]
        return 0 <= y < self.mask.shape[0] and 0 <= x < self.mask.shape[1] and bool(self.mask[y, x])

    def inner_pixel(self) -> tuple[int, int]:
        """Return a pixel well inside the object. The middle of a banana's bounds is table."""
        depth_px = cv2.distanceTransform(np.pad(self.mask, 1).view(np.uint8), cv2.DIST_L1, 3)[1:-1, 1:-1]
        y, x = np.unravel_index(depth_px.argmax(), depth_px.shape)
        return int(x) + self.origin[0], int(y) + self.origin[1]

    def outline(self) -> NDArray[np.int32]:
        """Return the corners, as x and y, of a polygon around the object's largest piece."""
        pieces = cv2.findContours(
            self.mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=self.origin
        )
        return np.asarray(cv2.approxPolyDP(max(pieces[0], key=cv2.contourArea), 1.0, closed=True), np.int32).reshape(
            -1, 2
        )


@dataclass(frozen=True, eq=False)
class Sighting:
    source: str  # names the camera
    stamp_ns: int
    frame_id: str
    pose_frame: str
    size: tuple[int, int]  # width, height
    objects: Sequence[SeenObject]
    status: Status = field(default_factory=Status)
