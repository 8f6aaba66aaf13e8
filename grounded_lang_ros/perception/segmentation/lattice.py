"""Depth that was registered to a colour picture of more pixels has a regular lattice of holes."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

LINES = 12
# Along the rows or the columns of a lattice, at least this share of the pixels with depth follow a hole.
LATTICE_SHARE = 0.08
# A hole as wide as this is a shadow, or glass, and stays.
REAL_HOLE = np.ones((7, 7), np.uint8)


def close_lattice(depth_mm: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Give each hole of a lattice the depth of the nearest pixel that has one. Other depth is returned as it is."""
    step = min(depth_mm.shape) // LINES | 1  # odd, or it could keep to the empty lines
    lines = depth_mm[::step] > 0, depth_mm[:, ::step].T > 0
    if not any(np.count_nonzero(own[:, 1:] > own[:, :-1]) > LATTICE_SHARE * np.count_nonzero(own) for own in lines):
        return depth_mm
    is_hole = (depth_mm == 0).view(np.uint8)
    nearest = cv2.distanceTransformWithLabels(is_hole, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)[1]
    is_real = cv2.morphologyEx(is_hole, cv2.MORPH_OPEN, REAL_HOLE)
    return np.asarray(depth_mm[depth_mm > 0].take(nearest - 1) * (is_real == 0), np.uint16)
