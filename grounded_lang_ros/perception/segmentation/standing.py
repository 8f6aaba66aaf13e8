"""Which pieces are things on the table, and which are arms, walls and furniture."""

from __future__ import annotations

import numpy as np

from ...compiled import Flags
from ..contract import PART_M2, SAME_COLOR
from ..settings import PerceptionSettings
from .grid import SAME_LAB
from .height_map import HeightMap
from .joining import CRUMB_M2
from .pieces import GROUNDED_M, Pieces

ARM_WIDTH_M = 0.13
ARM_LENGTH_M = 0.15
REACH_M = 0.1  # how far an arm comes in over the table before it touches down
HAND_M2 = 0.025
AIRBORNE = 0.6  # the share of a piece with air under it
LOW_M = 0.2  # what is taller and goes on out of the picture may be a wall or a screen
WRIST_M = 0.035  # the least outline that a hand shares with its sleeve


def find_intruders(pieces: Pieces, heights: HeightMap) -> tuple[Flags, Flags]:
    """Return the pieces that reach in from outside, and those that are the room or the table itself."""
    exits, ghosts = pieces.exit_m > 0.008, _ghosts(pieces)
    if not exits.any():
        return exits, ghosts
    over_table = (heights.inset_m.ravel()[pieces.cells] > 0.01).mean(axis=1)
    side_m = np.sqrt(pieces.area_m2)
    loose = pieces.foot_m < 0.6 * side_m
    sleeves, long = _sleeves(pieces, exits & ((over_table > 0.1) | (pieces.air_under > AIRBORNE)), loose)
    outside = (over_table < 0.15) & (pieces.exit_m > np.maximum(0.4 * side_m, pieces.foot_m / 2))
    backdrop = (pieces.top_m > LOW_M) & (pieces.exit_m > np.where(loose, 1.5, 2) * side_m)
    room = ghosts | (~sleeves & (outside | backdrop))
    return sleeves | (_hands(pieces, sleeves, long, loose) & ~room), room


def find_hands(pieces: Pieces, arms: Flags, explained: Flags) -> Flags:
    """Return the arms, and whatever else reaches in through the air, as a fist with something in it does."""
    # What only lies at the picture's edge, as a keyboard may, is no object but handles none either.
    is_raised = ((pieces.air_under > AIRBORNE / 2) | (pieces.exit_at_m[:, 2] > REACH_M))[arms].any()
    return (arms & is_raised) | (~explained & (pieces.exit_m > WRIST_M) & (pieces.air_under > AIRBORNE))


def _sleeves(pieces: Pieces, entering: Flags, loose: Flags) -> tuple[Flags, Flags]:
    """Return the entering pieces that are arms, not things cut by the picture's edge, and which pieces are long.

    An arm is narrow, and it stays in the air, lies stretched out, or touches down only far from where it came in.
    """
    x, y, height_m = pieces.points_m
    from_exit_m = np.hypot(x - pieces.exit_at_m[:, :1], y - pieces.exit_at_m[:, 1:2])
    lowest = height_m < height_m.min(axis=1, keepdims=True) + 0.015
    length_m, touchdown_m = from_exit_m.max(axis=1), np.where(lowest, from_exit_m, np.inf).min(axis=1)
    lying = (length_m > np.maximum(ARM_LENGTH_M, 2.2 * pieces.width_m)) & (loose | (pieces.top_m < ARM_WIDTH_M))
    reaching = (pieces.bottom_m >= GROUNDED_M) | lying | (loose & (touchdown_m > REACH_M))
    arms = entering & reaching & (pieces.width_m < ARM_WIDTH_M) & (pieces.exit_at_m[:, 2] > GROUNDED_M)
    return arms, np.hypot(length_m, pieces.top_m - pieces.bottom_m) > REACH_M


def _ghosts(pieces: Pieces) -> Flags:
    """Noise and glare lift patches of bare table, but give them no edge in colour and no crease at the foot."""
    low = pieces.top_m < 1.3 * GROUNDED_M
    faint = (pieces.rim_contrast < SAME_LAB) & (pieces.rim_bend < np.where(low, 0.8, 0.5))
    return faint & (pieces.plain | low) & (pieces.foot_m > 0)


def _hands(pieces: Pieces, sleeves: Flags, long: Flags, loose: Flags) -> Flags:
    """A sleeve ends in a hand, and that in fingers. What those touch stands firmly on the table, and stays."""
    if not sleeves.any():
        return sleeves
    meet_m = pieces.meet_m * (pieces.gap_m < 0.03)
    hand_sized = (pieces.width_m < ARM_WIDTH_M) & (pieces.area_m2 < HAND_M2)
    flat_hand = (pieces.touch_m[sleeves & long] > WRIST_M).any(axis=0) & (pieces.area_m2 > HAND_M2 / 4)
    attached = (meet_m[sleeves] * np.maximum(long[sleeves, None], pieces.air_under > AIRBORNE) > 0).any(axis=0)
    limbs = sleeves | (hand_sized & (flat_hand | (loose & attached)))
    for _ in range(2):
        skin = (pieces.likeness[limbs] > SAME_COLOR) & (pieces.gap_m[limbs] < 0.02) & hand_sized
        limbs |= (skin | (meet_m[limbs] > 0) & loose & (pieces.area_m2 < PART_M2)).any(axis=0)
    return limbs


def find_standing(pieces: Pieces, heights: HeightMap, excluded: Flags, settings: PerceptionSettings) -> Flags:
    """Return the pieces of a thing's size that stand on the table, or on or behind one that does."""
    inset_m = np.sort(heights.inset_m.ravel()[pieces.cells], axis=1)
    middle_m, inmost_m = inset_m[:, inset_m.shape[1] // 2], inset_m[:, -1]
    fits = (
        ~excluded
        & (pieces.area_m2 > settings.min_size_m**2)
        & (pieces.top_m > settings.min_height_m)
        & ((pieces.high_m - pieces.low_m).max(axis=1) < settings.max_size_m)
    )
    grounded, exits = pieces.bottom_m < 2 * GROUNDED_M, pieces.exit_m > 0.4 * np.sqrt(pieces.area_m2)
    # The table may go on unseen behind other things. But what passes through its plane with no crease is beside it.
    sizeable = pieces.area_m2 > PART_M2
    at_edge = (grounded & sizeable & (inmost_m > -0.1) & ~exits) | (pieces.foot_m > 0.02)
    creased = (pieces.rim_bend > 0.2) | (pieces.top_m > 0.1)
    over_table = (middle_m > 0.06) | (((middle_m > 0.01) | at_edge) & creased & (pieces.area_m2 > CRUMB_M2))
    base_unseen = (pieces.area_m2 > PART_M2 / 2) & (pieces.air_under < AIRBORNE) & (~exits | (pieces.top_m < LOW_M))
    standing = fits & over_table & (grounded | base_unseen)
    meets = (pieces.meet_m > 0) & (pieces.gap_m < 0.06)
    upheld = meets & (inmost_m > -0.1) & (~exits | (pieces.top_m < LOW_M))
    for _ in range(4):
        standing |= fits & upheld[standing].any(axis=0)
    return standing
