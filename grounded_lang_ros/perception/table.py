"""The surface that things stand on, and how far it reaches."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..errors import NoTableError
from .compiled import Bytes, Doubles, Flags, Floats, compiled
from .grid import Grid

STRIDE = 4  # planes are sought on every fourth cell
MAX_PLANES = 4
MIN_SHARE = 0.02  # of the picture
MIN_AREA_M2 = 0.01
# A level surface this large, this far above another, is furniture on a floor and not a box on a table.
FURNITURE_AREA_M2 = 0.08
FURNITURE_HEIGHT_M = 0.2
COVER_SLACK = 5.0  # times the usual tolerance: about 2.5 cm
NEAR_M = 0.6  # depth noise grows with the square of the range, but falls no further inside this
ALIGNED = 0.9  # cosine between normals
# What is known of a sample, for one plane.
BELOW, UNSEEN, ABOVE, ON = 0, 1, 2, 3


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


@dataclass(frozen=True)
class _Plane:
    equation: Doubles  # the unit normal, towards the camera, then the camera's distance
    sides: Bytes
    top: Flags  # the samples of its largest piece
    area_m2: float


def find_table(grid: Grid) -> Table:
    samples = _oriented_points(grid.range_m, grid.rays)
    planes = _large_planes(samples, grid.focal / STRIDE)
    if not planes:
        raise NoTableError("no table or floor is in view: point the camera at one, between min_range_m and max_range_m")
    tops = [plane for plane in planes if not any(_is_floor_under(plane, other) for other in planes)]
    plane = tops[0] if len(tops) == 1 else max(tops, key=lambda plane: _promise(plane, planes, samples))
    return _measure(_uncovered(plane, samples, grid.focal / STRIDE), samples, grid.lab)


def _large_planes(samples: Floats, focal: float) -> list[_Plane]:
    free = samples[..., 5] != 0
    least = max(MIN_SHARE * free.size, 10)
    planes = []
    for _ in range(MAX_PLANES):
        equation, count = _likeliest_plane(samples.reshape(-1, 6), free.ravel())
        if count < least:
            break
        plane = _plane(equation, samples, free, focal)
        free &= plane.sides != ON
        if plane.top.sum() >= least and plane.area_m2 >= MIN_AREA_M2:
            planes.append(plane)
    return planes


def _plane(equation: Doubles, samples: Floats, free: Flags, focal: float) -> _Plane:
    sides = _sides(samples, equation, 1.0)
    top = _largest_piece((sides == ON) & free, sides)
    return _Plane(equation, sides, top, _area_m2(samples, top, equation, focal))


def _area_m2(samples: Floats, chosen: Flags, equation: Doubles, focal: float) -> float:
    range_m = samples[..., 2][chosen]
    return float(range_m**2 @ range_m / (focal**2 * equation[3]))


def _largest_piece(on: Flags, sides: Bytes) -> Flags:
    """Pieces belong together across what may hide the plane, but not across a gap that the camera sees through."""
    solid = cv2.morphologyEx(on.view(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    solid = cv2.dilate(solid, np.ones((3, 3), np.uint8))
    bridged = cv2.dilate(solid | (sides == ABOVE), np.ones((3, 3), np.uint8)) & (sides != BELOW)
    _, pieces = cv2.connectedComponents(bridged, connectivity=4)
    on = on & solid.view(np.bool_)
    return on & (pieces == np.bincount(pieces[on], minlength=2)[1:].argmax() + 1)


def _uncovered(plane: _Plane, samples: Floats, focal: float) -> _Plane:
    """Return the plane just under this one, if this is a mat or a notebook on a table that shows around it."""
    under = (plane.sides == BELOW) & (_sides(samples, plane.equation, COVER_SLACK) == ON)
    if under.sum() < 0.1 * plane.top.sum():
        return plane
    equation, count = _likeliest_plane(samples.reshape(-1, 6), under.ravel())
    if not count or equation[:3] @ plane.equation[:3] < 0.995:
        return plane
    sides, near = _sides(samples, equation, 1.0), _sides(samples, equation, COVER_SLACK)
    top = (sides == ON) & _largest_piece(near == ON, near)
    shown_m2 = _area_m2(samples, top & under, equation, focal)
    return _Plane(equation, sides, top, shown_m2) if shown_m2 > 0.4 * plane.area_m2 else plane


def _is_floor_under(plane: _Plane, other: _Plane) -> bool:
    return bool(
        plane.equation[:3] @ other.equation[:3] > ALIGNED
        and plane.equation[3] - other.equation[3] > FURNITURE_HEIGHT_M
        and other.area_m2 > FURNITURE_AREA_M2
        and other.top[tuple(slice(side // 4, -side // 4) for side in other.top.shape)].mean() > 0.1
    )


def _promise(plane: _Plane, planes: list[_Plane], samples: Floats) -> float:
    """A table is large, has things standing in the midst of it, and faces up in most cameras' pictures."""
    midst = np.zeros(plane.top.shape, np.uint8)
    cv2.fillConvexPoly(midst, cv2.convexHull(cv2.findNonZero(plane.top.view(np.uint8))), (1,))
    height_m = samples[..., :3] @ plane.equation[:3].astype(np.float32) + plane.equation[3]
    standing = (
        (plane.sides == ABOVE)
        & (height_m > 0.025)
        & (height_m < 0.1)
        & (cv2.erode(midst, np.ones((3, 3), np.uint8)) > 0)
    )
    for other in planes:
        if other.area_m2 > FURNITURE_AREA_M2:
            standing &= ~other.top
    upright = np.interp(-plane.equation[1], (-0.2, 0.0, 0.5), (0.15, 0.2, 1.0))
    return float(np.sqrt(plane.top.sum()) * (standing.mean() + 0.002) * upright)


def _measure(plane: _Plane, samples: Floats, lab: Bytes) -> Table:
    up, camera_height_m = plane.equation[:3], float(plane.equation[3])
    across = np.eye(3)[0 if abs(up[0]) < 0.9 else 1]
    across = across - up * (across @ up)
    across /= np.linalg.norm(across)
    axes = np.array([across, up[[1, 2, 0]] * across[[2, 0, 1]] - up[[2, 0, 1]] * across[[1, 2, 0]], up])
    points = samples[plane.top][:, :3].astype(np.float64)
    sides = _sides(samples, plane.equation, 3.0)
    extent = samples[plane.top | _largest_piece(sides == ON, sides)][:, :3] @ axes[:2].T
    outline = cv2.convexHull(extent.astype(np.float32))[:, 0]
    outline = cv2.approxPolyDP(outline, 0.005, closed=True)[:, 0]

    # Stereo and structured-light cameras bend a plane by several millimetres, as much as a pen is high.
    x, y, z = points[::3].T
    x, y, height_m = x / z, y / z, points[::3] @ up + camera_height_m
    terms = np.array([np.ones_like(x), x, y, x * x, x * y, y * y])
    warp = np.linalg.solve(terms @ terms.T + 5e-4 * len(x) * np.eye(6), terms @ height_m)
    spread = np.sort(np.abs(height_m - warp @ terms) / np.maximum(z, NEAR_M) ** 2)
    turn = cv2.Rodrigues(axes.T)[0].ravel()
    angle = float(np.linalg.norm(turn))
    quaternion = (*(turn * np.sinc(angle / math.tau) / 2).tolist(), math.cos(angle / 2))
    rows, columns = (STRIDE * index[::9] for index in np.nonzero(plane.top))
    usual_lab = np.sort(lab[rows, columns], axis=0)[len(rows) // 2].astype(np.float64)
    noise_per_m2 = 1.48 * float(spread[len(spread) // 2])
    return Table(axes, quaternion, camera_height_m, np.asarray(outline, np.float32), usual_lab, warp, noise_per_m2)


@compiled
def _oriented_points(range_m: Floats, rays: Floats) -> Floats:
    """Return each sample's point and unit normal; zeros where either is unknown."""
    rows, columns = range_m.shape[0] // STRIDE, range_m.shape[1] // STRIDE
    samples = np.zeros((rows, columns, 6), np.float32)
    for row in range(rows):
        for column in range(columns):
            at = row * STRIDE + STRIDE // 2, column * STRIDE + STRIDE // 2
            samples[row, column, 0] = rays[0, at[0], at[1]] * range_m[at]
            samples[row, column, 1] = rays[1, at[0], at[1]] * range_m[at]
            samples[row, column, 2] = range_m[at]
    for row in range(rows):
        for column in range(columns):
            left, right = samples[row, max(column - 1, 0)], samples[row, min(column + 1, columns - 1)]
            above, below = samples[max(row - 1, 0), column], samples[min(row + 1, rows - 1), column]
            if left[2] * right[2] * above[2] * below[2] * samples[row, column, 2] > 0:
                ax, ay, az = below[0] - above[0], below[1] - above[1], below[2] - above[2]
                bx, by, bz = right[0] - left[0], right[1] - left[1], right[2] - left[2]
                x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
                scale = 1 / np.sqrt(x * x + y * y + z * z + 1e-30)
                samples[row, column, 3], samples[row, column, 4], samples[row, column, 5] = (
                    x * scale,
                    y * scale,
                    z * scale,
                )
    return samples


@compiled
def _side(sample: Floats, x: float, y: float, z: float, distance_m: float, slack: float) -> int:
    height_m = sample[0] * x + sample[1] * y + sample[2] * z + distance_m
    tolerance_m = slack * (0.003 + 0.005 * sample[2] * sample[2])
    if abs(height_m) < tolerance_m:
        return ON if sample[3] * x + sample[4] * y + sample[5] * z > ALIGNED else UNSEEN
    if sample[2] == 0:
        return UNSEEN
    return ABOVE if height_m > 0 else BELOW


@compiled
def _sides(samples: Floats, plane: Doubles, slack: float) -> Bytes:
    sides = np.empty(samples.shape[:2], np.uint8)
    for row in range(sides.shape[0]):
        for column in range(sides.shape[1]):
            sides[row, column] = _side(samples[row, column], plane[0], plane[1], plane[2], plane[3], slack)
    return sides


@compiled
def _likeliest_plane(samples: Floats, free: Flags) -> tuple[Doubles, int]:
    """Try the tangent planes of evenly spread samples, then refit the best one to the samples on it."""
    chosen, count = np.empty(len(samples), np.int64), 0
    for number in range(len(samples)):
        chosen[count] = number
        count += free[number]
    plane, most = np.zeros(4), 0
    for seed in range(count // 80, count, count // 40 + 1):
        px, py, pz, x, y, z = samples[chosen[seed]]
        distance_m, votes = -(px * x + py * y + pz * z), 0
        for voter in range(0, count, count // 200 + 1):
            votes += _side(samples[chosen[voter]], x, y, z, distance_m, 2.0) == ON
        if votes > most:
            plane[0], plane[1], plane[2], plane[3], most = x, y, z, distance_m, votes
    stride = count // 700 + 1
    for slack in (2.0, 2.0, 1.0, 1.0, 0.7):
        # Inverse range is linear in a ray's x and y on any plane, and its noise is the same at all ranges.
        n = su = sv = sw = suu = suv = svv = suw = svw = 0.0
        for voter in range(0, count, stride):
            sample = samples[chosen[voter]]
            if _side(sample, plane[0], plane[1], plane[2], plane[3], slack) == ON:
                w = 1.0 / sample[2]
                u, v = sample[0] * w, sample[1] * w
                n, su, sv, sw = n + 1, su + u, sv + v, sw + w
                suu, suv, svv, suw, svw = suu + u * u, suv + u * v, svv + v * v, suw + u * w, svw + v * w
        suu, suv, svv = suu - su * su / n, suv - su * sv / n, svv - sv * sv / n
        suw, svw, determinant = suw - su * sw / n, svw - sv * sw / n, suu * svv - suv * suv
        if not determinant > 1e-12:
            return plane, 0
        a, b = (suw * svv - svw * suv) / determinant, (svw * suu - suw * suv) / determinant
        c = (sw - a * su - b * sv) / n
        plane[3] = 1 / np.sqrt(a * a + b * b + c * c)
        plane[0], plane[1], plane[2], most = -a * plane[3], -b * plane[3], -c * plane[3], int(n) * stride
    return plane, most
