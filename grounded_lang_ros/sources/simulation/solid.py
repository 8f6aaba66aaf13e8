"""Solids given by signed distance: negative inside, and never more than the distance to the surface outside.

Points and directions are arrays whose first axis is x, y, z. The table's frame has its origin in
the middle of the table top, x to the right, y away from the default viewpoint and z up.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Triple = tuple[float, float, float]
Distance = Callable[[Floats], Floats]

SURFACE_M = 1e-4
MAX_STEPS = 48


@dataclass(frozen=True)
class Solid:
    """A body that fills the box from `low_m` to `high_m` in its own frame."""

    distance: Distance
    paint: Callable[[Floats], Floats]  # own points -> sRGB from 0 to 255
    low_m: Triple
    high_m: Triple
    rotation: Floats  # own frame -> table
    position_m: Triple
    gloss: float = 0.0

    def own(self, points: Floats) -> Floats:
        return self.rotation.T @ (points - column(self.position_m))

    def corners(self, margin_m: float = 0.0) -> Floats:
        sides = [(low - margin_m, high + margin_m) for low, high in zip(self.low_m, self.high_m, strict=True)]
        return self.rotation @ np.array(list(itertools.product(*sides)), np.float32).T + column(self.position_m)

    def span(self, starts: Floats, directions: Floats, margin_m: float) -> tuple[Floats, Floats]:
        """Return how far along each ray, given in the own frame, it enters and leaves the box."""
        with np.errstate(divide="ignore", invalid="ignore"):
            low = (column(self.low_m) - margin_m - starts) / directions
            high = (column(self.high_m) + margin_m - starts) / directions
        return np.fmin(low, high).max(axis=0).clip(0), np.fmax(low, high).min(axis=0)

    def trace(self, start: Floats, directions: Floats) -> Floats:
        """Return how far each unit ray from `start` goes before it meets the surface; infinity for a miss."""
        start, directions = self.own(start), self.rotation.T @ directions
        near, far = self.span(start, directions, SURFACE_M)
        reach = np.full(near.shape, np.inf, np.float32)
        live = np.flatnonzero(near < far)
        travelled = near[live]
        for _ in range(MAX_STEPS):
            if not live.size:
                break
            gap = self.distance(start + directions.take(live, axis=1) * travelled)
            travelled = travelled + gap
            # A ray that grazes the surface closes in too slowly to arrive, so a near miss counts for now.
            reach[live] = np.where(gap < 3 * SURFACE_M, travelled, np.inf)
            going = (gap >= SURFACE_M) & (travelled < far[live])
            live, travelled = live[going], travelled[going]
        return reach

    def normals(self, own_points: Floats) -> Floats:
        """Return unit normals in the table's frame."""
        tetrahedron = np.array([(1, -1, -1), (-1, -1, 1), (-1, 1, -1), (1, 1, 1)], np.float32)
        gaps = np.stack([self.distance(own_points + 4 * SURFACE_M * corner[:, None]) for corner in tetrahedron])
        return unit(self.rotation @ tetrahedron.T @ gaps)


def column(values: Triple | Floats) -> Floats:
    return np.array(values, np.float32).reshape(3, 1)


def length(*parts: Floats) -> Floats:
    total = parts[0] * parts[0]
    for part in parts[1:]:
        total = total + part * part
    return np.sqrt(total)


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(length(*vectors), 1e-12)


def turn(yaw_rad: float, pitch_rad: float = 0.0) -> Floats:
    """Return the rotation that raises the x axis by `pitch_rad`, then turns it about z by `yaw_rad`."""
    cos, sin = math.cos(yaw_rad), math.sin(yaw_rad)
    level, rise = math.cos(pitch_rad), math.sin(pitch_rad)
    return np.array([(cos * level, -sin, -cos * rise), (sin * level, cos, -sin * rise), (rise, 0, level)], np.float32)


def overlap(*distances: Floats, bevel_m: float = 0.002) -> Floats:
    """Return the distance to what all the bodies share, with its edges rounded."""
    grown = [distance + bevel_m for distance in distances]
    inside = np.minimum(np.maximum.reduce(grown), 0)
    return length(*(np.maximum(distance, 0) for distance in grown)) + inside - bevel_m


def blend(first: Floats, second: Floats, fillet_m: float) -> Floats:
    """Return the distance to both bodies, with the seam between them filled."""
    nearness = np.maximum(fillet_m - abs(first - second), 0)
    return np.minimum(first, second) - nearness * nearness / (4 * fillet_m)


def block(points: Floats, center_m: Triple, size_m: Triple, bevel_m: float = 0.002) -> Floats:
    return overlap(*(abs(points - column(center_m)) - column(size_m) / 2), bevel_m=bevel_m)


def rod(points: Floats, start_m: Triple, end_m: Triple, radius_m: float, end_radius_m: float | None = None) -> Floats:
    """Return the distance to a rod with round ends, which tapers if `end_radius_m` is given."""
    axis, offsets = column(end_m) - column(start_m), points - column(start_m)
    along = ((axis[:, 0] / (axis * axis).sum()) @ offsets).clip(0, 1)
    return length(*(offsets - axis * along)) - radius_m - along * ((end_radius_m or radius_m) - radius_m)
