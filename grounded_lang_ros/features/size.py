"""How large a thing is, whichever side it rests on."""

from __future__ import annotations

import numpy as np

from ..compiled import Floats, compiled
from ..view import Box
from .surface import Surface

# Lengths are logarithms of metres. This is added first, as a thin thing's thickness is mostly noise.
LEAST_M = 0.01
SIDE_STEP = 0.25
SIDE_STOPS = np.arange(-4.5, -0.5, SIDE_STEP, dtype=np.float32)


def describe_spread(surface: Surface) -> dict[str, Floats]:
    """Return the lengths along the principal axes of the side that is in view, longest first."""
    return {"spread": _spread(surface.points_m)}


def describe_box(box: Box) -> dict[str, Floats]:
    """Return the sides, longest first: as lengths, and in a form in which one badly measured side counts little."""
    extent, sides = _sides(np.array(sorted(box.size_m, reverse=True), np.float32))
    return {"extent": extent, "sides": sides}


@compiled
def _spread(points_m: Floats) -> Floats:
    sums, products = np.zeros(3), np.zeros((3, 3))
    for n in range(len(points_m)):
        for i in range(3):
            sums[i] += points_m[n, i]
            for j in range(3):
                products[i, j] += np.float64(points_m[n, i]) * points_m[n, j]
    variances = np.linalg.eigvalsh(products / len(points_m) - np.outer(sums, sums) / len(points_m) ** 2)
    return np.log(np.sqrt(12 * np.abs(variances[::-1])) + LEAST_M).astype(np.float32)


@compiled
def _sides(size_m: Floats) -> tuple[Floats, Floats]:
    lengths = np.log(size_m + np.float32(LEAST_M))
    return lengths, np.exp(-np.square((lengths.reshape(3, 1) - SIDE_STOPS) / np.float32(SIDE_STEP))).ravel()
