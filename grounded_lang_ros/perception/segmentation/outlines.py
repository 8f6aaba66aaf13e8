"""Outlines that follow the colour picture where depth is wrong or missing, at the frame's full resolution."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import MM_PER_M
from ...compiled import Bytes, Flags, Floats, Indices, Labels, compiled
from ..contract import OTHER_LAB
from .contacts import TOUCH_M
from .grid import SAME_LAB, Grid, contrast_of, outline_cells
from .height_map import BLANK, SUNK, HeightMap

GAP_CELLS = 5  # how far depth may fall short of the edge

Window = tuple[slice, slice]


def close_gaps(labels: Labels, grid: Grid, heights: HeightMap) -> Labels:
    """Grow objects into cells of their own colour that have no depth or lie too low, as their feet do."""
    grown = labels.copy()
    lab = grid.lab.reshape(-1, 3)
    kinds, range_m = heights.kinds.ravel(), grid.range_m.ravel()
    _grow(outline_cells(labels), labels.ravel(), kinds, lab, range_m, labels.shape[1], grown.ravel())
    return grown


def fill_holes(number: int, labels: Labels, window: Window, grid: Grid, heights: HeightMap, vessel: bool) -> Bytes:
    """Return an object's cells in `window`, with the holes that do not show the table: a bowl's floor, or glare."""
    owners = labels[window]
    mask = (owners == number).view(np.uint8)
    closed = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8), borderValue=0)
    closed = mask | (closed & (heights.kinds[window] != SUNK))
    if vessel:
        closed |= _floor(mask, grid.lab[window])
    count, holes = cv2.connectedComponents(1 - closed, connectivity=4)
    if count > 2:
        arrays = (np.ascontiguousarray(image[window]) for image in (grid.lab, heights.kinds))
        closed |= _own_holes(holes, count, *arrays).take(holes)
    return mask | (closed & (owners == 0))


def _floor(mask: Bytes, lab: Bytes) -> Bytes:
    """Return the cells of a vessel's colour inside its hull, as its near wall may have no depth to close them in."""
    hull = np.zeros_like(mask)
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.fillConvexPoly(hull, cv2.convexHull(np.vstack(outlines)), (1,))
    own, around = (np.array(cv2.mean(lab, part)[:3]) for part in (mask, 1 - hull))
    towards_own = (own - around) * (0.1, 1, 1)
    distinct = towards_own @ (own - around) > SAME_LAB**2
    return hull & (lab @ towards_own > towards_own @ (0.7 * own + 0.3 * around)) & distinct


def full_mask(cells: Bytes, window: Window, grid: Grid, color: Bytes, depth_mm: NDArray[np.uint16]) -> Flags:
    """Return `cells` at the frame's resolution. A pixel on the outline goes with the cell that it is most like."""
    step = grid.step_px
    mask = np.asarray(cv2.resize(cells, None, fx=step, fy=step, interpolation=cv2.INTER_NEAREST), np.uint8)
    _sharpen(cells, window[0].start, window[1].start, grid.range_m, color, depth_mm, step, mask)
    return mask.view(np.bool_)


@compiled
def _grow(
    outline: Indices, labels: Labels, kinds: Bytes, lab: Bytes, range_m: Floats, columns: int, grown: Labels
) -> None:
    margin = (GAP_CELLS + 2) * columns
    for cell in outline:
        if not margin <= cell < len(labels) - margin:
            continue
        for stride in (1, -1, columns, -columns):
            if labels[cell + stride] or labels[cell - stride] != labels[cell]:
                continue
            end, steps = cell + stride, 0
            while steps <= GAP_CELLS and labels[end] == 0 and contrast_of(lab, cell - stride, end) < SAME_LAB:
                if kinds[end] != BLANK and abs(range_m[end] - range_m[cell]) > TOUCH_M:
                    break
                end, steps = end + stride, steps + 1
            beyond = min(max(end + stride, 0), len(labels) - 1)
            if steps <= GAP_CELLS and (
                labels[end] == labels[cell] or contrast_of(lab, cell - stride, beyond) > OTHER_LAB
            ):
                for step in range(1, steps + 1):
                    grown[cell + step * stride] = labels[cell]


@compiled
def _own_holes(holes: Labels, count: int, lab: Bytes, kinds: Bytes) -> Bytes:
    """Return 1 for each hole but those whose colour is nearer the surroundings' than their own edge's."""
    rows, columns = holes.shape
    sums, edges = np.zeros((count, 5), np.float32), np.zeros((count, 4), np.float32)
    own = np.zeros(count, np.uint8)
    own[1:] = 1
    for row in range(rows):
        for column in range(columns):
            hole = holes[row, column]
            if hole == 0:
                continue
            if row == 0 or column == 0 or row == rows - 1 or column == columns - 1:
                own[hole], hole = 0, 0
            sums[hole, 3] += 1
            sums[hole, 4] += kinds[row, column] == BLANK
            for channel in range(3):
                sums[hole, channel] += lab[row, column, channel]
            for side in (-2, 2):
                beside = min(max(column + side, 0), columns - 1)
                if holes[row, beside] == 0:
                    edges[hole, 3] += 1
                    for channel in range(3):
                        edges[hole, channel] += lab[row, beside, channel]
    for hole in range(1, count):
        to_edge = to_outside = 0.0
        for channel in range(3):
            mean, weight = sums[hole, channel] / sums[hole, 3], 1.0 if channel else 0.3
            to_edge += weight * abs(mean - edges[hole, channel] / edges[hole, 3])
            to_outside += weight * abs(mean - sums[0, channel] / sums[0, 3])
        if sums[hole, 4] < 0.7 * sums[hole, 3] and to_edge > 2 * to_outside + 4:
            own[hole] = 0
    return own


@compiled
def _sharpen(
    cells: Bytes,
    top: int,
    left: int,
    range_m: Floats,
    color: Bytes,
    depth_mm: NDArray[np.uint16],
    step: int,
    mask: Bytes,
) -> None:
    """Go through the squares between four cells' centres, where those cells disagree."""
    for row in range(cells.shape[0] - 1):
        for column in range(cells.shape[1] - 1):
            inside = cells[row, column] + cells[row + 1, column] + cells[row, column + 1] + cells[row + 1, column + 1]
            if inside == 0 or inside == 4:
                continue
            y0, x0 = (top + row) * step + step // 2, (left + column) * step + step // 2
            for down in range(step):
                for across in range(step):
                    y, x, least = y0 + down, x0 + across, 1e9
                    for corner in range(4):
                        i, j = corner >> 1, corner & 1
                        away = abs((down + 0.5) / step - i) + abs((across + 0.5) / step - j)
                        deeper_mm = abs(depth_mm[y, x] - MM_PER_M * range_m[top + row + i, left + column + j])
                        cost, at = 30 * away + 4 * min(deeper_mm, 20), (y0 + i * (step - 1), x0 + j * (step - 1))
                        for channel in range(3):
                            cost += 0.2 * abs(float(color[y, x, channel]) - color[at[0], at[1], channel])
                        if cost < least:
                            least, mask[y - top * step, x - left * step] = cost, cells[row + i, column + j]
