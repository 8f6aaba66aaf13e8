"""How the paint changes over a surface, whatever its colours: plain, printed, striped or spotted."""

from __future__ import annotations

import math

import numpy as np

from ..compiled import Floats, compiled
from .match_kernel import Axis, MatchKernel
from .thumbnail import MARGIN_CELLS, Thumbnail

PATTERN = MatchKernel(48, Axis.line(-4.5, -0.5, 0.5), Axis.line(-4.5, -0.5, 0.6), Axis.line(0, 1, 0.2))

# Below the first of these a change of colour is noise. Below the second it is shading, whose direction is no stripe.
FAINT, SHADING = 0.008, 0.04
STRIPE_CELLS = 2.5


def describe_pattern(thumbnail: Thumbnail, paint: Floats, inwardness: Floats) -> dict[str, Floats]:
    """`paint` is an image of three channels, in which equal steps look about equally large."""
    tensor, wide = _measure_changes(paint, inwardness, 0.05 * float(inwardness.max()))
    return {"pattern": PATTERN(_measure_cells(tensor, thumbnail.blurred(tensor, STRIPE_CELLS), wide))}


@compiled
def _measure_changes(paint: Floats, inwardness: Floats, least: float) -> tuple[Floats, Floats]:
    """Return images of the weighted structure tensor with its weight, and of the contrast a few cells apart."""
    height, width = inwardness.shape
    tensor, wide = np.zeros((height, width, 4), np.float32), np.zeros((height, width), np.float32)
    for y in range(MARGIN_CELLS, height - MARGIN_CELLS):
        for x in range(MARGIN_CELLS, width - MARGIN_CELLS):
            weight = min(inwardness[y, x], inwardness[y + 1, x], inwardness[y, x + 1], inwardness[y + 1, x + 1])
            if weight < least:
                continue
            far = 0.0
            for channel in range(3):
                here, corner = paint[y, x, channel], paint[y + 1, x + 1, channel]
                turn = paint[y, x + 1, channel] - paint[y + 1, x, channel]
                across, down = (corner - here + turn) / 2, (corner - here - turn) / 2
                tensor[y, x, 0] += weight * (across * across - down * down)
                tensor[y, x, 1] += weight * 2 * across * down
                tensor[y, x, 2] += weight * (across * across + down * down)
                for step in (-MARGIN_CELLS, MARGIN_CELLS):
                    far += inwardness[y + step, x] * (paint[y + step, x, channel] - here) ** 2
                    far += inwardness[y, x + step] * (paint[y, x + step, channel] - here) ** 2
            tensor[y, x, 3], wide[y, x] = weight, math.sqrt(far / 4)
    return tensor, wide


@compiled
def _measure_cells(tensor: Floats, smooth: Floats, wide: Floats) -> Floats:
    """Return each cell's weight, its contrast near by and farther off, and how far the edges round it run one way."""
    rows, count = np.empty((4, wide.size), np.float32), 0
    for y in range(wide.shape[0]):
        for x in range(wide.shape[1]):
            weight = tensor[y, x, 3]
            if weight > 0:
                energy = smooth[y, x, 2] + SHADING**2 * smooth[y, x, 3]
                rows[0, count], rows[1, count] = weight, math.log(math.sqrt(tensor[y, x, 2] / weight) + FAINT)
                rows[2, count] = math.log(wide[y, x] + FAINT)
                rows[3, count] = math.sqrt(smooth[y, x, 0] ** 2 + smooth[y, x, 1] ** 2) / energy
                count += 1
    return rows[:, :count].copy()
