"""Plain balls of many colours. The model names a real thing's colour badly, but it names these well."""

from __future__ import annotations

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

from ..features.builtin import BuiltinFeatures
from ..view import View
from .portrait import GREY

COUNT = 300
RIDGE = 0.1


def swatch_colors() -> NDArray[np.float32]:
    """Spread evenly over hue and value. Dull colours come more often, as most things are dull."""
    hue, saturation, value = qmc.Halton(3, scramble=False).random(COUNT + 1)[1:].T
    hsv = np.stack([360 * hue, saturation**1.5, 0.08 + 0.92 * value], axis=1).astype(np.float32)
    return np.asarray(cv2.cvtColor(hsv[None], cv2.COLOR_HSV2RGB)[0], np.float32)


def draw_swatch(color: NDArray[np.float32], side_px: int) -> NDArray[np.float32]:
    y, x = np.meshgrid(*[np.linspace(-1, 1, side_px)] * 2, indexing="ij")
    radius = np.hypot(x, y) / 0.85
    shade = 1 - 0.12 * (radius**2 + 0.8 * (x + y))
    cover = np.clip((1 - radius) * side_px / 2, 0, 1)[..., None]
    return np.asarray(cover * (shade[..., None] * color).clip(0, 1) + (1 - cover) * GREY, np.float32)


def color_namer(names: NDArray[np.float32], exposure: float) -> NDArray[np.float32]:
    """Return the table that takes a view's colour block to the share of its pixels that has each name.

    `names` is by swatch and name. The block is a mean over pixels, so what is fitted to plain swatches holds for mixes.
    """
    blocks = _color_blocks(exposure)
    return np.asarray(
        np.linalg.solve(blocks.T @ blocks + RIDGE * np.eye(blocks.shape[1]), blocks.T @ names), np.float32
    )


@lru_cache(maxsize=2)
def _color_blocks(exposure: float) -> NDArray[np.float32]:
    seen = np.rint(255 * (exposure * swatch_colors()).clip(0, 1)).astype(np.uint8)
    return np.array([BuiltinFeatures()(View(np.tile(color, (16, 16, 1))))["color"] for color in seen])
