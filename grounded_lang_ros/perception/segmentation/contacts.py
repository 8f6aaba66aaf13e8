"""What lies along the outline of each labelled piece: the table, another piece, or the way out of the picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...compiled import Bytes, Floats, Indices, Labels, compiled
from .grid import Grid, contrast_of, outline_cells
from .height_map import BEYOND, BLANK, BLEED, LEVEL, SUNK, HeightMap

TOUCH_M = 0.012  # neighbours this close in range touch, at up to a metre
SHADOW_CELLS = 8  # neighbours are looked for across this many cells without depth
FOOT_M = 0.027
EDGE_M = 0.03  # how far the table may go on past its outline
# An arm this near and this high may pass out of the sensor's range before it leaves the picture.
BLIND_RANGE_M = 0.45
BLIND_HEIGHT_M = 0.12
# The rows of sums over pieces, and over pairs of them.
FOOT, EXIT, EXIT_X, EXIT_Y, EXIT_Z, RIM, RIM_CONTRAST, RIM_BEND = range(8)
TOUCH, TOUCH_BEND, HIDES = range(3)


@dataclass(frozen=True)
class Contacts:
    foot_m: Floats  # the length of outline that meets the table
    exit_m: Floats  # the length where the surface goes on, out of the picture or away from the table
    exit_at_m: Floats  # the middle of that
    rim_contrast: Floats  # the mean contrast with the table beside it
    rim_bend: Floats  # how concave that border is; a depth step counts 1
    touch_m: Floats  # [a, b]: the length of outline where they meet
    touch_bend: Floats  # [a, b]: how concave that is
    hides_m: Floats  # [a, b]: the length of outline where a is in front of b

    @property
    def meet_m(self) -> Floats:
        return self.touch_m + self.hides_m + self.hides_m.T


def find_contacts(labels: Labels, count: int, bends: Floats, grid: Grid, heights: HeightMap) -> Contacts:
    sums, pairs = np.zeros((8, count), np.float32), np.zeros((3, count, count), np.float32)
    range_m, points_m = grid.range_m.ravel(), heights.points_m.reshape(3, -1)
    kinds, inset_m = heights.kinds.ravel(), heights.inset_m.ravel()
    _walk(outline_cells(labels), labels.ravel(), range_m, kinds, inset_m, points_m, bends, grid.lab, sums, pairs)
    return Contacts(
        foot_m=sums[FOOT] / grid.focal,
        exit_m=sums[EXIT] / grid.focal,
        exit_at_m=(sums[EXIT_X : EXIT_Z + 1] / np.maximum(sums[EXIT], 1e-9)).T,
        rim_contrast=sums[RIM_CONTRAST] / np.maximum(sums[RIM], 1),
        rim_bend=(sums[RIM_BEND] + 1) / (sums[RIM] + 1),
        touch_m=pairs[TOUCH] / grid.focal,
        touch_bend=pairs[TOUCH_BEND] / np.maximum(pairs[TOUCH], 1e-9),
        hides_m=pairs[HIDES] / grid.focal,
    )


@compiled
def _walk(
    outline: Indices,
    labels: Labels,
    range_m: Floats,
    kinds: Bytes,
    inset_m: Floats,
    points_m: Floats,
    bends: Floats,
    lab: Bytes,
    sums: Floats,
    pairs: Floats,
) -> None:
    """Add each link from a piece to its surroundings. A link's length is its range, over the focal length."""
    columns, colors = lab.shape[1], lab.reshape(-1, 3)
    for cell in outline:
        label, length = labels[cell], range_m[cell]
        for axis, stride in ((0, 1), (0, -1), (1, columns), (1, -columns)):
            other, skipped = cell + stride, 0
            while kinds[other] == BLANK and skipped < SHADOW_CELLS and 0 <= other + stride < len(labels):
                other, skipped = other + stride, skipped + 1
            kind, neighbor = kinds[other], labels[other]
            too_near = kind == BLANK and length < BLIND_RANGE_M and points_m[2, cell] > BLIND_HEIGHT_M
            if neighbor == label or (kind == BLANK and not too_near):
                continue
            touches = abs(range_m[other] - length) < TOUCH_M * max(length, 1) and skipped <= SHADOW_CELLS // 2
            bend = max(bends[axis, cell], bends[axis, other], 0) if touches and not skipped else 1
            bare, on_table = kind in (LEVEL, BLEED), inset_m[other] > -EDGE_M
            if bare:
                sums[RIM, label] += 1
                sums[RIM_CONTRAST, label] += contrast_of(colors, cell - stride, (other + stride) % len(labels))
                sums[RIM_BEND, label] += bend
            if neighbor and touches:
                pairs[TOUCH, label, neighbor] += length
                pairs[TOUCH_BEND, label, neighbor] += length * bend
            elif neighbor and range_m[other] > length:
                pairs[HIDES, label, neighbor] += length
            elif touches and bare and on_table:
                sums[FOOT, label] += length * (points_m[2, cell] < FOOT_M)
            elif too_near or (touches and (kind == BEYOND or (kind in (LEVEL, SUNK) and not on_table))):
                sums[EXIT, label] += length
                for coordinate in range(3):
                    sums[EXIT_X + coordinate, label] += length * points_m[coordinate, cell]
