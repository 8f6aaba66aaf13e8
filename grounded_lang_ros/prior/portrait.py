"""The square picture of a view that the model is shown."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ..features.color import in_white_light
from ..view import View

MARGIN = 1.05
GREY = 0.5


def portrait(view: View, side_px: int) -> NDArray[np.float32]:
    """What lies around the mask stays, as a mask's ragged edge misleads the model more than the table does."""
    view = view.reduced()
    assert view.color is not None
    x, y, width, height = cv2.boundingRect(view.mask.view(np.uint8))
    crop = np.s_[y : y + height, x : x + width]
    color = np.divide(view.color[crop], 255, dtype=np.float32)
    color = in_white_light(color, view.light).clip(0, 1) if view.light else color
    around = color[cv2.dilate(view.mask[crop].astype(np.uint8), np.ones((3, 3), np.uint8)) == 0]
    ground = np.median(around, axis=0).tolist() if len(around) else [GREY] * 3
    # A long thing is stretched half way to a square: it gains pixels, and is still long.
    above, left = (math.ceil((MARGIN * math.sqrt(max(width, height) * own) - own) / 2) for own in (height, width))
    padded = cv2.copyMakeBorder(color, above, above, left, left, cv2.BORDER_CONSTANT, value=ground)
    method = cv2.INTER_CUBIC if max(padded.shape) < side_px else cv2.INTER_AREA
    return np.asarray(cv2.resize(padded, (side_px, side_px), interpolation=method), np.float32).clip(0, 1)
