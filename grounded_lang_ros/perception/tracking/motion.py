"""How the camera moved over the table, so that its motion is not taken for the objects'."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...compiled import Bytes, Flags, Floats
from ..contract import Segmentation

CORNERS = 40
MIN_CORNERS = 6
LK_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
RESTING_PX, RESTING_M, RESTING_RAD = 0.2, 0.002, 0.004
CHANGED_LEVELS = 10
SLIP_M = 0.008  # how far a corner may disagree with the motion


@dataclass(frozen=True)
class Motion:
    """Takes a place on the table, as x + iy, from the last frame's axes to this one's: `turn * place + shift_m`."""

    turn: complex = 1
    shift_m: complex = 0
    known: bool = True

    @property
    def moving(self) -> bool:
        return not self.known or self.turn != 1 or self.shift_m != 0


class VisualOdometry:
    """Follows corners of the background. The reference frame stays until the camera moves, so slow motion adds up."""

    def __init__(self) -> None:
        self._frame: Segmentation | None = None
        self._gray: Bytes = np.zeros((0, 0), np.uint8)
        self._corners: Floats | None = None

    def update(self, frame: Segmentation) -> Motion:
        light = cv2.extractChannel(frame.lab, 0)
        gray = np.asarray(cv2.resize(light, (light.shape[1] // 2, light.shape[0] // 2)), np.uint8)
        if self._frame is None or frame.lab.shape != self._frame.lab.shape:
            motion = Motion(known=False)
        else:
            motion = self._measure(self._frame, frame, gray)
        if motion.moving:
            self._frame, self._gray, self._corners = frame, gray, None
        return motion

    def _measure(self, before: Segmentation, now: Segmentation, gray: Bytes) -> Motion:
        background = _background(before, gray)
        changed = (cv2.absdiff(gray, self._gray) > CHANGED_LEVELS) & background & _background(now, gray)
        share = np.count_nonzero(changed) / changed.size
        if share < 0.002:
            return Motion()
        if self._corners is None:
            mask = cv2.erode(background.view(np.uint8), np.ones((5, 5), np.uint8))
            corners = cv2.goodFeaturesToTrack(self._gray, CORNERS, 0.002, 8, mask=mask)
            self._corners = (
                np.zeros((0, 2), np.float32) if corners is None else corners.reshape(-1, 2).astype(np.float32)
            )
        motion = _follow(self._corners, self._gray, gray, before, now) if len(self._corners) >= MIN_CORNERS else None
        # Where nothing can be followed and little changed, a shadow has passed over a bare table.
        return motion or Motion(known=bool(share < 0.1) and same_background(before, now))


def same_background(before: Segmentation, now: Segmentation) -> bool:
    """Whether the camera has moved so little that two frames can be compared cell by cell."""
    old_m, new_m = (frame.range_m[::4, ::4] * frame.background[::4, ::4] for frame in (before, now))
    both = old_m * new_m > 0
    moved = both & (np.abs(old_m - new_m) > (0.005 + 4 * now.noise_per_m2) * np.maximum(old_m * old_m, 1))
    return bool(np.count_nonzero(moved) < 0.1 * np.count_nonzero(both))


def _background(frame: Segmentation, gray: Bytes) -> Flags:
    half = np.s_[: 2 * gray.shape[0] : 2, : 2 * gray.shape[1] : 2]
    return frame.background[half] & (frame.range_m[half] > 0)


def _follow(corners: Floats, old_gray: Bytes, gray: Bytes, before: Segmentation, now: Segmentation) -> Motion | None:
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        old_gray, gray, corners, corners.copy(), winSize=(9, 9), maxLevel=3, criteria=LK_STOP, minEigThreshold=1e-5
    )
    (old_m, old_seen), (new_m, new_seen) = _places(before, corners), _places(now, np.asarray(ends, np.float32))
    usable = (found.ravel() > 0) & old_seen & new_seen & (np.abs(old_m[2] - new_m[2]) < 0.03)
    if usable.sum() < MIN_CORNERS:
        return None
    if (np.abs(ends - corners).max(axis=1)[usable] < RESTING_PX).mean() > 0.6:
        return Motion()
    old_m, new_m = np.ascontiguousarray(old_m[:2, usable].T), np.ascontiguousarray(new_m[:2, usable].T)
    matrix, inliers = cv2.estimateAffinePartial2D(old_m, new_m, ransacReprojThreshold=SLIP_M, maxIters=60)
    if matrix is None or inliers.sum() < max(MIN_CORNERS, 0.3 * len(old_m)):
        return None
    turn = complex(matrix[0, 0], matrix[1, 0])
    if abs(abs(turn) - 1) > 0.05:
        return None
    start_m, end_m = (complex(*places[inliers.ravel() > 0].mean(axis=0)) for places in (old_m, new_m))
    turn /= abs(turn)
    resting = abs(end_m - start_m) < RESTING_M and abs(turn - 1) < RESTING_RAD
    return Motion() if resting else Motion(turn, end_m - start_m * turn)


def _places(frame: Segmentation, pixels: Floats) -> tuple[Floats, Flags]:
    """Return the points, in the table's frame, at pixels of the half-size picture, and which of them have depth."""
    rows, columns = frame.range_m.shape
    x, y = np.rint(2 * pixels + 0.5).astype(int).T
    inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    x, y = x * inside, y * inside
    return frame.points_m[:, y, x], inside & (frame.range_m[y, x] > 0)
