"""Colour in white light: as a person would name it, and finely enough to tell one thing from another."""

from __future__ import annotations

import math

import cv2
import numpy as np

from ..compiled import Floats, compiled
from ..light import Light
from .match_kernel import Axis, MatchKernel

# Oklab (Ottosson, 2020): linear RGB to cone responses, and their cube roots to lightness and two opponent axes.
RGB_TO_CONES = np.array([(0.41222, 0.53633, 0.05145), (0.21190, 0.68070, 0.10740), (0.08830, 0.28172, 0.62998)], "f")
CONES_TO_LAB = np.array([(0.21045, 0.79362, -0.00407), (1.97800, -2.42859, 0.45059), (0.02590, 0.78277, -0.80867)], "f")

# A lamp tints white to well under this saturation, and paint is well over it.
TINT_SATURATION = 0.13
# In the dark, a hue is mostly noise.
DARK_LIGHTNESS = 0.1
# People tell warm hues apart more finely than cool ones, so the hue circle is stretched about this direction.
WARM_A, WARM_B = 0.5, 0.866
WARM_STRETCH = 0.25

COLOR = MatchKernel(64, Axis.line(-1.1, 1.1, 0.3), Axis.line(-1.1, 1.1, 0.3), Axis.line(0.1, 1.0, 0.17))
PALETTE = MatchKernel(96, Axis.line(-0.2, 0.3, 0.04), Axis.line(-0.3, 0.2, 0.04), Axis.line(0.1, 1.0, 0.17))
TINT = MatchKernel(64, Axis.line(-0.25, 0.35, 0.035), Axis.line(-0.35, 0.25, 0.035))


def in_white_light(color: Floats, light: Light) -> Floats:
    """Return sRGB as it would be had the light been white and full."""
    red, green, blue = (share ** (-1 / 2.4) for share in light)
    gains = [(red, 0, 0, 0.055 * (red - 1)), (0, green, 0, 0.055 * (green - 1)), (0, 0, blue, 0.055 * (blue - 1))]
    return np.asarray(cv2.transform(color, np.array(gains, np.float32)), np.float32)


def to_oklab(color: Floats) -> Floats:
    linear = ((color.reshape(-1, 3) + 0.055) / 1.055) ** 2.4
    return np.cbrt(linear.dot(RGB_TO_CONES.T)).dot(CONES_TO_LAB.T).reshape(color.shape)


@compiled
def to_paint(lab: Floats) -> Floats:
    """Return two axes of hue that shade leaves alone, and one of lightness, to which shade adds a constant."""
    paint = np.empty_like(lab)
    for y in range(lab.shape[0]):
        for x in range(lab.shape[1]):
            lightness = lab[y, x, 0] + np.float32(DARK_LIGHTNESS)
            paint[y, x, 0], paint[y, x, 1] = lab[y, x, 1] / lightness, lab[y, x, 2] / lightness
            paint[y, x, 2] = np.log(lightness) / 4
    return paint


def describe_color(lab: Floats, paint: Floats, inwardness: Floats) -> dict[str, Floats]:
    """Cells count by their `inwardness`, because a mask's rim has the colour of the table."""
    named, exact, tints = _measure(lab.reshape(-1, 3), paint.reshape(-1, 3), inwardness.ravel())
    return {"color": COLOR(named), "palette": PALETTE(exact), "tint": TINT(tints)}


@compiled
def _measure(lab: Floats, paint: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
    cells = np.flatnonzero(weights > 0.01 * weights.max())
    named, exact = np.empty((4, len(cells)), np.float32), np.empty((4, len(cells)), np.float32)
    tints = np.empty((3, len(cells)), np.float32)
    for n, cell in enumerate(cells):
        weight, lightness, a, b = weights[cell], lab[cell, 0], lab[cell, 1], lab[cell, 2]
        tints[0, n], tints[1, n], tints[2, n] = weight, paint[cell, 0], paint[cell, 1]
        chroma = math.sqrt(a * a + b * b) + 1e-9
        # Exposure and shade scale chroma and lightness alike, and so leave their ratio be.
        saturation = chroma / (lightness + DARK_LIGHTNESS)
        colorful = saturation**2 / (saturation**2 + TINT_SATURATION**2)
        hue_x = (a * WARM_A + b * WARM_B) / chroma - WARM_STRETCH
        hue_y = (b * WARM_A - a * WARM_B) / chroma
        radius = (colorful + saturation / 0.3) / 2 / math.sqrt(hue_x**2 + hue_y**2 + 1e-9)
        # A drill that is half orange and half black is called orange.
        named[0, n] = weight * (1 + colorful)
        named[1, n], named[2, n] = radius * hue_x, radius * hue_y
        # Lightness is all that tells black from white, but says little of a strong hue.
        named[3, n] = lightness + 0.6 * colorful * (0.6 - lightness)
        exact[0, n], exact[1, n], exact[2, n], exact[3, n] = (
            weight,
            a / (lightness + 0.3),
            b / (lightness + 0.3),
            lightness,
        )
    return named, exact, tints
