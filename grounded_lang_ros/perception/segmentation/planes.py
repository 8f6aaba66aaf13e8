"""The large planes in a frame, sought on a coarse lattice of points with normals."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...compiled import Bytes, Doubles, Flags, Floats, Indices, compiled
from .grid import Grid

STRIDE = 4  # cells from one sample to the next
MAX_PLANES = 4
MIN_SHARE = 0.02  # of the picture
MIN_AREA_M2 = 0.01
ALIGNED = 0.9  # cosine between normals
# What is known of a sample, for one plane.
BELOW, UNSEEN, ABOVE, ON = range(4)
SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Plane:
    equation: Doubles  # the unit normal, towards the camera, then the camera's distance
    sides: Bytes
    top: Flags  # the samples of its largest piece
    area_m2: float


class Lattice:
    def __init__(self, grid: Grid) -> None:
        picked = np.s_[..., STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE]
        range_m = grid.range_m[picked]
        self.shape = range_m.shape
        self.lab = grid.lab[picked[1:]]
        self._focal = grid.focal / STRIDE
        # Rows: x, y and z, then the unit normal, which is zero where unknown.
        self._samples = np.zeros((6, range_m.size), np.float32)
        self.points_m = self._samples[:3]
        self.points_m[:2], self.points_m[2] = (grid.rays[picked] * range_m).reshape(2, -1), range_m.ravel()
        _add_normals(self._samples, self.shape[1])

    def large_planes(self) -> list[Plane]:
        free = (self._samples[5] != 0).reshape(self.shape)
        least = max(MIN_SHARE * free.size, 10)
        planes = []
        for _ in range(MAX_PLANES):
            equation = self.likeliest_plane(free, least)
            if equation is None:
                break
            sides = self.sides(equation)
            top = largest_piece((sides == ON) & free, sides)
            free &= sides != ON
            area_m2 = self.area_m2(top, equation)
            if np.count_nonzero(top) >= least and area_m2 >= MIN_AREA_M2:
                planes.append(Plane(equation, sides, top, area_m2))
        return planes

    def likeliest_plane(self, among: Flags, least: float) -> Doubles | None:
        """Try the tangent planes of evenly spread samples, then refit the best to the `least` or more on it."""
        equation = _best_tangent(self._samples, np.flatnonzero(among))
        return equation if self.settle(equation, among, (2.0, 2.0, 1.0, 1.0, 0.7)) >= least else None

    def settle(self, equation: Doubles, among: Flags, slacks: tuple[float, ...] = (1.0, 0.7, 0.7)) -> int:
        """Refit `equation` to the samples on it, once for each slack. Return about how many those are."""
        chosen = np.flatnonzero(among)
        stride = len(chosen) // 700 + 1
        voters = np.ascontiguousarray(chosen[::stride])
        counts = [_refit(self._samples, voters, slack, equation) for slack in slacks]
        return counts[-1] * stride

    def sides(self, equation: Doubles, slack: float = 1.0) -> Bytes:
        """`slack` widens the usual tolerance, which is 8 mm at a metre."""
        return _sides(self._samples, equation, slack).reshape(self.shape)

    def area_m2(self, chosen: Flags, equation: Doubles) -> float:
        range_m = self.points_m[2].compress(chosen.ravel())
        return float(range_m**2 @ range_m / (self._focal**2 * equation[3]))


def largest_piece(on: Flags, sides: Bytes) -> Flags:
    """Pieces belong together across what may hide the plane, but not across a gap that the camera sees through."""
    solid = cv2.morphologyEx(on.view(np.uint8), cv2.MORPH_OPEN, SQUARE)
    solid = cv2.dilate(solid, SQUARE)
    bridged = cv2.dilate(solid | (sides == ABOVE), SQUARE) & (sides != BELOW)
    _, pieces = cv2.connectedComponents(bridged, connectivity=4)
    on = on & solid.view(np.bool_)
    return on & (pieces == np.bincount(pieces[on], minlength=2)[1:].argmax() + 1)


@compiled
def _add_normals(samples: Floats, columns: int) -> None:
    x, y, z = samples[0], samples[1], samples[2]
    for at in range(columns, len(x) - columns):
        left, right, above, below = at - 1, at + 1, at - columns, at + columns
        if z[left] * z[right] * z[above] * z[below] * z[at] > 0 and 0 < at % columns < columns - 1:
            ax, ay, az = x[below] - x[above], y[below] - y[above], z[below] - z[above]
            bx, by, bz = x[right] - x[left], y[right] - y[left], z[right] - z[left]
            nx, ny, nz = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            scale = 1 / np.sqrt(nx * nx + ny * ny + nz * nz + 1e-30)
            samples[3, at], samples[4, at], samples[5, at] = nx * scale, ny * scale, nz * scale


@compiled
def _side(samples: Floats, at: int, plane: Doubles, slack: float) -> int:
    height_m = samples[0, at] * plane[0] + samples[1, at] * plane[1] + samples[2, at] * plane[2] + plane[3]
    facing = samples[3, at] * plane[0] + samples[4, at] * plane[1] + samples[5, at] * plane[2]
    if abs(height_m) < slack * 0.003 + min(slack, 2.0) * 0.005 * samples[2, at] * samples[2, at]:
        return ON if facing > ALIGNED else UNSEEN
    return UNSEEN if samples[2, at] == 0 else ABOVE if height_m > 0 else BELOW


@compiled
def _sides(samples: Floats, plane: Doubles, slack: float) -> Bytes:
    sides = np.empty(samples.shape[1], np.uint8)
    for at in range(len(sides)):
        sides[at] = _side(samples, at, plane, slack)
    return sides


@compiled
def _best_tangent(samples: Floats, chosen: Indices) -> Doubles:
    best, plane, most, count = np.zeros(4), np.zeros(4), 0, len(chosen)
    for seed in range(count // 80, count, count // 40 + 1):
        plane[3], votes = 0, 0
        for axis in range(3):
            plane[axis] = samples[3 + axis, chosen[seed]]
            plane[3] -= plane[axis] * samples[axis, chosen[seed]]
        for voter in range(0, count, count // 200 + 1):
            votes += _side(samples, chosen[voter], plane, 2.0) == ON
        if votes > most:
            best, plane, most = plane, best, votes
    return best


@compiled
def _refit(samples: Floats, voters: Indices, slack: float, plane: Doubles) -> int:
    """Fit `plane` to the voters on it, and count them.

    On any plane, inverse range is linear in a ray's x and y, and its noise is the same at all ranges.
    """
    n = su = sv = sw = suu = suv = svv = suw = svw = 0.0
    for at in voters:
        if _side(samples, at, plane, slack) == ON:
            w = 1.0 / samples[2, at]
            u, v = samples[0, at] * w, samples[1, at] * w
            n, su, sv, sw = n + 1, su + u, sv + v, sw + w
            suu, suv, svv, suw, svw = suu + u * u, suv + u * v, svv + v * v, suw + u * w, svw + v * w
    suu, suv, svv = suu - su * su / n, suv - su * sv / n, svv - sv * sv / n
    suw, svw, determinant = suw - su * sw / n, svw - sv * sw / n, suu * svv - suv * suv
    if not determinant > 1e-12:
        return 0
    a, b = (suw * svv - svw * suv) / determinant, (svw * suu - suw * suv) / determinant
    c = (sw - a * su - b * sv) / n
    plane[3] = 1 / np.sqrt(a * a + b * b + c * c)
    plane[0], plane[1], plane[2] = -a * plane[3], -b * plane[3], -c * plane[3]
    return int(n)
