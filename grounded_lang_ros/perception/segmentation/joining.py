"""Which surfaces are parts of one object. Each rule is a matrix over pairs of pieces."""

from __future__ import annotations

import numpy as np

from ...compiled import Flags, Labels, compiled
from ..contract import LIKE_COLOR, PART_M2, SAME_COLOR
from .pieces import GROUNDED_M, Pieces
from .surfaces import CREASE, number_groups, root_of

CRUMB_M2 = 0.0005
BLOCK_M = 0.03  # the least height of a toy block
HOLLOW_M = 0.001
VESSEL_M = 0.0022  # hollower than a banana or a drill


def join_parts(pieces: Pieces, apart: Flags) -> Labels:
    """Return each piece's new label. Those marked `apart` join only each other."""
    allowed = apart[:, None] == apart
    allowed[0] = allowed[:, 0] = False
    joined = _one_body(pieces) | _one_vessel(pieces) | _one_paint(pieces) | _part_of(pieces, allowed)
    parents = np.arange(len(apart), dtype=np.int32)
    _link(_one_each((joined | joined.T) & allowed, pieces), parents)
    return number_groups(parents, np.ones_like(apart))


def _one_each(joined: Flags, pieces: Pieces) -> Flags:
    """Keep the links from smaller to larger pieces, and only a small one's best, lest it bridge two objects."""
    area_m2 = pieces.area_m2[:, None]
    claim = (joined & (area_m2 <= area_m2.T)) * (pieces.meet_m + 0.01) * (0.2 + pieces.likeness)
    np.fill_diagonal(claim, 0)
    return (claim > 0) & ((area_m2 > PART_M2) | (claim == claim.max(axis=1, keepdims=True)))


def _one_body(pieces: Pieces) -> Flags:
    """One carries on the other, across a change of colour or behind something, as a box does behind a bottle."""
    convex, touch_m = pieces.exposed < 0.05, pieces.touch_m
    hidden = convex & (touch_m == 0) & (pieces.aligned > 0.1) & (pieces.likeness + pieces.aligned > 0.7)
    flush = (touch_m > 0.02) & (convex | (pieces.touch_bend < 0.7 * CREASE))
    return hidden | (flush & ~_two_blocks(pieces))


def _two_blocks(pieces: Pieces) -> Flags:
    """Solids of two plain colours, stacked or side by side, are two things even where their faces are flush."""
    size_m = pieces.high_m - pieces.low_m
    block = pieces.plain & (size_m[:, 2] > BLOCK_M) & (size_m[:, :2].max(axis=1) > 1.3 * BLOCK_M)
    stacked = pieces.bottom_m[:, None] > pieces.top_m - 0.025
    deep = pieces.width_m > 0.7 * BLOCK_M
    abreast = deep[:, None] & deep & (pieces.touch_m < 2.5 * size_m.max(axis=1))
    return block[:, None] & block & (pieces.likeness < LIKE_COLOR) & (stacked | stacked.T | (abreast & abreast.T))


def _one_vessel(pieces: Pieces) -> Flags:
    """[a, b]: b is the inside of a cup or bowl, and a is its outside or its floor."""
    low, high, likeness, hides_m = pieces.low_m, pieces.high_m, pieces.likeness, pieces.hides_m
    same_rim = (np.abs(pieces.top_m[:, None] - pieces.top_m) < 0.015) & (pieces.gap_m < 0.04)
    across_m = (high - low)[:, :2].max(axis=1)
    union_m = (np.maximum(high[:, None], high) - np.minimum(low[:, None], low))[..., :2].max(axis=2)
    fits = union_m < 1.25 * np.maximum(across_m[:, None], across_m) + 0.01
    fits &= across_m[:, None] > 0.6 * across_m
    fits &= (pieces.bottom_m[:, None] < pieces.bottom_m + 0.008) | (likeness > LIKE_COLOR)
    away_m = np.hypot(*pieces.points_m[:2].sum(axis=2))
    in_front = (hides_m - hides_m.T + pieces.touch_m > 0.3 * across_m) & (away_m[:, None] < away_m)
    outside = same_rim & fits & in_front & (pieces.hollow_m > 2 * HOLLOW_M * (SAME_COLOR - likeness))
    within = ((low[:, None] > low - (0.01, 0.01, 1)) & (high[:, None] < high + 0.01)).all(axis=2)
    not_convex = (pieces.hollow_m > -HOLLOW_M)[:, None]
    return outside | (within & not_convex & (pieces.hollow_m > HOLLOW_M) & (likeness > LIKE_COLOR))


def _one_paint(pieces: Pieces) -> Flags:
    """[a, b]: they touch and look alike, and are not just two regular things of one colour."""
    area_m2, likeness, bend = pieces.area_m2[:, None], pieces.likeness, pieces.touch_bend
    minor = (area_m2 < 0.3 * area_m2.T) & (area_m2 < 2 * PART_M2) & (likeness > SAME_COLOR)
    wrapped = pieces.touch_m**2 / np.maximum(area_m2, 1e-9)
    embedded = (area_m2 < 2 * PART_M2) & (wrapped > 2) & (likeness > 0.55 + 0.3 * bend - 0.03 * np.minimum(wrapped, 10))
    off_table = (pieces.bottom_m > GROUNDED_M)[:, None]
    aloft = off_table & (bend < 1.3 * CREASE) & (likeness > 0.6 + 0.4 * bend)
    # A thing that is neither convex nor a vessel, as a drill or a toy animal, is likely to have more limbs.
    knobbly = (pieces.exposed.diagonal() > 0.2) & (pieces.hollow_m < VESSEL_M)
    limb = knobbly & (area_m2 < 2.2 * PART_M2) & (area_m2.T < 10 * PART_M2) & (likeness > 0.7)
    # A handle is too thin for its joints to have depth.
    handle = (area_m2 < PART_M2) & off_table & (pieces.meet_m > 0) & (pieces.gap_m < 0.02) & (likeness > SAME_COLOR)
    return handle | ((pieces.touch_m > 0.005) & (minor | embedded | aloft | limb))


def _part_of(pieces: Pieces, allowed: Flags) -> Flags:
    """[a, b]: a is too small to be a thing, or hangs in the air, and b is the neighbour that it clings to most."""
    area_m2 = pieces.area_m2[:, None]
    grip = pieces.touch_m + 0.2 * (pieces.hides_m + pieces.hides_m.T) * (pieces.gap_m < 0.01)
    grip *= (0.2 + pieces.likeness) * (allowed & (area_m2 < area_m2.T))
    closest = (grip == grip.max(axis=1, keepdims=True)) & (grip > 0)
    small = (area_m2 < PART_M2) & (area_m2 < 0.3 * area_m2.T) & (pieces.touch_m > 0)
    bottom_m = pieces.bottom_m[:, None]
    in_vessel = (pieces.hollow_m > HOLLOW_M) & (pieces.gap_m < -0.02)
    upheld = (bottom_m < GROUNDED_M) | (bottom_m > pieces.top_m - 0.015) | in_vessel
    own_thing = upheld & (pieces.likeness < LIKE_COLOR)
    return closest & ((area_m2 < CRUMB_M2) | (small & ~own_thing))


@compiled
def _link(joined: Flags, parents: Labels) -> None:
    for a in range(len(joined)):
        for b in range(len(joined)):
            if joined[a, b]:
                parents[root_of(parents, np.int32(a))] = root_of(parents, np.int32(b))
