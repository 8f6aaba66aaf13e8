"""The light that a frame was taken in, so that a white thing stays white under a warm or a dim lamp."""

from __future__ import annotations

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .errors import FrameError

# The linear red, green and blue that a white surface has in the frame.
Light = tuple[float, float, float]

SAMPLES = 5000
# A lamp's warmth is the logarithm of red over blue. Glowing things lie on a line, on which green rises by this share.
GREEN_PER_WARMTH = 0.15
# A surface farther than these from grey, along that line and across it, is taken for paint.
WARMTH_RANGE, TINT_RANGE = 0.8, 0.2
# The table is most of the picture, and seldom grey.
TABLE_WEIGHT = 0.02
# This share of grey pixels is assumed beforehand, so that one pink thing on a bare table is not taken for the lamp.
NEUTRAL_SHARE = 0.002
# The brightest thing in view is nearly, but not always, white.
EXPOSURE_POWER = 0.9
DIMMEST = 0.12

_TO_LINEAR = (((np.arange(256) / 255 + 0.055) / 1.055) ** 2.4).astype(np.float32)


def estimate_light(color: NDArray[np.uint8], table: NDArray[Any] | None = None) -> Light:
    """Take the light's colour from the nearly grey surfaces of a whole frame, and its strength from the brightest.

    `table` is a picture, of any size, that is true where the frame shows the table.
    """
    if color.dtype != np.uint8 or color.shape[2:] != (3,) or not color.size:
        raise FrameError(f"the light cannot be told from {color.dtype} of shape {color.shape}: give an RGB uint8 frame")
    step = min(max(round(math.sqrt(color.shape[0] * color.shape[1] / SAMPLES)), 1), *color.shape[:2])
    samples = color[step // 2 :: step, step // 2 :: step]
    red, green, blue = (cv2.LUT(channel, _TO_LINEAR).ravel() for channel in cv2.split(samples))
    rank = int(0.999 * (len(red) - 1))
    brightest = float(np.partition(np.maximum(np.maximum(red, green), blue), rank)[rank])
    warmth = np.log(red / blue)
    tint = np.log(green * green / (red * blue)) / 2 - GREEN_PER_WARMTH * warmth
    greyness = np.exp(-((warmth / WARMTH_RANGE) ** 2) - (tint / TINT_RANGE) ** 2)
    weights = greyness * np.minimum(np.minimum(red, green), blue) / brightest
    if table is not None:
        on_table = cv2.resize(table.astype(np.uint8), samples.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        weights[cv2.dilate(on_table, np.ones((3, 3), np.uint8)).ravel() > 0] *= TABLE_WEIGHT
    lamp = float(weights @ warmth / (weights.sum() + NEUTRAL_SHARE * len(weights)))
    strength = max(brightest**EXPOSURE_POWER, DIMMEST)
    white = [math.exp(share * lamp) for share in (0.5, GREEN_PER_WARMTH, -0.5)]
    scale = strength / math.prod(white) ** (1 / 3)
    return round(white[0] * scale, 4), round(white[1] * scale, 4), round(white[2] * scale, 4)
