"""Boxes for things that give no depth, from their outline in the picture."""

from __future__ import annotations

import math

import cv2
import numpy as np

from ...compiled import Doubles, Floats
from ...view import Box
from ..contract import turned
from .boxes import MIN_SIDE_M
from .table import Table

# A thing that fills more than this on either side of its bearing is seen from above, which tells nothing of its height.
OVERHEAD_RAD = math.radians(30)
EDGE_M = 0.1  # how far beyond the table's visible outline a thing may stand


def box_on_table(rays: Floats, focal: float, table: Table) -> Box | None:
    """Return the box of a thing that stands where its outline comes nearest on the table; None if that is off it.

    `rays` is 3 x N, at z = 1. The thing is taken to be as deep as it is wide, as a glass is, or as it is high if that
    is less, as a bottle is that lies across the view.
    """
    x, y, z = table.axes @ rays
    plan, falling = x + 1j * y, z < 0
    if not falling.any():
        return None
    hits_m = plan[falling] * table.camera_height_m / -z[falling]
    foot_m = hits_m[np.abs(hits_m).argmin()]
    if not is_over(table, foot_m):
        return None
    # An upright edge has one bearing from the camera all the way up, so bearings give the width.
    bearings = np.angle(plan * np.conj(plan.mean()))
    half_rad = float(np.ptp(bearings)) / 2
    ahead = np.exp(1j * (np.angle(plan.mean()) + bearings.min() + half_rad))
    spots_m = hits_m / ahead
    near_m, cell_m = float(spots_m.real.min()), math.hypot(abs(foot_m), table.camera_height_m) / focal
    if half_rad > OVERHEAD_RAD:
        depth_m, width_m = float(np.ptp(spots_m.real)), float(np.ptp(spots_m.imag))
        height_m, side_m = min(depth_m, width_m), float(spots_m.imag.min()) + width_m / 2
    else:
        slope = float((z / (plan / ahead).real).max())  # of the ray over its far top edge
        front_m = table.camera_height_m + near_m * slope
        round_m = 2 * near_m * math.sin(half_rad) / (1 - math.sin(half_rad))
        depth_m = min(round_m, front_m / (1 - slope)) if slope < 0 else round_m
        width_m, height_m, side_m = math.tan(half_rad) * (2 * near_m + depth_m), front_m + depth_m * slope, 0.0
    place_m = complex(near_m + depth_m / 2, side_m) * ahead
    heading = ahead if depth_m > width_m else ahead * -1j
    sides_m = [max(side, 0) + cell_m for side in (max(depth_m, width_m), min(depth_m, width_m))]
    return _upright(place_m, heading, (sides_m[0], sides_m[1], max(height_m, MIN_SIDE_M)), table)


def is_over(table: Table, place_m: complex, slack_m: float = EDGE_M) -> bool:
    return cv2.pointPolygonTest(table.outline_m, (float(place_m.real), float(place_m.imag)), True) > -slack_m


def range_of_box(rays: Floats, box: Box) -> Doubles:
    """Return the range at which each ray enters a box, or passes it."""
    along, middle_m = box.axes @ rays, (box.axes @ box.center_m)[:, None]
    # A ray that runs along a face never enters by it.
    steep = np.abs(along) > 0.05
    faces_m = middle_m - np.sign(along) * np.divide(box.size_m, 2)[:, None]
    entry_m = np.divide(faces_m, along, out=np.zeros_like(faces_m), where=steep).max(axis=0)
    reach_m = math.hypot(*box.size_m) / 2
    return np.clip(entry_m, max(box.center_m[2] - reach_m, MIN_SIDE_M), box.center_m[2] + reach_m)


def _upright(place_m: complex, heading: complex, size_m: tuple[float, float, float], table: Table) -> Box:
    center_m = table.to_camera(np.array([place_m.real, place_m.imag, size_m[2] / 2]))
    return Box(tuple(center_m.tolist()), size_m, turned(table.quaternion, float(np.angle(heading))))
