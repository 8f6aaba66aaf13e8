"""How two segments differ in place, size and shape."""

from __future__ import annotations

import math
from dataclasses import replace

from ..contract import Segment
from .motion import Motion


def carried(segment: Segment, motion: Motion) -> Segment:
    """Return the segment as it lies in the table's frame after the camera's motion."""
    return replace(segment, place_m=motion.turn * segment.place_m + motion.shift_m)


def holds(segment: Segment, other: Segment) -> bool:
    """Whether the middle of `other` lies inside the segment's bounds."""
    offset_m = other.place_m - segment.place_m
    within = abs(offset_m.real) < segment.half_m.real + 0.005 and abs(offset_m.imag) < segment.half_m.imag + 0.005
    return within and segment.low_m - 0.01 < (other.low_m + other.top_m) / 2 < segment.top_m + 0.005


def shift_between(segment: Segment, other: Segment) -> float:
    """Return how far both sides of the bounds have moved. Hiding a part moves only one."""
    offset_m, growth_m = segment.place_m - other.place_m, segment.half_m - other.half_m
    across_m, away_m = abs(offset_m.real) - abs(growth_m.real), abs(offset_m.imag) - abs(growth_m.imag)
    return math.hypot(max(across_m, 0), max(away_m, 0))


def growth_over(segment: Segment, other: Segment) -> list[float]:
    """Return how much longer, wider and taller the segment is, in units of what noise and a new angle can explain."""
    (*plan_m, height_m), (*old_plan_m, old_height_m) = segment.box.size_m, other.box.size_m
    # A box's base is a guess where the thing under it is not seen; its top is not.
    taller_m = min(height_m - old_height_m, segment.top_m - other.top_m, key=abs)
    growth = [(new - old) / (0.008 + 0.2 * min(new, old)) for new, old in zip(plan_m, old_plan_m, strict=True)]
    if _roughness(segment) > 1.5:
        # A noisy sensor gives a thing spurs, which stretch its box but add little area.
        growth = [math.log(segment.area_m2 / other.area_m2) / 0.2]
    return [share / _roughness(segment) for share in (*growth, taller_m / (0.005 + 0.06 * old_height_m))]


def is_reshaped(segment: Segment, other: Segment) -> bool:
    """Whether it is rounder or more hollow than noise can explain, as a ball is than a cube of its size."""
    allowed_m = 0.0008 if max(segment.hollow_m, other.hollow_m) < -0.001 else 0.003
    return abs(segment.hollow_m - other.hollow_m) > allowed_m * _roughness(segment) ** 2


def _roughness(segment: Segment) -> float:
    """From 1 for a clean sensor to 3 for a noisy one."""
    return min(max(segment.noise_m / 0.0008, 1), 3)
