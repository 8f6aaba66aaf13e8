"""What is measured of each labelled region, and of each pair, to decide which belong together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...compiled import Bytes, Flags, Floats, Labels, compiled
from .contacts import Contacts, find_contacts
from .free_space import air_below, probe_free_space
from .grid import Grid, hue_of
from .height_map import HeightMap

SAMPLES = 48
GROUNDED_M = 0.018  # what comes this low stands on the table
HIDDEN_M = 0.2  # the widest gap behind another object that is looked across
PLAIN = 0.16  # the mean distance between the hues of two cells of a plain piece
PALETTE = (4, 9, 9)  # bins of lightness, a and b


@dataclass(frozen=True)
class Pieces(Contacts):
    """Arrays over labels, or over pairs of them. Row 0 stands for no piece."""

    labels: Labels  # of the grid's cells
    cells: Labels  # SAMPLES flat indices, evenly spread
    bounds: Labels  # top, bottom, left, right, as in slices
    points_m: Floats  # 3 x pieces x SAMPLES
    palettes: Floats  # unit vectors; their product is the Bhattacharyya coefficient of the colours
    plain: Flags  # of one colour, shading aside
    hollow_m: Floats  # see `probe_free_space`
    air_under: Floats  # see `air_below`
    width_m: Floats  # in plan
    area_m2: Floats  # as it faces the camera
    low_m: Floats  # the corners of its bounds in the table's frame
    high_m: Floats
    gap_m: Floats  # [a, b]: between their bounds; negative where those overlap
    likeness: Floats  # [a, b]: of their palettes, from 0 to 1
    exposed: Floats  # [a, b]: see `probe_free_space`
    aligned: Floats

    @property
    def bottom_m(self) -> Floats:
        return self.low_m[:, 2]

    @property
    def top_m(self) -> Floats:
        return self.high_m[:, 2]


def measure_pieces(labels: Labels, bends: Floats, grid: Grid, heights: HeightMap) -> Pieces:
    range_m, points_m = grid.range_m.ravel(), heights.points_m.reshape(3, -1)
    count = int(labels.max()) + 1
    cells, bounds, squares, low_m, high_m = _extents(labels, count, range_m, points_m)
    contacts = find_contacts(labels, count, bends, grid, heights)
    palettes, spread = _palettes(grid.lab.reshape(-1, 3), cells)
    likeness = palettes @ palettes.T
    gap_m = (low_m[:, None] - high_m).max(axis=2)
    gap_m = np.maximum(gap_m, gap_m.T)
    comparable = (contacts.touch_m > 0) | ((gap_m < HIDDEN_M) & (likeness > 0.3))
    exposed, aligned, hollow_m = probe_free_space(comparable, cells, grid.range_m)
    samples_m = points_m[:, cells]
    return Pieces(
        **vars(contacts),
        labels=labels,
        cells=cells,
        bounds=bounds,
        points_m=samples_m,
        palettes=palettes,
        plain=spread < PLAIN,
        hollow_m=hollow_m,
        air_under=air_below(cells, low_m[:, 2].copy(), points_m[2], grid.range_m, grid.rays, grid.focal, heights.up),
        width_m=_width_m(samples_m[:2]),
        area_m2=squares / grid.focal**2,
        low_m=low_m,
        high_m=high_m,
        gap_m=gap_m,
        likeness=likeness,
        exposed=exposed,
        aligned=aligned,
    )


def _width_m(plan_m: Floats) -> Floats:
    """Return the width of a strip with the same spread as each piece's points."""
    x, y = plan_m - plan_m.sum(axis=2, keepdims=True) / SAMPLES
    xx, xy, yy = (x * x).sum(axis=1), (x * y).sum(axis=1), (y * y).sum(axis=1)
    return np.sqrt(12 / SAMPLES * np.abs((xx + yy) / 2 - np.hypot((xx - yy) / 2, xy)))


@compiled
def _extents(
    labels: Labels, count: int, range_m: Floats, points_m: Floats
) -> tuple[Labels, Labels, Floats, Floats, Floats]:
    """Return each piece's sampled cells, bounds in the grid, sum of squared ranges, and corners in space."""
    columns, runs = labels.shape[1], _runs(labels.ravel())
    sizes, seen, taken = np.zeros(count, np.int32), np.zeros(count, np.int32), np.zeros(count, np.int32)
    cells, bounds = np.zeros((count, SAMPLES), np.int32), np.zeros((count, 4), np.int32)
    low_m, high_m, squares = (
        np.zeros((count, 3), np.float32),
        np.zeros((count, 3), np.float32),
        np.zeros(count, np.float32),
    )
    for run in range(len(runs)):
        sizes[runs[run, 0]] += runs[run, 2] - runs[run, 1]
    for run in range(len(runs)):
        label, start, end = runs[run, 0], runs[run, 1], runs[run, 2]
        row, left, first = start // columns, start % columns, seen[label] == 0
        bounds[label, 0], bounds[label, 1] = row if first else bounds[label, 0], row + 1
        bounds[label, 2] = left if first else min(bounds[label, 2], left)
        bounds[label, 3] = max(bounds[label, 3], left + end - start)
        squares[label] += range_m[(start + end) // 2] ** 2 * (end - start)
        for axis in range(3):
            low, high = (
                (points_m[axis, start], points_m[axis, start]) if first else (low_m[label, axis], high_m[label, axis])
            )
            for cell in range(np.uint32(start), np.uint32(end)):
                low, high = min(low, points_m[axis, cell]), max(high, points_m[axis, cell])
            low_m[label, axis], high_m[label, axis] = low, high
        while taken[label] < SAMPLES:
            # The golden ratio staggers the samples, which would else line up in columns.
            offset = int((taken[label] + (taken[label] * 158 & 255) / 256) * sizes[label] / SAMPLES) - seen[label]
            if offset >= end - start:
                break
            cells[label, taken[label]] = start + offset
            taken[label] += 1
        seen[label] += end - start
    return cells, bounds, squares, low_m, high_m


@compiled
def _runs(labels: Labels) -> Labels:
    """Return the label, start and end of each run of cells. None wraps round, as the grid's rim has no labels."""
    runs, count, start = np.empty((len(labels), 3), np.int32), 0, 0
    for cell in range(len(labels) - 1):
        if labels[cell] != labels[cell + 1]:
            runs[count, 0], runs[count, 1], runs[count, 2] = labels[cell], start, cell + 1
            count, start = count + (labels[cell] > 0), cell + 1
    return runs[:count]


@compiled
def _palettes(lab: Bytes, cells: Labels) -> tuple[Floats, Floats]:
    """Return soft colour histograms, and the spread of each one's hues."""
    palettes = np.zeros((len(cells), PALETTE[0] * PALETTE[1] * PALETTE[2]), np.float32)
    spread = np.zeros(len(cells), np.float32)
    for piece in range(1, len(cells)):
        for sample in range(SAMPLES):
            cell, other = cells[piece, sample], cells[piece, (sample * 19 + 23) % SAMPLES]
            (a, b), (other_a, other_b) = hue_of(lab, cell), hue_of(lab, other)
            spread[piece] += np.sqrt((a - other_a) ** 2 + (b - other_b) ** 2) / SAMPLES
            x = lab[cell, 0] / 256 * (PALETTE[0] - 1)
            y, z = (1 + a) * (PALETTE[1] - 1) / 2, (1 + b) * (PALETTE[2] - 1) / 2
            for i in range(int(x), int(x) + 2):
                for j in range(int(y), int(y) + 2):
                    for k in range(int(z), int(z) + 2):
                        share = (1 - abs(x - i)) * (1 - abs(y - j)) * (1 - abs(z - k)) / SAMPLES
                        palettes[piece, (i * PALETTE[1] + j) * PALETTE[2] + k] += share
        for slot in range(palettes.shape[1]):
            palettes[piece, slot] = np.sqrt(palettes[piece, slot])
    return palettes, spread
