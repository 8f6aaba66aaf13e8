"""Outlines and words on a colour image."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import cv2
import fontpkg
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

# It has the Latin letters too. Pillow shapes it with raqm, which joins consonants and puts vowel signs in place.
FONT = "Noto Sans Devanagari"
NAMED_RGB = (80, 220, 255)
UNNAMED_RGB = (235, 235, 235)
PLATE_RGB = (20, 26, 34)
TEXT_SIZE_OF_HEIGHT = 1 / 32


def annotate(color: NDArray[np.uint8], objects: Iterable[tuple[NDArray[Any], str]]) -> NDArray[np.uint8]:
    """Return a copy of an RGB image with each object's outline (N x 2: x, y) and its label, which may be empty."""
    picture = np.array(color, order="C")
    outlined = [(np.asarray(outline, np.int32).reshape(-1, 2), label) for outline, label in objects if len(outline)]
    text_px = max(11, round(picture.shape[0] * TEXT_SIZE_OF_HEIGHT))
    cost = np.zeros(picture.shape[:2], np.uint8)  # of hiding each pixel behind a label
    for outline, label in outlined:
        cv2.fillPoly(cost, [outline], (1,))
        cv2.polylines(picture, [outline], True, NAMED_RGB if label else UNNAMED_RGB, max(1, text_px // 7), cv2.LINE_AA)
    for outline, label in outlined:
        if label:
            plate = _plate(label, text_px)[: picture.shape[0], : picture.shape[1]]
            place = _free_place(outline, plate.shape[1], plate.shape[0], cost)
            picture[place], cost[place] = plate, 255
    return picture


def _free_place(outline: NDArray[np.int32], width: int, height: int, cost: NDArray[np.uint8]) -> tuple[slice, slice]:
    """Above the object; or below or on it, if that hides less of the other labels and objects."""
    (left, top), (right, bottom) = outline.min(axis=0), outline.max(axis=0)
    x = int(np.clip((left + right - width) // 2, 0, cost.shape[1] - width))
    rows = np.clip([top - height - 3, bottom + 4, (top + bottom - height) // 2], 0, cost.shape[0] - height)
    return min(((slice(y, y + height), slice(x, x + width)) for y in rows), key=lambda place: cost[place].sum())


@lru_cache(maxsize=256)
def _plate(label: str, text_px: int) -> NDArray[np.uint8]:
    font, text = ImageFont.truetype(fontpkg.path(FONT), text_px), " ".join(label.split())
    margin = text_px // 3
    plate = Image.new("RGB", (round(font.getlength(text)) + 2 * margin, round(1.5 * text_px)), PLATE_RGB)
    ImageDraw.Draw(plate).text((margin, round(1.08 * text_px)), text, "white", font, anchor="ls")
    return np.asarray(plate)
