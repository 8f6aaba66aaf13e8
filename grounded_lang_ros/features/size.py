"""How large a thing is, whichever side it rests on."""

from __future__ import annotations

import numpy as np

from ..compiled import Floats
from ..view import Box
from .surface import Surface

# Lengths are logarithms of metres. This is added first, as a thin thing's thickness is mostly noise.
LEAST_M = 0.01
SIDE_STEP = 0.25
SIDE_STOPS = np.arange(-4.5, -0.5, SIDE_STEP, dtype=np.float32)


def describe_spread(surface: Surface) -> dict[str, Floats]:
    """Return the lengths along the principal axes of the side that is in view, longest first."""
    points_m = surface.points_m - surface.points_m.mean(axis=0)
    variances = np.abs(np.linalg.eigvalsh(points_m.T @ points_m)[::-1]) / len(points_m)
    return {"spread": np.log(np.sqrt(12 * variances) + LEAST_M, dtype=np.float32)}


def describe_box(box: Box) -> dict[str, Floats]:
    """Return the sides, longest first: as lengths, and in a form in which one badly measured side counts little."""
    lengths = np.log(np.sort(box.size_m)[::-1] + LEAST_M, dtype=np.float32)
    return {"extent": lengths, "sides": np.exp(-(((lengths[:, None] - SIDE_STOPS) / SIDE_STEP) ** 2)).ravel()}
