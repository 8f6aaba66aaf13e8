"""What is remembered of one object between frames: its appearance, where it rests, and its key view."""

from __future__ import annotations

import cmath
import math
from dataclasses import replace

from ..contract import Segment, Segmentation
from ..track import Track
from .comparing import carried, shift_between
from .fusion import FusedBox
from .motion import Motion

MOVED_M = 0.015  # from where it rested
CREEP_M = 0.006  # once it is on the move
NEW_ANGLE_RAD = math.radians(25)
STEADY_FRAMES = 3  # a change must last this long to be more than noise


class TrackState:
    def __init__(self, id: str, segment: Segment, time_s: float, placed: bool, wait_frames: int) -> None:
        self.id = id
        self.last = self.model = self.rest = self._key = segment  # `model` is the latest fair match
        self.born_s = self.seen_s = time_s
        self.certain = True  # nothing has covered it since `model`, so it cannot have been swapped unseen
        self.wait_frames = wait_frames  # until it is reported
        self._key_view, self._key_number = segment.view.reduced(), 1
        self._key_bearing = segment.place_m  # from the camera, turned as the camera turns
        self._key_stale, self._changed_frames = False, 0
        self._moved_s: float | None = None
        self._placements = int(placed)
        self._fused = FusedBox(segment, time_s)

    def track(self) -> Track:
        view, still = self.last.view, self._moved_s is None
        return Track(
            self.id,
            view.origin,
            view.mask,
            self._fused.box,
            self._key_view,
            self._key_number,
            still,
            self._placements,
            view,
        )

    def carry(self, motion: Motion) -> None:
        """Follow the table's frame as the camera takes it along."""
        self.last, self.model, self.rest = (carried(segment, motion) for segment in (self.last, self.model, self.rest))
        self._fused.carry(motion)
        self.turn(motion.turn)

    def turn(self, turn: complex) -> None:
        """Note that the table has turned in the camera's view."""
        self._key_bearing *= turn

    def see(self, segment: Segment, time_s: float, motion: Motion, fair: bool, settle_s: float) -> None:
        """Take in the object's new segment. A `fair` one shows this object alone, and all that is visible of it."""
        self._follow_rest(segment, time_s, motion, settle_s)
        self.last, self.seen_s = segment, time_s
        # A thing that was only ever seen in a hand has no better look to keep.
        is_clear = (not segment.handled or self.model.handled) and (segment.whole or not self.model.whole)
        fair = bool(self.wait_frames) or (fair and is_clear)
        if fair:
            self.model = segment
        self.certain = fair or (self.certain and segment.whole)
        if self.wait_frames:
            self.wait_frames = max(self.wait_frames - 1, int(segment.handled))
            self._key, self._key_view = segment, segment.view.reduced()
            self._placements = min(self._placements, int(self._moved_s is None))
        changed = fair and self._moved_s is None and self._differs_from_key(segment)
        self._changed_frames = self._changed_frames + 1 if changed else 0
        if self._changed_frames >= STEADY_FRAMES:
            self._key, self._key_view, self._key_bearing = segment, segment.view.reduced(), segment.place_m
            self._key_number += 1
            self._key_stale, self._changed_frames = False, 0

    def fuse_box(self, frame: Segmentation, merged: bool) -> None:
        """Take the segment that was just seen into the box. A `merged` one holds a neighbour too."""
        self._fused.see(self.last, frame, self.seen_s, merged, moving=self._moved_s is not None)

    def _follow_rest(self, segment: Segment, time_s: float, motion: Motion, settle_s: float) -> None:
        resting = self._moved_s is None
        limit_m = (MOVED_M if resting else CREEP_M) + 2 * segment.noise_m + 0.3 * abs(motion.shift_m)
        if motion.known and shift_between(segment, self.rest) > limit_m * (2 if motion.moving else 1):
            self.rest, self._moved_s = segment, time_s
        elif motion.moving:
            # Odometry drifts, so the resting place is drawn after what is seen.
            place_m = self.rest.place_m + (0.3 if motion.known else 1) * (segment.place_m - self.rest.place_m)
            self.rest = replace(segment, place_m=place_m)
        if self._moved_s is not None and time_s - self._moved_s >= settle_s:
            self.rest, self._moved_s, self._key_stale = segment, None, True
            self._placements += 1

    def _differs_from_key(self, segment: Segment) -> bool:
        key = self._key
        turned = abs(cmath.phase(segment.place_m * self._key_bearing.conjugate())) > NEW_ANGLE_RAD
        return (
            self._key_stale
            or (turned and abs(segment.place_m) > 0.2)
            or (segment.whole and not key.whole)
            or (key.handled and not segment.handled)
            or abs(math.log(segment.area_m2 / key.area_m2)) > 0.25 + 0.0002 / key.area_m2
            or float(segment.palette @ key.palette) < 0.85
        )
