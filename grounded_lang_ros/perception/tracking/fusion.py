"""One steady box for a track, from the boxes of single frames.

Sides do not change as a thing or the camera moves, so they are the median of recent clear frames. The pose is never
averaged, so it does not lag: it is the frame's own, or else the nearest to the last one that the frame allows.
"""

from __future__ import annotations

import cmath
from collections import deque
from statistics import median

import numpy as np

from ...compiled import Doubles
from ...view import Box
from ..contract import Segment, Segmentation, turned
from .comparing import growth_over
from .motion import Motion

WINDOW_S = 1.0
MAX_VOTES = 31  # bounds the work where frames come very fast, or time stands still
# Two measures of one side agree within this length and this share of it.
SLACK_M, SLACK_SHARE = 0.005, 0.1
SKIP_CELLS = 2  # bare table is looked for in every other row and column

# The place and height of a box's centre, and the direction of its length, in the table's frame.
_Pose = tuple[complex, float, complex]


class FusedBox:
    """`box` is in the camera's frame. A segment with no `camera_to_table` passes its own box through."""

    def __init__(self, segment: Segment, time_s: float) -> None:
        self.box = segment.box
        self._votes = deque([(time_s, segment)], MAX_VOTES)
        self._disturbed = False
        self._place_m, self._level_m, self._heading = _pose_of(segment)

    def carry(self, motion: Motion) -> None:
        self._place_m, self._heading = motion.turn * self._place_m + motion.shift_m, motion.turn * self._heading

    def see(self, segment: Segment, frame: Segmentation, time_s: float, merged: bool, moving: bool) -> None:
        """Take in a frame. A `merged` segment holds a neighbour too, and a `moving` one has left its place."""
        if segment.camera_to_table is None:
            self.box = segment.box
            return
        self._disturbed |= moving or segment.handled
        if not merged and (segment.whole or not self._votes[-1][1].whole):
            self._vote(segment, time_s)
        length_m, width_m, height_m = map(median, zip(*(vote.box.size_m for _, vote in self._votes), strict=True))
        size_m, pose = (length_m, width_m, height_m), _pose_of(segment)
        if _agree(size_m, segment.box.size_m):
            self._place_m, self._level_m, heading = pose
            # Of the turns that give the same box, keep the last one, so that a gripper is not told to spin.
            turns = (1, -1, 1j, -1j) if length_m - width_m < 2 * SLACK_M else (1, -1)
            self._heading = heading * max(turns, key=lambda turn: (heading * turn / self._heading).real)
        else:
            self._fit_pose(np.array(size_m), segment, pose[2], frame, merged)
        self.box = self._in_camera(size_m, segment.box, pose)

    def _vote(self, segment: Segment, time_s: float) -> None:
        """Start afresh if the thing is first seen whole, lies on another side, or looks different after a move."""
        usual = min((vote for _, vote in self._votes), key=lambda vote: abs(vote.box.size_m[2] - self.box.size_m[2]))
        uncovered = segment.whole and not usual.whole
        tipped = abs(growth_over(segment, usual)[-1]) > 1
        if uncovered or tipped or (self._disturbed and not _agree(self.box.size_m, segment.box.size_m)):
            self._votes.clear()
        self._votes.append((time_s, segment))
        while time_s - self._votes[0][0] > WINDOW_S:
            self._votes.popleft()
        self._disturbed = False

    def _fit_pose(self, size_m: Doubles, segment: Segment, heading: complex, frame: Segmentation, merged: bool) -> None:
        """Move the box as little as it takes to keep off bare table, and to hold what is seen or lie within it."""
        seen_m = frame.points_m.reshape(3, -1)[:, segment.cells].astype(float)
        if not merged:
            self._turn_to_fit(seen_m, size_m[:2] + SLACK_M, heading)
        local_m = self._local(seen_m, self._heading)
        low_m, high_m, half_m = local_m.min(axis=1), local_m.max(axis=1), size_m / 2
        shift_m = np.zeros(3)
        if not segment.whole:
            before_m, after_m = _room(self._local(_bare_table(frame), self._heading), low_m, high_m)
            shift_m[:2] = _nearest(shift_m[:2], before_m - SLACK_M + half_m[:2], after_m + SLACK_M - half_m[:2])
        along_m, across_m, up_m = _nearest(shift_m, low_m + half_m, high_m - half_m).tolist()
        self._place_m += complex(along_m, across_m) * self._heading
        self._level_m += up_m

    def _turn_to_fit(self, seen_m: Doubles, plan_m: Doubles, seen_heading: complex) -> None:
        """What shows of a long thing may be shorter than it is wide, so either side of that may be its length."""
        others = sorted((seen_heading, 1j * seen_heading), key=lambda heading: -abs((heading / self._heading).real))
        for heading in (self._heading, *others):
            if (np.ptp(self._local(seen_m, heading)[:2], axis=1) < plan_m).all():
                self._heading = heading
                return

    def _local(self, points_m: Doubles, heading: complex) -> Doubles:
        """Return points of the table's frame along the box's sides, from its centre."""
        x, y = points_m[0] - self._place_m.real, points_m[1] - self._place_m.imag
        cos, sin = heading.real, heading.imag
        return np.array([x * cos + y * sin, y * cos - x * sin, points_m[2] - self._level_m])

    def _in_camera(self, size_m: tuple[float, float, float], seen: Box, pose: _Pose) -> Box:
        """`seen` is a box in the camera's frame, and `pose` is that box's in the table's."""
        place_m, level_m, heading = pose
        offset_m, center_m = (self._place_m - place_m) / heading, np.array(seen.center_m)
        if offset_m or self._level_m != level_m:
            center_m += (offset_m.real, offset_m.imag, self._level_m - level_m) @ seen.axes
        return Box(tuple(center_m.tolist()), size_m, turned(seen.quaternion, cmath.phase(self._heading / heading)))


def _pose_of(segment: Segment) -> _Pose:
    if (matrix := segment.camera_to_table) is None:
        return segment.place_m, 0.0, 1
    x, y, z = (matrix[:3] @ (*segment.box.center_m, 1)).tolist()
    return complex(x, y), z, complex(*(matrix[:2, :3] @ segment.box.axes[0]).tolist())


def _agree(size_m: tuple[float, ...], other_m: tuple[float, ...]) -> bool:
    return all(abs(side - other) < SLACK_M + SLACK_SHARE * side for side, other in zip(size_m, other_m, strict=True))


def _bare_table(frame: Segmentation) -> Doubles:
    picked = np.s_[..., ::SKIP_CELLS, ::SKIP_CELLS]
    points_m = frame.points_m[picked]
    bare = frame.background[picked] & (frame.range_m[picked] > 0) & (np.abs(points_m[2]) < SLACK_M)
    return np.array([axis[bare] for axis in points_m])


def _room(bare_m: Doubles, low_m: Doubles, high_m: Doubles) -> tuple[Doubles, Doubles]:
    """Return where bare table begins before and after what is seen, along each of the two level sides."""
    before_m, after_m = np.empty(2), np.empty(2)
    for axis, other in ((0, 1), (1, 0)):
        line_m = bare_m[axis][(bare_m[other] > low_m[other]) & (bare_m[other] < high_m[other])]
        before_m[axis] = line_m[line_m < low_m[axis]].max(initial=-np.inf)
        after_m[axis] = line_m[line_m > high_m[axis]].min(initial=np.inf)
    return before_m, after_m


def _nearest(values: Doubles, ends: Doubles, other_ends: Doubles) -> Doubles:
    return np.clip(values, np.minimum(ends, other_ends), np.maximum(ends, other_ends))
