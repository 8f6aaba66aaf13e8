"""The depth kernel descriptors of Bo, Ren and Fox (IROS 2011), each over a whole object, and one of curvature.

Each `measure_*` returns rows for its match kernel: weights, then the values on each axis.
"""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from ..compiled import Floats, compiled
from .match_kernel import Axis, MatchKernel
from .pairs import PAIRS
from .surface import Surface

# Lengths are logarithms of metres, so that a plum differs from an apple as a bowl does from a basin.
SIZE = MatchKernel(32, Axis.line(-5.3, 0, 0.15))
SPIN = MatchKernel(80, Axis.line(0, 2, 0.33), Axis.line(-1.5, 1.5, 0.25), Axis.line(0, 2.6, 0.3))
GRADIENT = MatchKernel(48, Axis.directions(0.5), Axis.line(0, 2, 0.9), Axis.line(-2, 2, 0.9))
LBP = MatchKernel(64, Axis.patterns(8, 0.7), Axis.line(0, 1.8, 1.3), Axis.line(-1.8, 1.8, 1.3))
CURVATURE = MatchKernel(48, Axis.line(0, 3, 0.6), Axis.line(-1, 1, 0.15), Axis.line(0, 1.5, 0.15))

KERNEL_PCA_SIZE = 8
KERNEL_PCA_GAMMA = 2.0
KERNEL_PCA_SIDE = 5
# A step in depth counts as no more than this many cells' width, or one occlusion would outweigh the whole surface.
LBP_STEP_CELLS = 3.0

_NEAR_CELLS, _NEAR_RAD = 1 + 7 * PAIRS[0], math.tau * PAIRS[1]
NEAR_OFFSETS = np.rint(_NEAR_CELLS * np.array([np.cos(_NEAR_RAD), np.sin(_NEAR_RAD)])).astype(np.int32)


def describe_depth(surface: Surface) -> dict[str, Floats]:
    size, spin = measure_pairs(surface)
    return {
        "size": SIZE(size),
        "spin": SPIN(spin),
        "kernel_pca": kernel_spectrum(surface),
        "gradient": GRADIENT(measure_gradients(surface)),
        "lbp": LBP(measure_patterns(surface)),
        "curvature": CURVATURE(measure_curvature(surface)),
    }


def measure_pairs(surface: Surface) -> tuple[Floats, Floats]:
    """Measure one point from another, for two descriptors.

    Size: the distance. Spin: the offset across and along the first point's normal, in units of the object's own
    spread, and the angle between the normals.
    """
    first, second = (PAIRS * np.float32(len(surface.points_m))).astype(np.int32)
    weight, distance_m, sine, cosine = _relate(surface.points_m, surface.normals, first, second)
    distance = distance_m * np.float32(math.sqrt(len(distance_m) / distance_m.dot(distance_m)))
    spin = np.array([weight, distance * np.sqrt(1 - sine * sine), distance * sine, np.arccos(cosine)])
    return np.array([weight, np.log(distance_m)]), spin


def measure_curvature(surface: Surface) -> Floats:
    """Measure points a few cells apart: their distance, one's elevation over the other, and the normals' angle."""
    near = _relate(surface.points_m, surface.normals, *_near_pairs(surface.cells, surface.numbers, NEAR_OFFSETS))
    near[1], near[2], near[3] = np.log(near[1] / surface.cell_m), np.arcsin(near[2]), np.arccos(near[3])
    return near


def measure_gradients(surface: Surface) -> Floats:
    """Measure the direction of the depth's slope, weighted by the sine of the slope, and its place.

    Here and for the patterns, the left half is mirrored onto the right.
    """
    right, down = surface.places
    x, y = surface.normals[:, 0] * np.sign(right), surface.normals[:, 1].copy()
    return np.array([np.sqrt(x * x + y * y), np.arctan2(y, x), np.abs(right), down])


def measure_patterns(surface: Surface) -> Floats:
    """Measure which of a cell's eight neighbours lie behind it, weighted by their standard deviation, and its place."""
    return _measure_patterns(surface.depth_m, surface.cells, surface.places, LBP_STEP_CELLS * surface.cell_m)


def kernel_spectrum(surface: Surface) -> Floats:
    """Return the roots of the leading eigenvalues of the points' Gaussian kernel matrix, at their own scale."""
    matrix = _patch_kernel_matrix(surface.points_m, surface.places)
    return np.sqrt(np.abs(np.linalg.eigvalsh(matrix)[: -KERNEL_PCA_SIZE - 1 : -1]), dtype=np.float32)


@compiled
def _relate(points: Floats, normals: Floats, first: NDArray[np.int32], second: NDArray[np.int32]) -> Floats:
    """Return rows: weight, distance, sine of the elevation over the first's tangent plane, cosine between normals."""
    rows = np.empty((4, len(first)), np.float32)
    one = np.float32(1)
    for n in range(len(first)):
        i, j = np.uint32(first[n]), np.uint32(second[n])
        square = along = cosine = np.float32(0)
        for axis in range(3):
            offset = points[j, axis] - points[i, axis]
            square += offset * offset
            along += offset * normals[i, axis]
            cosine += normals[i, axis] * normals[j, axis]
        distance = np.sqrt(square) + np.float32(1e-9)
        rows[0, n], rows[1, n] = i != j, distance
        rows[2, n], rows[3, n] = min(max(along / distance, -one), one), min(max(cosine, -one), one)
    return rows


@compiled
def _near_pairs(
    cells: NDArray[np.int32], numbers: NDArray[np.int32], offsets: NDArray[np.int32]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    first, second = np.empty(offsets.shape[1], np.int32), np.empty(offsets.shape[1], np.int32)
    count = 0
    for n in range(offsets.shape[1]):
        i = int(n * (len(cells) / offsets.shape[1]))
        x, y = cells[i, 0] + offsets[0, n], cells[i, 1] + offsets[1, n]
        if 0 <= y < numbers.shape[0] and 0 <= x < numbers.shape[1] and numbers[y, x] >= 0:
            first[count], second[count] = i, numbers[y, x]
            count += 1
    return first[:count], second[:count]


@compiled
def _measure_patterns(depth_m: Floats, cells: NDArray[np.int32], places: Floats, limit_m: float) -> Floats:
    rows = np.empty((4, len(cells)), np.float32)
    for n in range(len(cells)):
        x, y = cells[n, 0], cells[n, 1]
        outwards = -1 if places[0, n] < 0 else 1
        pattern, total, squares = 0, 0.0, 0.0
        for down in range(-1, 2):
            for across in range(-1, 2):
                if down or across:
                    other_m = depth_m[np.uint32(y + down), np.uint32(x + across * outwards)]
                    step = min(max(other_m - depth_m[y, x], -limit_m), limit_m) if other_m else limit_m
                    pattern, total, squares = 2 * pattern + (step > 0), total + step, squares + step * step
        rows[0, n], rows[1, n] = math.sqrt(max(squares / 8 - (total / 8) ** 2, 0.0)), pattern
        rows[2, n], rows[3, n] = abs(places[0, n]), places[1, n]
    return rows


@compiled
def _patch_kernel_matrix(points: Floats, places: Floats) -> NDArray[np.float64]:
    """Return the kernel matrix of the centres of a grid of patches, weighted so as to stand for all the points."""
    count = KERNEL_PCA_SIDE**2
    centres, shares = np.zeros((count, 3)), np.zeros(count)
    for n in range(len(points)):
        patch = 0
        for axis in range(2):
            place = int((places[axis, n] / 3.6 + 0.5) * KERNEL_PCA_SIDE)
            patch = patch * KERNEL_PCA_SIDE + min(max(place, 0), KERNEL_PCA_SIDE - 1)
        shares[patch] += 1
        for axis in range(3):
            centres[patch, axis] += points[n, axis]
    for patch in range(count):
        for axis in range(3):
            centres[patch, axis] /= max(shares[patch], 1)
        shares[patch] /= len(points)
    matrix, mean_square = np.zeros((count, count)), 1e-18
    for i in range(count):
        for j in range(i):
            for axis in range(3):
                matrix[i, j] += (centres[i, axis] - centres[j, axis]) ** 2
            mean_square += 2 * shares[i] * shares[j] * matrix[i, j]
    # `eigvalsh` reads only the lower triangle.
    for i in range(count):
        for j in range(i + 1):
            matrix[i, j] = math.sqrt(shares[i] * shares[j]) * math.exp(-KERNEL_PCA_GAMMA * matrix[i, j] / mean_square)
    return matrix
