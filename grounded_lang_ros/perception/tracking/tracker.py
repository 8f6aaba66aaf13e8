"""Ids that stay with their objects."""

from __future__ import annotations

import math
import uuid
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import Camera
from ..contract import LIKE_COLOR, OTHER_LAB, PART_M2, SAME_COLOR, Segment, Segmentation, Segmenter
from ..segmentation.tabletop import DEFAULTS, segment_tabletop
from ..settings import PerceptionSettings
from ..track import Gesture, Track
from .comparing import growth_over, holds, is_reshaped, shift_between
from .gestures import Gestures, indicated_in
from .motion import Motion, VisualOdometry, same_background
from .state import CREEP_M, STEADY_FRAMES, TrackState

NEAR_M = 0.06
OWN_COLOR = 0.7  # the least likeness between two whole views of one object
SLIDE_SHOW_S = 0.4  # frames this far apart are too few to wait for
SPEED_M_PER_S = 1.5  # of a hand that moves a thing
SHAKEN_S = 0.15  # how long after its motion was lost the camera may still be moving

# For a segment's number: its track's state, and whether the match is fair (the segment is that object and no more).
Matches = dict[int, tuple[TrackState, bool]]


class Tracker:
    """Follows the objects in the frames of one camera. `segmenter` finds them in each frame."""

    def __init__(self, settings: PerceptionSettings = DEFAULTS, segmenter: Segmenter = segment_tabletop) -> None:
        self.settings, self._segmenter = settings, segmenter
        self.reset()

    def reset(self) -> None:
        """Forget every object. Those seen next get new ids."""
        self._states: list[TrackState] = []
        self._gestures = Gestures()
        self._odometry = VisualOdometry()
        self._frame: Segmentation | None = None
        self._time_s = self._shaken_s = -math.inf

    @property
    def gesture(self) -> Gesture:
        """What a hand did in the last frame."""
        return self._gestures.gesture

    def update(
        self,
        color: NDArray[Any],
        depth: NDArray[Any],
        camera: Camera,
        time_s: float,
        camera_to_target: NDArray[Any] | None = None,
    ) -> list[Track]:
        """Return the objects in this frame, oldest first. `camera_to_target`, a 4x4, serves the workspace limits."""
        if time_s < self._time_s:
            self.reset()
        frame = self._segmenter(color, depth, camera, self.settings, camera_to_target)
        segments = frame.segments
        motion = self._odometry.update(frame)
        self._carry_tracks(motion, time_s)

        matches = self._match(segments, time_s)
        changes = {
            number: self._change(segment, frame, motion)
            for number, segment in enumerate(segments)
            if number not in matches
        }
        self._match_unchanged(segments, changes, matches)
        cut = self._is_cut(segments, matches, motion)
        if cut:
            self._states, matches = [], {}
        motion = self._doubted(motion, segments, matches, time_s)
        for number, segment in enumerate(segments):
            if number in matches:
                state, fair = matches[number]
                merged = not fair and any(_swallowed(other, state, segment, segments) for other in self._states)
                state.see(segment, time_s, motion, fair, self.settings.settle_s)
                state.fuse_box(frame, merged)
            else:
                self._start_track(segment, time_s, cut, placed=not cut and changes[number] is True)

        self._follow_hand(frame, time_s)
        self._frame, self._time_s = frame, time_s
        return [state.track() for state in self._states if state.last in segments and not state.wait_frames]

    def _follow_hand(self, frame: Segmentation, time_s: float) -> None:
        """A new thing in a hand is reported once the hand has stayed at it."""
        indicated = indicated_in(frame)
        state = next((state for state in self._states if state.last is indicated), None)
        self._gestures.see(bool(frame.hands.any()), state.id if state else "", time_s)
        if state and self.gesture.object_id:
            state.wait_frames = 0

    def _carry_tracks(self, motion: Motion, time_s: float) -> None:
        self._states = [
            state
            for state in self._states
            if state.seen_s == self._time_s
            or (not state.wait_frames and time_s - state.seen_s <= self.settings.keep_hidden_s)
        ]
        if motion.moving:
            for state in self._states:
                state.carry(motion)

    def _match(self, segments: list[Segment], time_s: float) -> Matches:
        """Pair segments with tracks, best first."""
        offers = []
        for number, segment in enumerate(segments):
            for state in self._states:
                if offer := self._offer(state, segment, segments, time_s):
                    offers.append((*offer, number, state))
        matches: Matches = {}
        taken = set()
        for _, fair, number, state in sorted(offers, key=lambda offer: offer[0]):
            if number not in matches and state not in taken:
                matches[number] = state, fair
                taken.add(state)
        return matches

    def _offer(
        self, state: TrackState, segment: Segment, segments: list[Segment], time_s: float
    ) -> tuple[float, bool] | None:
        """Return the cost of taking `segment` for `state`'s object and whether it is fair, or None if it cannot be."""
        shift_m, model = shift_between(segment, state.last), state.model
        if shift_m > NEAR_M + SPEED_M_PER_S * (time_s - state.seen_s):
            return None
        near, likeness = shift_m < NEAR_M, float(segment.palette @ model.palette)
        if likeness < (LIKE_COLOR if near else SAME_COLOR):
            return None
        growth = growth_over(segment, model)
        merged = near and any(_swallowed(other, state, segment, segments) for other in self._states)
        split = near and any(other is not segment and holds(state.last, other) for other in segments)
        may_grow = near and (merged or not model.whole)
        may_shrink = near and (split or not segment.whole)
        if (max(growth) > 1 and not may_grow) or (min(growth) < -1 and not may_shrink):
            return None
        # A neighbour in front hides a thing's foot or side, but seldom its top.
        if abs(growth[-1]) > 1 and not (merged or split or segment.handled or model.handled):
            return None
        if (likeness < OWN_COLOR or is_reshaped(segment, model)) and not (may_grow or may_shrink):
            return None
        misfit = max(map(abs, growth))
        cost = abs(segment.place_m - state.last.place_m) / NEAR_M + 3 * (1 - likeness) + min(misfit, 2) / 2
        # An object that was just there is likelier than its double of a moment before.
        cost += 0.5 * (state.seen_s < self._time_s) + 2 * bool(state.wait_frames)
        return cost, not merged and likeness >= OWN_COLOR and (misfit < 1 or not model.whole)

    def _change(self, segment: Segment, now: Segmentation, motion: Motion) -> bool | None:
        """Whether the last frame showed something else in its place, or a hand; None if there is no telling."""
        before = self._frame
        if before is None or not motion.known or not same_background(before, now):
            return None
        cells = segment.cells
        old_m, new_m = (frame.range_m.ravel()[cells] for frame in (before, now))
        old_lab, new_lab = (frame.lab.reshape(-1, 3)[cells].astype(float) for frame in (before, now))
        changed = (old_m > 0) & (np.abs(old_m - new_m) > 0.005 + 3 * segment.noise_m)
        changed |= np.abs(old_lab - new_lab) @ (0.5, 1, 1) > OTHER_LAB
        if motion.moving:
            return True if changed.mean() > 0.7 else None
        return bool((changed | before.hands.ravel()[cells]).mean() > 0.15)

    def _match_unchanged(self, segments: list[Segment], changes: dict[int, bool | None], matches: Matches) -> None:
        """Where the picture is as it was, so is the object, however noise has bent its measures."""
        for number in (number for number, changed in changes.items() if changed is False):
            segment, taken = segments[number], [state for state, _ in matches.values()]
            for state in self._states:
                just_seen = state.seen_s == self._time_s and state.certain and state not in taken
                if just_seen and holds(state.last, segment) and segment.palette @ state.last.palette > SAME_COLOR:
                    matches[number] = state, False

    def _is_cut(self, segments: list[Segment], matches: Matches, motion: Motion) -> bool:
        """Whether this frame is of another scene: few objects carry over, and the camera or several of them jumped."""
        before = sum(state.seen_s == self._time_s for state in self._states)
        stayed = sum(shift_between(segments[number], state.last) < NEAR_M for number, (state, _) in matches.items())
        if not motion.known:
            return 2 * len(matches) <= min(before, len(segments)) and (bool(segments) or not self._states)
        return not stayed and len(segments) - len(matches) > 1

    def _doubted(self, motion: Motion, segments: list[Segment], matches: Matches, time_s: float) -> Motion:
        """Take the motion as unknown if most objects shift at once: a plain table can hide that the camera moves."""
        shifted = sum(shift_between(segments[number], state.rest) > CREEP_M for number, (state, _) in matches.items())
        if self._frame is not None and (not motion.known or shifted > max(len(matches) / 2, 1)):
            self._shaken_s = time_s
        if time_s - self._shaken_s >= SHAKEN_S:
            return motion
        _turn_with_objects([(state, segments[number]) for number, (state, _) in matches.items()])
        return Motion(known=False)

    def _start_track(self, segment: Segment, time_s: float, cut: bool, placed: bool) -> None:
        """Start a track. It is not reported while in a hand, or while it may be noise or a part of another object."""
        if cut or (placed and segment.area_m2 > PART_M2 / 4) or time_s - self._time_s > SLIDE_SHOW_S:
            wait_frames = int(segment.handled)
        else:
            wait_frames = STEADY_FRAMES if segment.whole and segment.area_m2 > PART_M2 else 3 * STEADY_FRAMES
        self._states.append(TrackState(uuid.uuid4().hex[:12], segment, time_s, placed, wait_frames))


def _turn_with_objects(pairs: list[tuple[TrackState, Segment]]) -> None:
    """Tell the tracks how far the objects have turned as a group, so that a new side still earns a key view."""
    old_m, new_m = np.array([(state.last.place_m, segment.place_m) for state, segment in pairs]).reshape(-1, 2).T
    if len(pairs) > 1 and (turn := complex(np.vdot(old_m - old_m.mean(), new_m - new_m.mean()))):
        for state, _ in pairs:
            state.turn(turn / abs(turn))


def _swallowed(other: TrackState, state: TrackState, segment: Segment, segments: list[Segment]) -> bool:
    """Whether `segment` has run together with `other`, a neighbour of `state`'s object."""
    if other is state or other.wait_frames or not holds(segment, state.last):
        return False
    # A thing that was only ever seen in this one's place was swapped for it, and is no neighbour.
    if other.seen_s < state.born_s or state.seen_s < other.born_s:
        return False
    # They meet halfway if either is on the move.
    reached = holds(segment, other.last) or shift_between(segment, other.last) < 0.01
    return reached and not any(
        rival is not segment
        and shift_between(rival, other.last) < NEAR_M / 2
        and rival.palette @ other.model.palette > SAME_COLOR
        for rival in segments
    )
