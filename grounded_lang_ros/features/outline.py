"""Shape from the mask alone, for views with or without depth."""

from __future__ import annotations

import math

import cv2
import numpy as np

from ..compiled import Floats, compiled
from .match_kernel import Axis, MatchKernel
from .pairs import PAIRS
from .thumbnail import Thumbnail, places, slopes

# Distances are in units of the object's own spread, and the first two descriptors do not change as it turns.
TURNS = MatchKernel(64, Axis.line(0, 2, 0.2), Axis.line(0, math.pi, 0.2))
CHORDS = MatchKernel(64, Axis.line(0, 2, 0.3), Axis.line(0, math.pi, 0.3), Axis.line(0, math.pi, 0.3))
UPRIGHT = MatchKernel(48, Axis.directions(0.35), Axis.line(0, 2, 0.7), Axis.line(-2, 2, 0.7))

RIM_BAND = 0.3
RIM_STOPS = np.arange(0.5, 256, dtype=np.float32) / 256


def silhouette(thumbnail: Thumbnail) -> Floats:
    """Return the cover, blurred, with holes filled: most are gloss or darkness that the mask lost."""
    solid = (thumbnail.cover > 0.4).view(np.uint8)
    contours, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = cv2.erode(cv2.drawContours(solid, contours, -1, (1,), cv2.FILLED), np.ones((3, 3), np.uint8))
    return thumbnail.blurred(np.maximum(thumbnail.cover, filled), 1.2)


def find_rim(silhouette: Floats) -> Floats:
    """Return evenly spaced points on the outline, as rows: x, y, the outward normal's angle, its x and its y."""
    cells = _find_rim(silhouette / max(silhouette.max(), np.float32(1e-6)), *slopes(silhouette))
    # In order round the middle and of equal weight, a few pairs stand for all pairs far better.
    order = np.arctan2(cells[2] - silhouette.shape[0] / 2, cells[1] - silhouette.shape[1] / 2).argsort()
    length = cells[0].take(order).cumsum()
    return cells[1:].take(order.take(length.searchsorted(RIM_STOPS * length[-1])), axis=1)


def describe_outline(rim: Floats) -> dict[str, Floats]:
    turns, chords = _measure_pairs(rim, PAIRS)
    np.arccos(chords[2:], out=chords[2:])
    x, y, angle = rim[:3]
    right, down = places(x, y)
    # The left half is mirrored onto the right: a mug is the same with its handle on either side.
    upright = np.array([np.ones_like(x), np.where(right < 0, np.pi - angle, angle), np.abs(right), down])
    return {"outline": np.concatenate([TURNS(turns), CHORDS(chords), 0.85 * UPRIGHT(upright)])}


@compiled
def _find_rim(level: Floats, across: Floats, down: Floats) -> Floats:
    """Return a point for each cell near the outline, after a first row of the length that it stands for."""
    rim = np.zeros((6, level.size), np.float32)
    count = 0
    for y in range(level.shape[0]):
        for x in range(level.shape[1]):
            inside = level[y, x] - 0.5
            if abs(inside) >= RIM_BAND:
                continue
            slope = math.sqrt(across[y, x] ** 2 + down[y, x] ** 2) + 1e-9
            normal_x, normal_y = -across[y, x] / slope, -down[y, x] / slope
            # One step of Newton's method puts the point between cells, on the outline itself.
            step = min(max(inside / slope, -1.0), 1.0)
            rim[0, count] = slope * (RIM_BAND - abs(inside))
            rim[1, count], rim[2, count] = x + step * normal_x, y + step * normal_y
            rim[3, count], rim[4, count], rim[5, count] = math.atan2(normal_y, normal_x), normal_x, normal_y
            count += 1
    return rim[:, : max(count, 1)].copy()


@compiled
def _measure_pairs(rim: Floats, pairs: Floats) -> tuple[Floats, Floats]:
    """For pairs of points: their distance, the angle between their normals, and each normal's cosine to the chord."""
    turns, chords = np.ones((3, pairs.shape[1]), np.float32), np.ones((4, pairs.shape[1]), np.float32)
    squares = 0.0
    for n in range(pairs.shape[1]):
        i, j = np.uint32(pairs[0, n] * rim.shape[1]), np.uint32(pairs[1, n] * rim.shape[1])
        x, y = rim[0, j] - rim[0, i], rim[1, j] - rim[1, i]
        turns[1, n] = distance = np.sqrt(x * x + y * y) + np.float32(1e-3)
        turns[2, n] = math.pi - abs(math.pi - abs(rim[2, i] - rim[2, j]))
        chords[2, n] = (rim[3, i] * x + rim[4, i] * y) / distance
        chords[3, n] = -(rim[3, j] * x + rim[4, j] * y) / distance
        squares += distance**2
    per_spread = math.sqrt(pairs.shape[1] / squares)
    for n in range(pairs.shape[1]):
        turns[1, n] = chords[1, n] = turns[1, n] * per_spread
    return turns, chords
