"""What a hand is doing: which object it holds, touches, or points at from close by."""

from __future__ import annotations

import math

import numpy as np

from ..contract import Segment, Segmentation
from ..track import Gesture

HAND_POINTS = 300
HAND_LENGTH_M = 0.12  # from the fingertips; the arm behind that points at nothing
REACH_M = 0.045
CLEAR_LEAD_M = 0.015  # any other object must be this much farther from the fingers
# A hand that is seen for less, or stays at an object for less, is only passing.
DWELL_S = 0.25
# One that is lost for less has not left.
ABSENCE_S = 1.0


def indicated_in(frame: Segmentation) -> Segment | None:
    """Return the segment that the fingers are at, if that is clearly one."""
    cells = np.flatnonzero(frame.hands)
    if not (len(cells) and frame.segments):
        return None
    cells, points_m = cells[:: len(cells) // HAND_POINTS + 1], frame.points_m.reshape(3, -1)
    hand_m = points_m[:, cells].T
    # Of an arm's two ends, the fingers are the one that is farther into the picture.
    along = hand_m @ np.linalg.eigh(np.cov(hand_m.T, bias=True))[1][:, -1]
    ends = np.array([along.argmin(), along.argmax()])
    off_centre = np.abs(np.column_stack(np.unravel_index(cells[ends], frame.hands.shape)) / frame.hands.shape - 0.5)
    tip_m = hand_m[ends[off_centre.max(axis=1).argmin()]]
    fingers_m = hand_m[np.linalg.norm(hand_m - tip_m, axis=1) < HAND_LENGTH_M]
    gaps_m = [np.linalg.norm(fingers_m[:, None] - points_m[:, one.cells].T, axis=2).min() for one in frame.segments]
    nearest_m, next_m, *_ = sorted([*gaps_m, math.inf])
    return frame.segments[gaps_m.index(nearest_m)] if nearest_m < min(REACH_M, next_m - CLEAR_LEAD_M) else None


class Gestures:
    """Follows the hand in one camera's frames."""

    def __init__(self) -> None:
        self.gesture = Gesture()
        self._hands = 0
        self._lead = 0  # since the hand came, the frames with it less those without
        self._first_s = self._came_s = self._seen_s = -math.inf
        self._at: tuple[str, float] = ("", -math.inf)  # an object, and since when

    def see(self, has_hand: bool, object_id: str, time_s: float) -> None:
        self._first_s = time_s if math.isinf(self._first_s) else self._first_s
        if has_hand and time_s - self._seen_s > ABSENCE_S:
            self._came_s, self._hands, self._lead = time_s, self._hands + 1, 0
        self._lead += 1 if has_hand else -1
        self._seen_s = time_s if has_hand else self._seen_s
        if object_id != self._at[0]:
            self._at = object_id, time_s
        # What was there from the start may be a lamp or a resting robot, and then it would never leave.
        has_come = has_hand and self._lead > 0 and self._first_s < self._came_s <= time_s - DWELL_S
        self.gesture = Gesture(self._hands * has_come, object_id * (time_s - self._at[1] >= DWELL_S))
