"""What is measured of each labelled region, and of each pair, to decide which belong together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from .chords import draw_chords, drop_plumb_lines
from .compiled import Bytes, Flags, Floats, Indices, Labels, compiled
from .grid import Grid, contrast_of, hue_of
from .relief import BEYOND, BLANK, FRINGE, LEVEL, SUNK, Relief

SAMPLES = 48
GROUNDED_M = 0.018  # what comes this low stands on the table
HIDDEN_M = 0.2  # the widest gap behind another object that is looked across
TOUCH_M = 0.012  # neighbours this close in range touch, at up to a metre
BLIND_RANGE_M = 0.45  # an arm that comes nearer than this may pass out of the sensor's range
SHADOW_CELLS = 8  # neighbours are looked for across this many cells without depth
PLAIN = 0.16  # the mean distance between the hues of two cells of a plain piece
PALETTE = (4, 9, 9)  # bins of lightness, a and b


@dataclass(frozen=True)
class Pieces:
    """Arrays over labels, or over pairs of them. Row 0 stands for no piece."""

    labels: Labels  # of the grid's cells
    cells: Labels  # SAMPLES flat indices, evenly spread
    bounds: Labels  # top, bottom, left, right, as in slices
    points_m: Floats  # 3 x pieces x SAMPLES
    palettes: Floats  # unit vectors; their product is the Bhattacharyya coefficient of the colours
    plain: Flags  # of one colour, shading aside
    hollow_m: Floats  # see `draw_chords`
    air_under: Floats  # see `drop_plumb_lines`
    width_m: Floats  # in plan
    area_m2: Floats  # as it faces the camera
    low_m: Floats  # the corners of its bounds in the table's frame
    high_m: Floats
    foot_m: Floats  # the length of outline that meets the table
    rim_contrast: Floats  # the mean contrast of its outline with the table beside it
    rim_bend: Floats  # how concave that is, where 1 is a right angle or a step
    exit_m: Floats  # the length of outline where the surface goes on, out of the picture or away from the table
    exit_at_m: Floats  # a point of that
    touch_m: Floats  # [a, b]: the length of outline where they meet
    touch_bend: Floats  # [a, b]: how concave that is
    hides_m: Floats  # [a, b]: the length of outline where a is in front of b
    gap_m: Floats  # [a, b]: between their bounds; negative where those overlap
    likeness: Floats  # [a, b]: of their palettes, from 0 to 1
    exposed: Floats  # [a, b]: see `draw_chords`
    aligned: Floats

    @property
    def bottom_m(self) -> Floats:
        return self.low_m[:, 2]

    @property
    def top_m(self) -> Floats:
        return self.high_m[:, 2]


def measure_pieces(labels: Labels, bends: Floats, grid: Grid, relief: Relief) -> Pieces:
    flat, range_m, points_m = labels.ravel(), grid.range_m.ravel(), relief.points_m.reshape(3, -1)
    count, columns = int(labels.max()) + 1, labels.shape[1]
    members = np.flatnonzero(flat > 0)
    cells, bounds, squares, low_m, high_m = _extents(flat, members, count, range_m, points_m, columns)
    kinds, inset_m = relief.kinds.ravel(), relief.inset_m.ravel()
    ends, exit_at_m, pairs = _contacts(flat, members, count, range_m, points_m, kinds, inset_m, bends, grid.lab)
    palettes, spread = _palettes(grid.lab.reshape(-1, 3), cells)
    likeness = palettes @ palettes.T
    gap_m = (low_m[:, None] - high_m).max(axis=2)
    gap_m = np.maximum(gap_m, gap_m.T)
    exposed, aligned, hollow_m = draw_chords(
        (gap_m < HIDDEN_M) & (likeness > 0.3) | (pairs[0] > 0), cells, grid.range_m
    )
    samples_m = points_m[:, cells]
    return Pieces(
        labels=labels,
        cells=cells,
        bounds=bounds,
        points_m=samples_m,
        palettes=palettes,
        plain=spread < PLAIN,
        hollow_m=hollow_m,
        air_under=drop_plumb_lines(
            cells, low_m[:, 2].copy(), points_m[2], grid.range_m, grid.rays, grid.focal, relief.up
        ),
        width_m=_width_m(samples_m[:2]),
        area_m2=squares / grid.focal**2,
        low_m=low_m,
        high_m=high_m,
        foot_m=ends[0] / grid.focal,
        rim_contrast=ends[3] / np.maximum(ends[2], 1),
        rim_bend=np.where(ends[2] > 0, ends[4] / np.maximum(ends[2], 1), 1),
        exit_m=ends[1] / grid.focal,
        exit_at_m=exit_at_m,
        touch_m=pairs[0] / grid.focal,
        touch_bend=pairs[1] / np.maximum(pairs[0], 1e-9),
        hides_m=pairs[2] / grid.focal,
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
    labels: Labels, members: Indices, count: int, range_m: Floats, points_m: Floats, columns: int
) -> tuple[Labels, Labels, Floats, Floats, Floats]:
    sizes, seen, taken = np.zeros(count, np.int32), np.zeros(count, np.int32), np.zeros(count, np.int32)
    cells, squares = np.zeros((count, SAMPLES), np.int32), np.zeros(count, np.float32)
    low_m, high_m = np.zeros((count, 3), np.float32), np.zeros((count, 3), np.float32)
    low_m[1:], high_m[1:] = np.inf, -np.inf
    bounds = np.zeros((count, 4), np.int32)
    bounds[:, 0], bounds[:, 2] = len(labels), columns
    for cell in members:
        sizes[labels[cell]] += 1
    for cell in members:
        label = labels[cell]
        seen[label] += 1
        row, column = np.uint32(cell) // np.uint32(columns), np.uint32(cell) % np.uint32(columns)
        bounds[label, 0], bounds[label, 1] = min(bounds[label, 0], np.int32(row)), row + 1
        bounds[label, 2], bounds[label, 3] = (
            min(bounds[label, 2], np.int32(column)),
            max(bounds[label, 3], np.int32(column) + 1),
        )
        squares[label] += range_m[cell] * range_m[cell]
        for axis in range(3):
            low_m[label, axis] = min(low_m[label, axis], points_m[axis, cell])
            high_m[label, axis] = max(high_m[label, axis], points_m[axis, cell])
        # The golden ratio staggers the samples, which would else line up in columns.
        while taken[label] < SAMPLES and (taken[label] + (taken[label] * 158 & 255) / 256) * sizes[label] < (
            seen[label] * SAMPLES
        ):
            cells[label, taken[label]] = cell
            taken[label] += 1
    return cells, bounds, squares, low_m, high_m


@compiled
def _contacts(
    labels: Labels,
    members: Indices,
    count: int,
    range_m: Floats,
    points_m: Floats,
    kinds: Bytes,
    inset_m: Floats,
    bends: Floats,
    lab: Bytes,
) -> tuple[Floats, Floats, Floats]:
    """Walk the outlines. Lengths are sums of ranges, to be divided by the focal length."""
    columns, colors = lab.shape[1], lab.reshape(-1, 3)
    ends, exit_at_m = np.zeros((5, count), np.float32), np.zeros((count, 3), np.float32)
    pairs = np.zeros((3, count, count), np.float32)
    for cell in members:
        label = labels[cell]
        if (
            (labels[cell - 1] == label)
            & (labels[cell + 1] == label)
            & (labels[cell - columns] == label)
            & (labels[cell + columns] == label)
        ):
            continue
        for stride in (1, -1, columns, -columns):
            other, skipped = cell + stride, 0
            if labels[other] == label:
                continue
            while kinds[other] == BLANK and skipped < SHADOW_CELLS and 0 <= other + stride < len(labels):
                other, skipped = other + stride, skipped + 1
            too_near = kinds[other] == BLANK and range_m[cell] < BLIND_RANGE_M and points_m[2, cell] > 0.12
            if labels[other] == label or (kinds[other] == BLANK and not too_near):
                continue
            length, behind_m = range_m[cell], range_m[other] - range_m[cell]
            touches = abs(behind_m) < TOUCH_M * max(length, 1) and skipped <= SHADOW_CELLS // 2
            axis = int(abs(stride) > 1)
            bend = max(bends[axis, cell], bends[axis, other], 0) if touches and not skipped else 1
            if kinds[other] in (LEVEL, FRINGE):
                ends[2, label] += 1
                ends[3, label] += contrast_of(colors, cell - stride, min(max(other + stride, 0), len(labels) - 1))
                ends[4, label] += bend
            if labels[other] and touches:
                pairs[0, label, labels[other]] += length
                pairs[1, label, labels[other]] += length * bend
            elif labels[other] and behind_m > 0:
                pairs[2, label, labels[other]] += length
            elif touches and kinds[other] in (LEVEL, FRINGE) and inset_m[other] > -0.03:
                ends[0, label] += length * (points_m[2, cell] < 1.5 * GROUNDED_M)
            elif too_near or (
                touches and (kinds[other] == BEYOND or (kinds[other] in (LEVEL, SUNK) and inset_m[other] < -0.03))
            ):
                ends[1, label] += length
                for axis in range(3):
                    exit_at_m[label, axis] += (points_m[axis, cell] - exit_at_m[label, axis]) * length / ends[1, label]
    return ends, exit_at_m, pairs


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
