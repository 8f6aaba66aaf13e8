"""What is remembered of one object between frames: how it looks, where it rests, and its key view."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, replace

from ..compiled import Floats
from ..view import Box, View
from .motion import Motion
from .scene import Scene, Sighting
from .track import Track

MOVED_M = 0.015  # from where it rested
CREEP_M = 0.006  # once it is on the move
NEW_ANGLE_RAD = math.radians(25)
STEADY_FRAMES = 3  # a change must last this long to be more than noise


@dataclass(frozen=True, eq=False)
class Glimpse:
    """A sighting, in the terms that the tracker compares."""

    piece: int
    view: View
    box: Box
    palette: Floats
    place_m: complex  # x + iy of the middle of its bounds, in the table's frame
    half_m: complex  # half of their sides
    low_m: float
    top_m: float
    area_m2: float
    hollow_m: float
    noise_m: float  # of the depth there
    covered: bool  # in part, by another object or the picture's edge
    handled: bool  # touched or partly covered by a hand

    @classmethod
    def of(cls, sighting: Sighting, scene: Scene) -> Glimpse:
        pieces, piece = scene.pieces, sighting.piece
        (left, near, low), (right, far, top) = pieces.low_m[piece].tolist(), pieces.high_m[piece].tolist()
        area_m2, hidden_m = float(pieces.area_m2[piece]), pieces.hides_m[:, piece]
        side_m = math.sqrt(area_m2)
        return cls(
            piece,
            sighting.view,
            sighting.box,
            pieces.palettes[piece],
            complex(left + right, near + far) / 2,
            complex(right - left, far - near) / 2,
            low,
            top,
            area_m2,
            float(pieces.hollow_m[piece]),
            scene.table.noise_per_m2 * max(sighting.box.center_m[2], 1) ** 2,
            covered=bool(hidden_m.sum() + pieces.exit_m[piece] > 0.4 * side_m),
            handled=bool((hidden_m + pieces.touch_m[:, piece]) @ scene.arms > 0.1 * side_m),
        )

    @property
    def whole(self) -> bool:
        return not (self.covered or self.handled)

    def carried(self, motion: Motion) -> Glimpse:
        return replace(self, place_m=motion.turn * self.place_m + motion.shift_m)

    def holds(self, other: Glimpse) -> bool:
        """Whether the middle of `other` lies inside this one's bounds."""
        offset_m = other.place_m - self.place_m
        within = abs(offset_m.real) < self.half_m.real + 0.005 and abs(offset_m.imag) < self.half_m.imag + 0.005
        return within and self.low_m - 0.01 < (other.low_m + other.top_m) / 2 < self.top_m + 0.005

    def shift_from(self, other: Glimpse) -> float:
        """Return how far both sides of the bounds have moved. Hiding a part moves only one."""
        offset_m, growth_m = self.place_m - other.place_m, self.half_m - other.half_m
        across_m, away_m = abs(offset_m.real) - abs(growth_m.real), abs(offset_m.imag) - abs(growth_m.imag)
        return math.hypot(max(across_m, 0), max(away_m, 0))

    def growth_over(self, other: Glimpse) -> list[float]:
        """Return how much longer, wider and taller this is, in units of what noise and a new angle can explain."""
        (*plan_m, height_m), (*old_plan_m, old_height_m) = self.box.size_m, other.box.size_m
        # A box's base is a guess where the thing under it is not seen; its top is not.
        taller_m = min(height_m - old_height_m, self.top_m - other.top_m, key=abs)
        growth = [(new - old) / (0.008 + 0.2 * min(new, old)) for new, old in zip(plan_m, old_plan_m, strict=True)]
        if self.roughness > 1.5:
            # A noisy sensor gives a thing spurs, which stretch its box but add little area.
            growth = [math.log(self.area_m2 / other.area_m2) / 0.2]
        return [share / self.roughness for share in (*growth, taller_m / (0.005 + 0.06 * old_height_m))]

    def reshaped_from(self, other: Glimpse) -> bool:
        """Whether it is rounder or more hollow than noise can explain, as a ball is than a cube of its size."""
        allowed_m = 0.0008 if max(self.hollow_m, other.hollow_m) < -0.001 else 0.003
        return abs(self.hollow_m - other.hollow_m) > allowed_m * self.roughness**2

    @property
    def roughness(self) -> float:
        """From 1 for a clean sensor to 3 for a noisy one."""
        return min(max(self.noise_m / 0.0008, 1), 3)


class Trail:
    def __init__(self, id: str, glimpse: Glimpse, time_s: float, placed: bool, wait_frames: int) -> None:
        self.id = id
        self.last = self.model = self.rest = self._key = glimpse  # `model` is the last that was a fair likeness
        self.born_s = self.seen_s = time_s
        self.certain = True  # nothing has covered it since `model`, so it cannot have been swapped unseen
        self.wait_frames = wait_frames  # until it is reported
        self._key_view, self._key_number = glimpse.view.reduced(), 1
        self._key_bearing = glimpse.place_m  # from the camera, turned as the camera turns
        self._key_stale, self._changed_frames = False, 0
        self._moved_s: float | None = None
        self._placements = int(placed)

    def track(self) -> Track:
        still = self._moved_s is None
        return Track(self.id, self.last.view, self.last.box, self._key_view, self._key_number, still, self._placements)

    def carry(self, motion: Motion) -> None:
        """Follow the table's frame as the camera takes it along."""
        self.last, self.model, self.rest = (glimpse.carried(motion) for glimpse in (self.last, self.model, self.rest))
        self.turn(motion.turn)

    def turn(self, turn: complex) -> None:
        """Note that the table has turned in the camera's view."""
        self._key_bearing *= turn

    def see(self, glimpse: Glimpse, time_s: float, motion: Motion, fair: bool, settle_s: float) -> None:
        """`fair` says that the glimpse is of this object alone, and of all that can be seen of it."""
        self._follow_rest(glimpse, time_s, motion, settle_s)
        self.last, self.seen_s = glimpse, time_s
        fair = bool(self.wait_frames) or (fair and not glimpse.handled and (glimpse.whole or not self.model.whole))
        if fair:
            self.model = glimpse
        self.certain = fair or (self.certain and glimpse.whole)
        if self.wait_frames:
            self.wait_frames = max(self.wait_frames - 1, int(glimpse.handled))
            self._key, self._key_view = glimpse, glimpse.view.reduced()
            self._placements = min(self._placements, int(self._moved_s is None))
        news = fair and self._moved_s is None and self._looks_new(glimpse)
        self._changed_frames = self._changed_frames + 1 if news else 0
        if self._changed_frames >= STEADY_FRAMES:
            self._key, self._key_view, self._key_bearing = glimpse, glimpse.view.reduced(), glimpse.place_m
            self._key_number += 1
            self._key_stale, self._changed_frames = False, 0

    def _follow_rest(self, glimpse: Glimpse, time_s: float, motion: Motion, settle_s: float) -> None:
        resting = self._moved_s is None
        limit_m = (MOVED_M if resting else CREEP_M) + 2 * glimpse.noise_m + 0.3 * abs(motion.shift_m)
        if motion.known and glimpse.shift_from(self.rest) > limit_m * (2 if motion.moving else 1):
            self.rest, self._moved_s = glimpse, time_s
        elif motion.moving:
            # Odometry drifts, so the resting place is drawn after what is seen.
            place_m = self.rest.place_m + (0.3 if motion.known else 1) * (glimpse.place_m - self.rest.place_m)
            self.rest = replace(glimpse, place_m=place_m)
        if self._moved_s is not None and time_s - self._moved_s >= settle_s:
            self.rest, self._moved_s, self._key_stale = glimpse, None, True
            self._placements += 1

    def _looks_new(self, glimpse: Glimpse) -> bool:
        key = self._key
        turned = abs(cmath.phase(glimpse.place_m * self._key_bearing.conjugate())) > NEW_ANGLE_RAD
        return (
            self._key_stale
            or (turned and abs(glimpse.place_m) > 0.2)
            or (glimpse.whole and not key.whole)
            or abs(math.log(glimpse.area_m2 / key.area_m2)) > 0.25 + 0.0002 / key.area_m2
            or float(glimpse.palette @ key.palette) < 0.85
        )
