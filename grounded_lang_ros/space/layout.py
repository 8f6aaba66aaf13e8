"""Where the objects on one table are, as seen from the camera's side or from across the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..view import Box

Floats = NDArray[np.float64]

SIZES = ("big", "small", "tall", "short")
# On the table, to a viewer who has x on their right and y pointing away from them.
_DIRECTIONS = {"right": 1, "left": -1, "back": 1j, "behind": 1j, "front": -1j}
# With nothing stacked, people take the table for a picture, whose top is its far side.
_AS_IN_A_PICTURE = {"top": "back", "bottom": "front", "above": "behind", "below": "front"}
# At this angle off the left, "left of" is half true. So it is false of what lies straight behind.
CONE_RAD = 1.1
# What is this near to the middle is on no side.
MIDDLE_M = 0.06
# A box's underside is measured to about this.
STACKED_M = 0.015
# A tenth more in length counts as much as this far more to the left.
SIZE_M = 0.3
# The box of a half hidden object is measured to about this.
SAME_SIZE_RATIO = 1.4


@dataclass(frozen=True)
class SpaceConstants:
    """`python -m benchmarks.requests fit` fits them to people's requests."""

    extreme_m: float = 0.03  # an object this far short of the leftmost is "the leftmost" 1/e as well
    side_share: float = 0.6  # the same for a plain "on the left", as a share of how far apart the candidates lie
    beside_m: float = 0.06  # the gap at which "next to" is half true, unless nothing is nearer
    reach_m: float = 0.15  # of several that are "left of" it, one this much further off is meant 1/e as often
    sideways: float = 0.5  # what a step aside costs "in front of you", beside a step away
    rival_share: float = 0.5  # an object that scores this share of the best may be meant too


class Layout:
    """`camera_to_frame`, a 4x4, is the camera's pose if the boxes are not in its optical frame.

    `opposite` says that the viewer faces the camera across the table.
    """

    def __init__(
        self, boxes: Sequence[Box], camera_to_frame: Floats | None = None, constants: SpaceConstants | None = None
    ) -> None:
        self.constants = constants or SpaceConstants()
        camera = np.eye(4) if camera_to_frame is None else camera_to_frame
        numbers = np.array([(*box.center_m, *box.size_m, *box.quaternion) for box in boxes]).reshape(-1, 10)
        self._size_m, self._quaternions = numbers[:, 3:6], numbers[:, 6:]
        self._axes = _table_axes(boxes[0].quaternion if boxes else (0, 0, 0, 1), camera[:3, :3].T.tolist())
        x, y, self._height_m = self._axes @ (numbers[:, :3] - camera[:3, 3]).T
        self._place_m = x + 1j * y

    def extent(self, name: str, opposite: bool, peers: NDArray[np.bool_]) -> Floats:
        """Return how far each object is to the left, to the front, large, and so on, in metres from any zero."""
        if name in SIZES:
            size_m = self._size_m[:, 2] if name in ("tall", "short") else self._size_m.prod(axis=1) ** (1 / 3)
            return np.log(size_m + 1e-6) * (SIZE_M if name in ("big", "tall") else -SIZE_M)
        if name in ("top", "bottom", "above", "below", "on", "under", "in"):
            if np.ptp(self._underside_m[peers]) > STACKED_M or name not in _AS_IN_A_PICTURE:
                return self._underside_m * (1 if name in ("top", "above", "on") else -1)
            name = _AS_IN_A_PICTURE[name]
        place_m = -self._place_m if opposite else self._place_m
        if name in _DIRECTIONS:
            return (place_m * np.conj(_DIRECTIONS[name])).real
        if name == "alone":
            return self._gap_m.min(axis=1, initial=1.0)
        if name == "middle":
            return -np.abs(place_m - place_m[peers if peers.sum() > 2 else slice(None)].mean())
        # People judge distance from the viewer's edge of the table, not from a point.
        aside_m = self.constants.sideways * np.abs(place_m.real) * (name == "ahead")
        return place_m.imag if name == "far" else -place_m.imag - aside_m

    def side_of(self, number: int, opposite: bool) -> str:
        """Return the side of the group that an object is on, or "middle"."""
        offset_m = (self._place_m[number] - self._place_m.mean()) * (-1 if opposite else 1)
        side = max(("left", "right", "front", "back"), key=lambda name: (offset_m * np.conj(_DIRECTIONS[name])).real)
        return side if abs(offset_m) > MIDDLE_M else "middle"

    def same_size(self, others: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return which objects have about the size of one of `others`, along every side."""
        return np.asarray(self._same_size[:, others].any(axis=1))

    def distance_m(self) -> Floats:
        """Return the distance between each two objects' sides, and a little of that between their middles."""
        return np.where(np.eye(len(self._place_m), dtype=bool), np.nan, self._gap_m + 0.1 * np.abs(self._offset_m))

    def relation(self, name: str, opposite: bool) -> Floats:
        """Return how true it is, from 0 to 1, that each object (a row) is so placed to each landmark (a column)."""
        truth = self._relation(name, opposite)
        np.fill_diagonal(truth, 0)
        return truth

    def closeness(self) -> Floats:
        return np.exp(-self._gap_m / self.constants.reach_m)

    def between(self, first: NDArray[np.intp], second: NDArray[np.intp]) -> tuple[Floats, Floats]:
        """Return how true it is that each object is between each two landmarks, and how close it is to them."""
        to_first, to_second = self._offset_m[:, first, None], self._offset_m[:, None, second]
        bend_rad = np.abs(np.angle(-to_first * to_second.conj()))
        truth = _falling(bend_rad / CONE_RAD) * (to_first * to_second != 0)
        closeness = np.exp(-(np.abs(to_first) + np.abs(to_second)) / (2 * self.constants.reach_m))
        return truth.reshape(len(truth), -1), closeness.reshape(len(truth), -1)

    def _relation(self, name: str, opposite: bool) -> Floats:
        if name in SIZES:
            size = self.extent(name, opposite, np.ones(0, bool))
            # Sizes within a few percent cannot be told apart.
            return 0.5 + 0.5 * np.tanh((size[:, None] - size) / SIZE_M * 20)
        if name in ("on", "in", "under"):
            return self._stacked(inside=name == "in") if name != "under" else self._stacked(inside=False).T
        if name in _AS_IN_A_PICTURE:
            stacked = self._stacked(inside=False)
            flat = self._relation(_AS_IN_A_PICTURE[name], opposite)
            return flat if not stacked.any() else stacked if name in ("top", "above") else stacked.T
        if name in _DIRECTIONS:
            off_rad = np.abs(np.angle(self._offset_m * np.conj(_DIRECTIONS[name]) * (-1 if opposite else 1)))
            return _falling(off_rad / CONE_RAD)
        # On a bare table, the nearest thing is next to another from further off.
        usual_m = self.constants.beside_m * (2 if name in ("near", "far") else 1)
        near = _falling(self._gap_m / np.maximum(usual_m, 1.5 * self._gap_m.min(axis=0, initial=2 * usual_m)))
        return 1 - near if name == "far" else near

    def _stacked(self, inside: bool) -> Floats:
        over = np.abs(self._offset_m) < self._radius_m.T
        footprint_m2 = self._size_m[:, 0] * self._size_m[:, 1]
        top_m = self._underside_m + self._size_m[:, 2]
        if inside:
            fits = (footprint_m2[:, None] < footprint_m2) & (self._underside_m[:, None] < top_m - STACKED_M / 2)
            return (over & fits & (self._underside_m[:, None] > self._underside_m - STACKED_M)).astype(float)
        return ((over | over.T) & (self._underside_m[:, None] > self._underside_m + STACKED_M)).astype(float)

    @cached_property
    def _same_size(self) -> NDArray[np.bool_]:
        sides = np.log(np.sort(self._size_m, axis=1) + 1e-6)
        return np.asarray(np.abs(sides[:, None] - sides).max(axis=2) < np.log(SAME_SIZE_RATIO))

    @cached_property
    def _underside_m(self) -> Floats:
        return self._height_m - self._size_m[:, 2] / 2

    @cached_property
    def _offset_m(self) -> NDArray[np.complex128]:
        return self._place_m[:, None] - self._place_m

    @cached_property
    def _radius_m(self) -> Floats:
        """How far each box (a row) reaches towards each other, taken as an ellipse."""
        x, y, z, w = self._quaternions.T
        along = self._axes[:2] @ np.array([1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)])
        towards = np.exp(1j * np.angle(self._offset_m * (along[0] - 1j * along[1])[:, None]))
        return 0.5 / np.hypot(towards.real / (self._size_m[:, :1] + 1e-6), towards.imag / (self._size_m[:, 1:2] + 1e-6))

    @cached_property
    def _gap_m(self) -> Floats:
        gap_m = np.maximum(np.abs(self._offset_m) - self._radius_m - self._radius_m.T, 0)
        np.fill_diagonal(gap_m, 1e3)
        return gap_m


def _falling(ratio: Floats) -> Floats:
    """From 1 at no distance, through a half where the ratio is 1."""
    squared = ratio * ratio
    return 1 / (1 + squared * squared)


def _table_axes(quaternion: Sequence[float], camera_axes: list[list[float]]) -> Floats:
    """Return the rows right, away and up. A camera that looks straight down has the top of its picture for away."""
    x, y, z, w = quaternion
    up = np.array([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)])
    away = np.array(camera_axes[2]) - up * (up @ camera_axes[2])
    if away @ away < 0.05:
        away = up * (up @ camera_axes[1]) - np.array(camera_axes[1])
    (a, b, c), (d, e, f) = (away / np.sqrt(away @ away)).tolist(), up.tolist()
    return np.array([(b * f - c * e, c * d - a * f, a * e - b * d), (a, b, c), (d, e, f)])
