"""The surface that things stand on, and how far it reaches."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ...compiled import Bytes, Doubles, Floats
from ...errors import NoTableError
from .grid import Grid
from .planes import ABOVE, ALIGNED, BELOW, ON, SQUARE, Lattice, Plane, largest_piece

# A level surface this large, this far above another, is furniture on a floor and not a box on a table.
FURNITURE_AREA_M2 = 0.08
FURNITURE_HEIGHT_M = 0.28
COVER_SLACK = 7.0  # a tolerance of 2 to 3 cm
MEDIAN_TO_SIGMA = 1.48
NEAR_M = 0.6  # depth noise grows with the square of the range, but falls no further inside this


@dataclass(frozen=True)
class Table:
    """The table's frame has its origin under the camera, z up and y away from the camera."""

    axes: Doubles  # rows are the table's x, y and z in the camera's frame
    quaternion: tuple[float, ...]  # the same turn, as x, y, z, w
    camera_height_m: float
    outline_m: Floats  # convex, N x 2
    lab: Doubles  # its usual colour
    warp: Doubles  # the height that the sensor gives the bare table, as a quadratic in a ray's x and y
    noise_per_m2: float  # the spread of that height, over the square of the range

    def to_camera(self, points_m: Doubles) -> Doubles:
        return (points_m - (0, 0, self.camera_height_m)) @ self.axes


def find_table(grid: Grid) -> Table:
    lattice = Lattice(grid)
    planes = lattice.large_planes()
    if not planes:
        raise no_table()
    tops = [plane for plane in planes if not any(_is_floor_under(plane, other) for other in planes)]
    plane = tops[0] if len(tops) == 1 else max(tops, key=lambda plane: _promise(plane, planes, lattice))
    return _measure(_uncovered(plane, lattice), lattice)


def no_table(unit_doubt: str = "") -> NoTableError:
    advice = "no table or floor is in view: point the camera at one, between min_range_m and max_range_m"
    return NoTableError(f"{advice}. Or the unit is wrong, as {unit_doubt}" if unit_doubt else advice)


def _is_floor_under(plane: Plane, other: Plane) -> bool:
    return bool(
        plane.equation[:3] @ other.equation[:3] > ALIGNED
        and plane.equation[3] - other.equation[3] > FURNITURE_HEIGHT_M
        and other.area_m2 > FURNITURE_AREA_M2
        and other.top[tuple(slice(side // 4, -side // 4) for side in other.top.shape)].mean() > 0.1
    )


def _promise(plane: Plane, planes: list[Plane], lattice: Lattice) -> float:
    """A table is large, has things standing in the midst of it, and faces up in most cameras' pictures."""
    midst = np.zeros(lattice.shape, np.uint8)
    cv2.fillConvexPoly(midst, cv2.convexHull(cv2.findNonZero(plane.top.view(np.uint8))), (1,))
    height_m = (plane.equation[:3] @ lattice.points_m + plane.equation[3]).reshape(lattice.shape)
    standing = (plane.sides == ABOVE) & (height_m > 0.025) & (height_m < 0.1) & (cv2.erode(midst, SQUARE) > 0)
    for other in planes:
        if other.area_m2 > FURNITURE_AREA_M2:
            standing &= ~other.top
    upright = np.interp(-plane.equation[1], (-0.2, 0.0, 0.5), (0.15, 0.2, 1.0))
    return (
        math.sqrt(np.count_nonzero(plane.top)) * (np.count_nonzero(standing) / standing.size + 0.002) * float(upright)
    )


def _uncovered(plane: Plane, lattice: Lattice) -> Plane:
    """Return a plane just under this one, if this one rests on a mat or a notebook and the table shows around it."""
    near = lattice.sides(plane.equation, COVER_SLACK) == ON
    under = near & (plane.sides == BELOW)
    equation = lattice.likeliest_plane(under, 0.04 * np.count_nonzero(plane.top))
    if equation is None or equation[:3] @ plane.equation[:3] < 0.99:
        return plane
    lattice.settle(equation, near)
    sides = lattice.sides(equation)

    def merit_m2(sides: Bytes) -> float:
        # A little may lie flat on a table, but nothing lies just under it.
        on_m2, under_m2, over_m2 = (lattice.area_m2(near & (sides == side), equation) for side in (ON, BELOW, ABOVE))
        return on_m2 - 2 * under_m2 - over_m2

    loose = lattice.sides(equation, COVER_SLACK)
    top = (sides == ON) & largest_piece(loose == ON, loose)
    if merit_m2(sides) > merit_m2(plane.sides) and np.count_nonzero(top) > 0.2 * np.count_nonzero(plane.top):
        return Plane(equation, sides, top, lattice.area_m2(top, equation))
    return plane


def _measure(plane: Plane, lattice: Lattice) -> Table:
    axes, quaternion = _frame(plane.equation[:3])
    near = lattice.sides(plane.equation, COVER_SLACK - 2)
    extent_m = lattice.points_m.compress((plane.top | largest_piece(near == ON, near)).ravel(), axis=1)
    outline_m = cv2.convexHull(extent_m.T @ axes[:2].T.astype(np.float32))
    outline_m = np.asarray(cv2.approxPolyDP(outline_m, 0.005, closed=True)[:, 0], np.float32)
    bare = np.flatnonzero(plane.top)
    bare = bare[:: len(bare) // 600 + 1]
    colors = lattice.lab[np.unravel_index(bare[::3], lattice.shape)]
    usual_lab = np.sort(colors, axis=0)[len(colors) // 2].astype(np.float64)
    warp, noise_per_m2 = _sensor_faults(lattice.points_m[:, bare].astype(np.float64), plane.equation)
    return Table(axes, quaternion, float(plane.equation[3]), outline_m, usual_lab, warp, noise_per_m2)


def _frame(up: Doubles) -> tuple[Doubles, tuple[float, ...]]:
    across = np.eye(3)[0 if abs(up[0]) < 0.9 else 1]
    across = across - up * (across @ up)
    (x, y, z), (i, j, k) = up.tolist(), (across / math.hypot(*across)).tolist()
    axes = np.array([(i, j, k), (y * k - z * j, z * i - x * k, x * j - y * i), (x, y, z)])
    turn = cv2.Rodrigues(axes.T)[0].ravel()
    angle = math.hypot(*turn)
    return axes, (*(turn * math.sin(angle / 2) / max(angle, 1e-12)).tolist(), math.cos(angle / 2))


def _sensor_faults(points_m: Doubles, equation: Doubles) -> tuple[Doubles, float]:
    """Return the warp and the noise of bare table. Cameras bend a plane by as much as a pen is high."""
    (x, y), z = points_m[:2] / points_m[2], points_m[2]
    height_m = equation[:3] @ points_m + equation[3]
    terms = np.array([np.ones_like(x), x, y, x * x, x * y, y * y])
    warp = np.linalg.solve(terms @ terms.T + 5e-4 * len(x) * np.eye(6), terms @ height_m)
    errors = np.sort(np.abs(height_m - warp @ terms) / np.maximum(z, NEAR_M) ** 2)
    return warp, MEDIAN_TO_SIGMA * float(errors[len(errors) // 2])
