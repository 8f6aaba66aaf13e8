"""An object as followed from frame to frame. Light to import: the learner's side uses it too."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from ..view import Box, View


@dataclass(frozen=True)
class Gesture:
    """What a hand does in one frame."""

    hand: int = 0  # counts the times that one has come into view; 0 while none is there
    object_id: str = ""  # what it holds, touches or points at


@dataclass(frozen=True, eq=False)
class Track:
    id: str  # unique across restarts and cameras
    origin: tuple[int, int]  # of `mask` in this frame
    mask: NDArray[np.bool_]
    box: Box  # fused over recent frames; `view.box` is this frame's alone
    key_view: View  # the latest clear, reduced view; the same instance until its appearance changes
    key_number: int  # goes up whenever `key_view` is replaced
    still: bool  # at rest on the table, however the camera moves
    placements: int  # times that it was seen to be put down or slid and come to rest; 0 if it was always there
    view: View | None = None  # its pixels in this frame, which the tracker gives but messages do not carry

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
        corners = cv2.approxPolyDP(max(pieces[0], key=cv2.contourArea), 1.0, closed=True)
        return np.asarray(corners, np.int32).reshape(-1, 2)
