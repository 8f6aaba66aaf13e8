"""RVL depth compression (Wilson, "Fast Lossless Depth Image Compression", 2017), as `compressedDepth` sends it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import FrameError


def decode_rvl(data: memoryview, pixel_count: int) -> NDArray[np.uint16]:
    words = np.frombuffer(data, "<u4", len(data) // 4).astype(np.uint32)
    pixels = np.zeros(pixel_count, np.uint16)
    if not _compiled()(words, pixels):
        raise FrameError("the RVL depth image is damaged or cut short")
    return pixels


@cache
def _compiled() -> Callable[..., Any]:
    import numba

    return numba.njit(cache=True, nogil=True)(_unpack)


def _unpack(words: NDArray[np.uint32], pixels: NDArray[np.uint16]) -> bool:
    """Fill `pixels` from runs of: a count of holes, a count of readings, and each reading's step from the last.

    A number is a string of nibbles, each with three bits of it, lowest first, and a top bit that means "more".
    """
    filled = number = shift = depth = readings_left = 0
    holes_come_next = True
    for index in range(8 * len(words)):
        nibble = (int(words[index >> 3]) >> (28 - 4 * (index & 7))) & 15
        number |= (nibble & 7) << shift
        shift += 3
        if shift > 33:
            return False
        if nibble & 8:
            continue
        if readings_left:
            depth += (number >> 1) ^ -(number & 1)
            pixels[filled] = depth & 0xFFFF
            filled += 1
            readings_left -= 1
        elif number > len(pixels) - filled:
            return False
        elif holes_come_next:
            filled += number
            holes_come_next = False
        else:
            readings_left = number
            holes_come_next = True
        if filled == len(pixels):
            return True
        number = shift = 0
    return False
