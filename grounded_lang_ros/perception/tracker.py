"""Ids that stay with their objects."""

from __future__ import annotations

import math
import uuid
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..camera import Camera
from .grid import OTHER_LAB
from .joining import LIKE_COLOR, PART_M2, SAME_COLOR
from .motion import Motion, Odometer, same_background
from .scene import DEFAULTS, Scene, look
from .settings import PerceptionSettings
from .track import Track
from .trail import CREEP_M, STEADY_FRAMES, Glimpse, Trail

NEAR_M = 0.06
OWN_COLOR = 0.7  # the least likeness between two whole views of one object
SLIDE_SHOW_S = 0.4  # frames this far apart are too few to wait for
SPEED_M_PER_S = 1.5  # of a hand that moves a thing
SHAKEN_S = 0.15  # how long after its motion was lost the camera may still be moving

# For a glimpse's number: its trail, and whether it is a fair likeness of that trail's object.
Matches = dict[int, tuple[Trail, bool]]


class Tracker:
    """Follows the objects in the frames of one camera."""

    def __init__(self, settings: PerceptionSettings = DEFAULTS) -> None:
        self.settings = settings
        self.reset()

    def reset(self) -> None:
        """Forget every object. Those seen next get new ids."""
        self._trails: list[Trail] = []
        self._odometer = Odometer()
        self._scene: Scene | None = None
        self._time_s = self._shaken_s = -math.inf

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
        scene = look(color, depth, camera, self.settings, camera_to_target)
        glimpses = [Glimpse.of(sighting, scene) for sighting in scene.sightings]
        motion = self._odometer.update(scene)
        self._carry_trails(motion, time_s)

        matches = self._match(glimpses, time_s)
        changes = {
            number: self._change(glimpse, scene, motion)
            for number, glimpse in enumerate(glimpses)
            if number not in matches
        }
        self._match_unchanged(glimpses, changes, matches)
        cut = self._is_cut(glimpses, matches, motion)
        if cut:
            self._trails, matches = [], {}
        motion = self._doubted(motion, glimpses, matches, time_s)
        for number, glimpse in enumerate(glimpses):
            if number in matches:
                trail, fair = matches[number]
                trail.see(glimpse, time_s, motion, fair, self.settings.settle_s)
            else:
                self._welcome(glimpse, time_s, cut, placed=not cut and changes[number] is True)

        self._scene, self._time_s = scene, time_s
        return [trail.track() for trail in self._trails if trail.last in glimpses and not trail.wait_frames]

    def _carry_trails(self, motion: Motion, time_s: float) -> None:
        self._trails = [
            trail
            for trail in self._trails
            if trail.seen_s == self._time_s
            or (not trail.wait_frames and time_s - trail.seen_s <= self.settings.keep_hidden_s)
        ]
        if motion.moving:
            for trail in self._trails:
                trail.carry(motion)

    def _match(self, glimpses: list[Glimpse], time_s: float) -> Matches:
        """Pair glimpses with trails, best first."""
        offers = []
        for number, glimpse in enumerate(glimpses):
            for trail in self._trails:
                if offer := self._offer(trail, glimpse, glimpses, time_s):
                    offers.append((*offer, number, trail))
        matches: Matches = {}
        taken = set()
        for _, fair, number, trail in sorted(offers, key=lambda offer: offer[0]):
            if number not in matches and trail not in taken:
                matches[number] = trail, fair
                taken.add(trail)
        return matches

    def _offer(
        self, trail: Trail, glimpse: Glimpse, glimpses: list[Glimpse], time_s: float
    ) -> tuple[float, bool] | None:
        """Return the cost of taking `glimpse` for `trail`'s object and whether it is fair, or None if it cannot be."""
        shift_m, model = glimpse.shift_from(trail.last), trail.model
        if shift_m > NEAR_M + SPEED_M_PER_S * (time_s - trail.seen_s):
            return None
        near, likeness = shift_m < NEAR_M, float(glimpse.palette @ model.palette)
        if likeness < (LIKE_COLOR if near else SAME_COLOR):
            return None
        growth = glimpse.growth_over(model)
        merged = near and any(_swallowed(other, trail, glimpse, glimpses) for other in self._trails)
        split = near and any(other is not glimpse and trail.last.holds(other) for other in glimpses)
        may_grow = near and (merged or not model.whole)
        may_shrink = near and (split or not glimpse.whole)
        if (max(growth) > 1 and not may_grow) or (min(growth) < -1 and not may_shrink):
            return None
        # A neighbour in front hides a thing's foot or side, but seldom its top.
        if abs(growth[-1]) > 1 and not (merged or split or glimpse.handled or model.handled):
            return None
        if (likeness < OWN_COLOR or glimpse.reshaped_from(model)) and not (may_grow or may_shrink):
            return None
        misfit = max(map(abs, growth))
        cost = abs(glimpse.place_m - trail.last.place_m) / NEAR_M + 3 * (1 - likeness) + min(misfit, 2) / 2
        # An object that was just there is likelier than its double of a moment before.
        cost += 0.5 * (trail.seen_s < self._time_s) + 2 * bool(trail.wait_frames)
        return cost, not merged and likeness >= OWN_COLOR and (misfit < 1 or not model.whole)

    def _change(self, glimpse: Glimpse, now: Scene, motion: Motion) -> bool | None:
        """Whether the last frame showed something else in its place, or a hand; None if there is no telling."""
        before = self._scene
        if before is None or not motion.known or not same_background(before, now):
            return None
        cells = now.pieces.cells[glimpse.piece]
        old_m, new_m = (scene.grid.range_m.ravel()[cells] for scene in (before, now))
        old_lab, new_lab = (scene.grid.lab.reshape(-1, 3)[cells].astype(float) for scene in (before, now))
        changed = (old_m > 0) & (np.abs(old_m - new_m) > 0.005 + 3 * glimpse.noise_m)
        changed |= np.abs(old_lab - new_lab) @ (0.5, 1, 1) > OTHER_LAB
        if motion.moving:
            return True if changed.mean() > 0.7 else None
        return bool((changed | before.arms[before.pieces.labels.ravel()[cells]]).mean() > 0.15)

    def _match_unchanged(self, glimpses: list[Glimpse], changes: dict[int, bool | None], matches: Matches) -> None:
        """Where the picture is as it was, so is the object, however noise has bent its measures."""
        for number in (number for number, changed in changes.items() if changed is False):
            glimpse, taken = glimpses[number], [trail for trail, _ in matches.values()]
            for trail in self._trails:
                just_seen = trail.seen_s == self._time_s and trail.certain and trail not in taken
                if just_seen and trail.last.holds(glimpse) and glimpse.palette @ trail.last.palette > SAME_COLOR:
                    matches[number] = trail, False

    def _is_cut(self, glimpses: list[Glimpse], matches: Matches, motion: Motion) -> bool:
        """Whether this frame is of another scene: few objects carry over, and the camera or several of them jumped."""
        before = sum(trail.seen_s == self._time_s for trail in self._trails)
        stayed = sum(glimpses[number].shift_from(trail.last) < NEAR_M for number, (trail, _) in matches.items())
        if not motion.known:
            return 2 * len(matches) <= min(before, len(glimpses)) and (bool(glimpses) or not self._trails)
        return not stayed and len(glimpses) - len(matches) > 1

    def _doubted(self, motion: Motion, glimpses: list[Glimpse], matches: Matches, time_s: float) -> Motion:
        """Take the motion as unknown if most objects shift at once: a plain table can hide that the camera moves."""
        shifted = sum(glimpses[number].shift_from(trail.rest) > CREEP_M for number, (trail, _) in matches.items())
        if self._scene is not None and (not motion.known or shifted > max(len(matches) / 2, 1)):
            self._shaken_s = time_s
        if time_s - self._shaken_s >= SHAKEN_S:
            return motion
        _turn_with_objects([(trail, glimpses[number]) for number, (trail, _) in matches.items()])
        return Motion(known=False)

    def _welcome(self, glimpse: Glimpse, time_s: float, cut: bool, placed: bool) -> None:
        """Start a trail. It waits while in a hand, or if it may be noise or a part that has come off another."""
        if cut or (placed and glimpse.area_m2 > PART_M2 / 4) or time_s - self._time_s > SLIDE_SHOW_S:
            wait_frames = int(glimpse.handled)
        else:
            wait_frames = STEADY_FRAMES if glimpse.whole and glimpse.area_m2 > PART_M2 else 3 * STEADY_FRAMES
        self._trails.append(Trail(uuid.uuid4().hex[:12], glimpse, time_s, placed, wait_frames))


def _turn_with_objects(pairs: list[tuple[Trail, Glimpse]]) -> None:
    """Tell the trails how far their layout has turned, so that a new side still earns a key view."""
    old_m, new_m = np.array([(trail.last.place_m, glimpse.place_m) for trail, glimpse in pairs]).reshape(-1, 2).T
    if len(pairs) > 1 and (turn := complex(np.vdot(old_m - old_m.mean(), new_m - new_m.mean()))):
        for trail, _ in pairs:
            trail.turn(turn / abs(turn))


def _swallowed(other: Trail, trail: Trail, glimpse: Glimpse, glimpses: list[Glimpse]) -> bool:
    """Whether `glimpse` has run together with `other`, a neighbour of `trail`'s object."""
    if other is trail or other.wait_frames or not glimpse.holds(trail.last):
        return False
    # A thing that was only ever seen in this one's place was swapped for it, and is no neighbour.
    if other.seen_s < trail.born_s or trail.seen_s < other.born_s:
        return False
    # They meet halfway if either is on the move.
    reached = glimpse.holds(other.last) or glimpse.shift_from(other.last) < 0.01
    return reached and not any(
        rival is not glimpse
        and rival.shift_from(other.last) < NEAR_M / 2
        and rival.palette @ other.model.palette > SAME_COLOR
        for rival in glimpses
    )
