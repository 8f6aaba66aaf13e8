"""Kernel descriptors (Bo, Ren and Fox, IROS 2011): any number of measurements become one short vector.

The match kernel of two sets of weighted measurements is the sum, over all pairs, of
w w' k1(a, a') k2(b, b') k3(c, c'), with each k a Gaussian. Taken against a grid of basis points, it
becomes a dot product. It is separable, so each step is one small matrix product for each axis.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..compiled import Floats, compiled

BASIS_POINTS_PER_SIGMA = 1.5

Matrix = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Axis:
    """One factor of a match kernel: evenly spaced basis points, and the eigenvectors of the kernel between them.

    Vectors are compared across machines, so the eigenvectors' signs and order must not be left to LAPACK.
    """

    first: float
    spacing: float
    eigenvalues: Matrix
    eigenvectors: Matrix
    periodic: bool = False
    halves: Axis | None = None  # where the kernel is the Kronecker square of a smaller one

    def roots(self) -> list[Floats]:
        """Return the Kronecker factors of the square root of the kernel matrix."""
        if self.halves:
            return 2 * self.halves.roots()
        return [((self.eigenvectors * np.sqrt(self.eigenvalues)) @ self.eigenvectors.T).astype(np.float32)]

    @classmethod
    def line(cls, low: float, high: float, sigma: float) -> Axis:
        """Numbers. One that lies beyond an end counts as that end."""
        basis = np.linspace(low, high, round(BASIS_POINTS_PER_SIGMA * (high - low) / sigma) + 1)
        spacing = basis[1] - basis[0]
        values, vectors = np.linalg.eigh(_gaussian(np.subtract.outer(basis, basis), sigma, spacing))
        return cls(low, spacing, values, vectors * np.sign(vectors[0]))

    @classmethod
    def directions(cls, sigma_rad: float) -> Axis:
        """Angles, compared as unit vectors. The eigenvectors are the Hartley basis."""
        basis = np.linspace(0, math.tau, round(BASIS_POINTS_PER_SIGMA * math.tau / sigma_rad), endpoint=False)
        waves = np.cos(np.outer(basis, np.arange(len(basis))) - math.pi / 4) * math.sqrt(2)
        values = _gaussian(2 * np.sin(basis / 2), sigma_rad, basis[1]) @ waves
        return cls(0.0, basis[1], values, waves / math.sqrt(len(basis)), periodic=True)

    @classmethod
    def patterns(cls, bits: int, gamma: float) -> Axis:
        """Binary patterns as whole numbers, under exp(-gamma * differing bits). The eigenvectors are Walsh's."""
        digits = (np.arange(2**bits)[:, None] >> np.arange(bits)) & 1
        values = np.where(digits, 1 - math.exp(-gamma), 1 + math.exp(-gamma)).prod(axis=1)
        vectors = (-1.0) ** (digits @ digits.T) / math.sqrt(2**bits)
        halves = cls.patterns(bits // 2, gamma) if bits > 4 and bits % 2 == 0 else None
        return cls(0.0, 1.0, values, vectors, halves=halves)


def _gaussian(distances: Matrix, sigma: float, spacing: float) -> Matrix:
    # Sharing a measurement between two basis points already blurs it, so the rest of the kernel is narrower and taller.
    rest = math.sqrt(sigma**2 - spacing**2 / 3)
    return np.exp(-0.5 * (distances / rest) ** 2) * sigma / rest


class MatchKernel:
    """Describes measurements, given as rows: their weights, then their values on each of up to three axes."""

    def __init__(self, size: int, *axes: Axis) -> None:
        constant = Axis(0.0, 1.0, np.ones(1), np.ones((1, 1)))
        grid = [(a.first, 1 / a.spacing, len(a.eigenvalues), a.periodic) for a in (*axes, constant, constant)[:3]]
        self._grid = np.array(grid, np.float32)
        self._roots = [root for axis in axes for root in axis.roots()]

        # The whole kernel's principal components are products of the axes' own. Rounding keeps ties in order.
        variances = np.prod(np.meshgrid(*(a.eigenvalues for a in axes), indexing="ij"), axis=0)
        leading = np.argsort(-np.log(variances).round(6), axis=None, kind="stable")[:size]
        indices = np.unravel_index(leading, variances.shape)
        used = [np.unique(index) for index in indices]
        self._components = [a.eigenvectors[:, i].astype(np.float32) for a, i in zip(axes, used, strict=True)]
        self._leading = np.ravel_multi_index(tuple(map(np.searchsorted, used, indices)), [len(i) for i in used])

    def embed(self, measurements: Floats) -> Floats:
        """Return a long vector, whose dot product with another is the match kernel."""
        return _along_each_axis(_share_among_basis_points(measurements, self._grid), self._roots)

    def __call__(self, measurements: Floats) -> Floats:
        """Return the descriptor: `size` numbers of unit length, or zeros if nothing was measured."""
        # The root keeps the commonest measurement from drowning the rest, as the paper's power does.
        rooted = np.sqrt(np.abs(self.embed(measurements)))
        return _unit(_along_each_axis(rooted, self._components), self._leading)


def _along_each_axis(grid: Floats, matrices: Sequence[Floats]) -> Floats:
    for matrix in matrices:
        grid = grid.reshape(len(matrix), -1).T.dot(matrix)
    return grid.ravel()


@compiled
def _unit(components: Floats, leading: NDArray[np.intp]) -> Floats:
    vector = components[leading]
    return vector / np.float32(math.sqrt((vector * vector).sum()) or 1.0)


@compiled
def _share_among_basis_points(measurements: Floats, grid: Floats) -> Floats:
    count = measurements.shape[1]
    below = np.zeros((3, count), np.uint32)
    beyond = np.zeros((3, count), np.float32)
    for axis in range(len(measurements) - 1):
        first, per_spacing, points, periodic = grid[axis, 0], grid[axis, 1], grid[axis, 2], grid[axis, 3]
        last = points - np.float32(0.001 if periodic else 1)
        for n in range(count):
            place = (measurements[axis + 1, n] - first) * per_spacing
            place -= periodic * points * np.floor(place / points)
            place = min(place, last) if place > 0 else np.float32(0)
            below[axis, n] = np.int32(place)
            beyond[axis, n] = place - np.floor(place)

    rows, columns, layers = np.uint32(grid[0, 2]), np.uint32(grid[1, 2]), np.uint32(grid[2, 2])
    mass = np.zeros((rows, columns, layers), np.float32)
    for n in range(count):
        i, j, k = below[0, n], below[1, n], below[2, n]
        next_i, next_j, next_k = _next(i, rows), _next(j, columns), _next(k, layers)
        upper = measurements[0, n] * beyond[0, n]
        for row, share in ((i, measurements[0, n] - upper), (next_i, upper)):
            right = share * beyond[1, n]
            for column, part in ((j, share - right), (next_j, right)):
                far = part * beyond[2, n]
                mass[row, column, k] += part - far
                mass[row, column, next_k] += far
    return mass


@compiled
def _next(point: np.uint32, points: np.uint32) -> np.uint32:
    return np.uint32(point + 1 if point + 1 < points else 0)
