"""Depth bleed: cells that show the table but have an object's depth. In a mask, they would teach the table's colour."""

from __future__ import annotations

import cv2
import numpy as np

from ...compiled import Bytes, Doubles, Indices, Labels, compiled
from ..contract import OTHER_LAB
from .grid import SAME_LAB, Grid, contrast_of, outline_cells
from .height_map import BLANK, BLEED, LEVEL, RAISED, HeightMap
from .table import Table

# A noisy sensor matches wide windows, so its depth spills further past an object's edge.
NOISE_PER_M2 = (0.0014, 0.0021)  # typical of structured light, and of stereo
BLEED_CELLS = (2, 8)
SPECK_CELLS = 120
SHADOW, HALF_SHADOW = 0.45, 0.75  # shares of the table's lightness
GLARE_LEVELS = 50


def mark_depth_bleed(grid: Grid, table: Table, heights: HeightMap) -> None:
    """Mark the raised cells that carry on the table's colour up to an object's true edge."""
    kinds = heights.kinds
    widest = round(float(np.interp(table.noise_per_m2, NOISE_PER_M2, BLEED_CELLS)))
    bleed = np.zeros(kinds.shape, np.uint8)
    raised, square = (kinds == RAISED).view(np.uint8), np.ones((3, 3), np.uint8)
    _mark_bleed(
        outline_cells(raised), kinds.ravel(), grid.lab.reshape(-1, 3), table.lab, widest, kinds.shape[1], bleed.ravel()
    )
    # Streaks between the marked lines go too, but what is thin in its own right stays.
    solid = cv2.morphologyEx(raised & ~bleed, cv2.MORPH_OPEN, square)
    bleed |= cv2.dilate(bleed, square) > solid
    kinds += (bleed & raised) * np.uint8(BLEED - RAISED)


def clear_glare(labels: Labels, grid: Grid, table: Table, heights: HeightMap) -> None:
    """Clear from `labels` the bare table that glare has lifted up to an object, as it does in a stereo camera."""
    if table.noise_per_m2 > sum(NOISE_PER_M2) / 2:
        flat, lab = labels.ravel(), grid.lab.reshape(-1, 3)
        sources = _flood(outline_cells(labels), flat, heights.kinds.ravel(), lab, table.lab, labels.shape[1])
        _clear_flooded(np.flatnonzero(flat > 0), flat, int(flat.max()) + 1, sources, lab, table.lab)


@compiled
def _is_bare(lab: Bytes, cell: int, table_lab: Doubles, shade: float) -> bool:
    """Whether a cell has the table's colour, from `shade` times as light up to glare. A bowl's floor has not."""
    tint = abs(lab[cell, 1] - table_lab[1]) + abs(lab[cell, 2] - table_lab[2])
    return tint < 1.3 * SAME_LAB and shade * table_lab[0] <= lab[cell, 0] < table_lab[0] + GLARE_LEVELS


@compiled
def _mark_bleed(
    outline: Indices, kinds: Bytes, lab: Bytes, table_lab: Doubles, widest: int, columns: int, bleed: Bytes
) -> None:
    """Walk in from the table along rows and columns. A walk that meets no edge is on a thing of the table's colour."""
    for cell in outline:
        for stride in (1, -1, columns, -columns):
            start = cell - stride
            if kinds[start] == RAISED:
                continue
            for _ in range(4 * widest):
                if kinds[start] == BLANK and 0 <= start - stride < len(kinds):
                    start -= stride
            if kinds[start] != LEVEL or not _is_bare(lab, start, table_lab, SHADOW):
                continue
            # No raised cell lies on the grid's rim, so the walk ends inside it.
            end, steps = cell, 0
            while kinds[end] == RAISED and steps <= widest and contrast_of(lab, start, end) < SAME_LAB:
                end, steps = end + stride, steps + 1
            at_edge = kinds[end] == RAISED and contrast_of(lab, start, end + stride) > OTHER_LAB
            if steps <= (widest if at_edge else widest // 3):
                for step in range(steps):
                    bleed[cell + step * stride] = 1


@compiled
def _flood(outline: Indices, labels: Labels, kinds: Bytes, lab: Bytes, table_lab: Doubles, columns: int) -> Labels:
    """Let the table's colour run into the objects until an edge stops it. Return the cell that each got it from."""
    sources, queue, length = np.zeros(len(labels), np.int32), np.empty(len(labels), np.int32), 0
    for cell in outline:
        for stride in (1, -1, columns, -columns):
            other = cell + stride
            outside = labels[other] == 0 and kinds[other] in (LEVEL, BLEED) and sources[other] == 0
            if outside and columns <= other < len(labels) - columns and _is_bare(lab, other, table_lab, HALF_SHADOW):
                sources[other], queue[length], length = other, other, length + 1
    done = 0
    while done < length:
        cell, done = queue[done], done + 1
        for stride in (1, -1, columns, -columns):
            other = cell + stride
            if labels[other] and not sources[other] and _is_bare(lab, other, table_lab, HALF_SHADOW):
                smooth = contrast_of(lab, np.int64(cell), other) < SAME_LAB / 2
                if smooth and contrast_of(lab, np.int64(sources[cell]), other) < 1.5 * SAME_LAB:
                    sources[other], queue[length], length = sources[cell], other, length + 1
    return sources


@compiled
def _clear_flooded(
    members: Indices, labels: Labels, count: int, sources: Labels, lab: Bytes, table_lab: Doubles
) -> None:
    sizes, bare, flooded = np.zeros(count, np.int32), np.zeros(count, np.int32), np.zeros(count, np.int32)
    for cell in members:
        sizes[labels[cell]] += 1
        flooded[labels[cell]] += sources[cell] > 0
        if sizes[labels[cell]] < SPECK_CELLS:
            bare[labels[cell]] += _is_bare(lab, cell, table_lab, SHADOW)
    for cell in members:
        label = labels[cell]
        # An object that is flooded for the most part is of the table's colour, unless it is a mere speck.
        speck = sizes[label] < SPECK_CELLS and bare[label] > 0.8 * sizes[label]
        if speck or (sources[cell] and 2 * flooded[label] < sizes[label]):
            labels[cell] = 0
