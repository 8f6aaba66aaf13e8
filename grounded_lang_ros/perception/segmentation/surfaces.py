"""Raised cells, grouped into convex surfaces that end at depth steps and concave creases.

A watershed cuts the cells into small patches that cross no edge. Neighbours then join in the order of the mean
strength of their border, so one weak spot in a crease does not let two objects run together.
"""

from __future__ import annotations

import cv2
import numpy as np

from ...compiled import Bytes, Doubles, Flags, Floats, Index, Indices, Labels, compiled
from .grid import Grid, hue_of
from .height_map import RAISED, HeightMap

REACH_M = 0.011  # how far to each side a bend is measured
CREASE = 0.55  # the mean strength at which a border holds; a bend's is the chord between its unit directions
STEP_M = 0.008  # at one metre
UNJOINABLE = 1.25  # only depth steps, which count 1.5, make a border this strong
MIN_CELLS = 30
PATCH_CELLS = 50  # a smaller patch of one colour is print, not a thing
MAX_SURFACES = 150  # the largest are kept, as later steps compare every pair


def find_surfaces(grid: Grid, heights: HeightMap) -> tuple[Labels, Floats]:
    """Return a label for each cell, counted from 1; 0 where nothing is raised. Return the bends along both axes too."""
    columns, range_m, kinds = grid.range_m.shape[1], grid.range_m.ravel(), heights.kinds.ravel()
    members = np.flatnonzero(kinds == RAISED)
    typical_m = float(range_m[members[::16]].mean()) if len(members) else 1.0
    reach = min(max(round(REACH_M * grid.focal / typical_m), 3), 7)
    bends, steps = np.zeros((2, len(kinds)), np.float32), np.zeros((2, len(kinds)), np.float32)
    for axis, stride in enumerate((1, columns)):
        _bends(range_m, heights.points_m.reshape(3, -1), stride * reach, bends[axis])
        _steps(range_m, stride, steps[axis])
    patches, sums = _watershed(members, _terrain(bends, grid.lab), kinds, steps, grid.lab.reshape(-1, 3), columns)
    parents = _agglomerate(*_borders(members, patches, bends, steps, columns), sums)
    sizes = sums[:, 0] * (parents == np.arange(len(parents)))
    least = np.sort(sizes)[-MAX_SURFACES - 1] if len(sizes) > MAX_SURFACES else 0
    surfaces = number_groups(parents, sizes > max(least, MIN_CELLS // 3))
    return surfaces.take(patches).reshape(-1, columns), bends


def _terrain(bends: Floats, lab: Bytes) -> Floats:
    """Return a height for each cell, with ridges along bends of either sign and along edges in colour."""
    gradient = cv2.morphologyEx(lab, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    light, green, blue = cv2.split(gradient)
    terrain = cv2.addWeighted(light, 0.002, cv2.add(green, blue), 0.004, 0, dtype=cv2.CV_32F)
    for bend in bends:
        terrain += np.abs(bend).reshape(terrain.shape)
    return np.asarray(cv2.blur(terrain, (3, 3)), np.float32).ravel()


@compiled
def _bends(range_m: Floats, points_m: Floats, stride: int, bends: Floats) -> None:
    """Write the bend between each cell and the two that lie `stride` away; positive where it is concave."""
    x0, y0, z0, r0 = points_m[0], points_m[1], points_m[2], range_m
    x1, y1, z1, r1 = x0[stride:], y0[stride:], z0[stride:], r0[stride:]
    x2, y2, z2, r2 = x1[stride:], y1[stride:], z1[stride:], r1[stride:]
    out = bends[stride:]
    for i in range(len(r2)):
        ax, ay, az = x1[i] - x0[i], y1[i] - y0[i], z1[i] - z0[i]
        bx, by, bz = x2[i] - x1[i], y2[i] - y1[i], z2[i] - z1[i]
        lengths = np.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz)) + np.float32(1e-12)
        chord = np.sqrt(abs(np.float32(2) - np.float32(2) * (ax * bx + ay * by + az * bz) / lengths))
        behind = r1[i] * (r0[i] + r2[i]) > np.float32(2) * r0[i] * r2[i]
        out[i] = (chord if behind else -chord) * np.float32(r0[i] * r1[i] * r2[i] > 0)


@compiled
def _steps(range_m: Floats, stride: int, steps: Floats) -> None:
    """Write the jump from each cell to the next that the slope on neither side explains; 1 is a depth step."""
    r0, r1, r2, r3, out = range_m, range_m[stride:], range_m[2 * stride :], range_m[3 * stride :], steps[stride:]
    for i in range(len(r3)):
        before, jump, after = r1[i] - r0[i], r2[i] - r1[i], r3[i] - r2[i]
        before, after = before * np.float32(r0[i] > 0), after * np.float32(r3[i] > 0)
        excess = max(jump - max(max(before, after), np.float32(0)), min(min(before, after), np.float32(0)) - jump)
        excess -= np.float32(0.5) * min(abs(before) + abs(after), abs(jump))
        out[i] = max(excess, abs(jump) * np.float32(0.2)) / (np.float32(STEP_M) * max(r1[i], np.float32(0.6)))


@compiled
def root_of(parents: Labels, node: Index) -> Index:
    while parents[node] != node:
        parents[node] = parents[parents[node]]
        node = parents[node]
    return node


@compiled
def _watershed(
    members: Indices, terrain: Floats, kinds: Bytes, steps: Floats, lab: Bytes, columns: int
) -> tuple[Labels, Doubles]:
    """Label each raised cell by the pit that it drains to, never across a step.

    Return also each patch's size, and the sums of its hues and of their squares.
    """
    drains, patches = np.empty(len(kinds), np.int32), np.zeros(len(kinds), np.int32)
    count = 1
    for cell in members:
        lowest, level = cell, terrain[cell] + np.float32(1e-6)
        for axis, stride in ((0, 1), (1, columns)):
            before, after = cell - stride, cell + stride
            if (terrain[before] < level) & (kinds[before] == RAISED) & (steps[axis, before] < 1):
                lowest, level = before, terrain[before]
            if (terrain[after] < level - np.float32(2e-6)) & (kinds[after] == RAISED) & (steps[axis, cell] < 1):
                lowest, level = after, terrain[after]
        drains[cell] = lowest
        if lowest == cell:
            patches[cell] = count
            count += 1
    sums = np.zeros((count, 4))
    for cell in members:
        patch = patches[cell] = patches[root_of(drains, np.int32(cell))]
        a, b = hue_of(lab, cell)
        sums[patch, 0] += 1
        sums[patch, 1] += a
        sums[patch, 2] += b
        sums[patch, 3] += a * a + b * b
    return patches, sums


@compiled
def _borders(members: Indices, patches: Labels, bends: Floats, steps: Floats, columns: int) -> tuple[Labels, Floats]:
    """List every link between cells of two patches: the patches, then its length and strength."""
    ends, borders = np.empty((2 * len(members), 2), np.int32), np.empty((2 * len(members), 2), np.float32)
    count = 0
    for cell in members:
        for axis, other in ((0, cell + 1), (1, cell + columns)):
            if patches[other] and patches[other] != patches[cell]:
                strength = max(bends[axis, cell], bends[axis, other], 0)
                ends[count, 0], ends[count, 1] = patches[cell], patches[other]
                borders[count, 0], borders[count, 1] = 1, min(strength, 1.0) if steps[axis, cell] < 1 else 1.5
                count += 1
    return ends[:count], borders[:count]


@compiled
def _pool(ends: Labels, borders: Floats, count: int, parents: Labels, sums: Doubles) -> int:
    """Rewrite the first `count` borders with one for each pair of groups that meet. Return how many that is."""
    heads, chain, kept = np.zeros(len(parents), np.int32), np.empty(count, np.int32), 0
    heads[:] = -1
    for border in range(count):
        a, b = root_of(parents, ends[border, 0]), root_of(parents, ends[border, 1])
        if a == b:
            continue
        # The border is filed under the smaller group, whose list is the shorter.
        if sums[a, 0] > sums[b, 0] or (sums[a, 0] == sums[b, 0] and a > b):
            a, b = b, a
        same = heads[a]
        while same >= 0 and ends[same, 1] != b:
            same = chain[same]
        if same >= 0:
            borders[same, 0] += borders[border, 0]
            borders[same, 1] += borders[border, 1]
        else:
            ends[kept, 0], ends[kept, 1], chain[kept], heads[a] = a, b, heads[a], kept
            borders[kept, 0], borders[kept, 1] = borders[border, 0], borders[border, 1]
            kept += 1
    return kept


@compiled
def _color_barrier(sums: Doubles, a: int, b: int) -> float:
    """Like colours join first. Two large plain patches of different colours are left for the later rules."""
    ax, ay, bx, by = sums[a, 1] / sums[a, 0], sums[a, 2] / sums[a, 0], sums[b, 1] / sums[b, 0], sums[b, 2] / sums[b, 0]
    apart = (ax - bx) ** 2 + (ay - by) ** 2
    spread = max(sums[a, 3] / sums[a, 0] - ax * ax - ay * ay, sums[b, 3] / sums[b, 0] - bx * bx - by * by)
    if apart > 0.15 and apart > 8 * spread and min(sums[a, 0], sums[b, 0]) > PATCH_CELLS:
        return CREASE
    return 0.3 * CREASE * min(apart / (0.15 + 8 * spread), 1)


@compiled
def _agglomerate(ends: Labels, borders: Floats, sums: Doubles) -> Labels:
    """Join patches by average linkage up to `CREASE`, then give crumbs to a neighbour. Return each patch's group."""
    parents, nearest, weakest = np.empty(len(sums), np.int32), np.empty(len(sums), np.int32), np.zeros(len(sums))
    for patch in range(len(sums)):
        parents[patch] = patch
    count, crumbs, joined = len(ends), False, True
    while joined or not crumbs:
        crumbs, joined = crumbs or not joined, False
        count, weakest[:] = _pool(ends, borders, count, parents, sums), UNJOINABLE
        for border in range(count):
            # A short border says little, so it starts from a doubt.
            strength = (borders[border, 1] + 2 * CREASE) / (borders[border, 0] + 1)
            strength += _color_barrier(sums, ends[border, 0], ends[border, 1])
            for end in range(2):
                if strength < weakest[ends[border, end]]:
                    weakest[ends[border, end]], nearest[ends[border, end]] = strength, ends[border, 1 - end]
        for patch in range(1, len(sums)):
            if weakest[patch] < UNJOINABLE:
                smooth = weakest[patch] < (CREASE if nearest[nearest[patch]] == patch else CREASE / 2)
                a, b = root_of(parents, np.int32(patch)), root_of(parents, nearest[patch])
                if a != b and (smooth or (crumbs and sums[patch, 0] < MIN_CELLS)):
                    parents[a], joined = b, True
                    for column in range(4):
                        sums[b, column] += sums[a, column]
    return parents


@compiled
def number_groups(parents: Labels, kept: Flags) -> Labels:
    """Number the trees whose roots are `kept` from 1, and return each node's number."""
    groups, count = np.zeros(len(parents), np.int32), 0
    for node in range(1, len(parents)):
        root = root_of(parents, np.int32(node))
        if groups[root] == 0 and kept[root]:
            count += 1
            groups[root] = count
        groups[node] = groups[root]
    return groups
