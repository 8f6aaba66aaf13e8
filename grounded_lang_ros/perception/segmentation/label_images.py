"""A label image from another segmenter: checked, numbered from 1, and brought to the frame's size."""

from __future__ import annotations

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...compiled import Bytes
from ...errors import FrameError

MAX_THINGS = 255


def number_labels(labels: NDArray[Any], shape: tuple[int, ...]) -> tuple[Bytes, list[int]]:
    """Return an image of `shape` that is n where `labels` has the nth id and 0 elsewhere, and the ids, 0 first."""
    if labels.ndim != 2 or labels.dtype.kind not in "biu" or not labels.size:
        raise FrameError(
            f"the labels are {labels.dtype} of shape {labels.shape}: give integers, height x width, "
            "with one id for each thing and 0 for the background"
        )
    (height, width), (rows, columns) = labels.shape, shape
    # Segmenters round their sizes. Another shape may be stretched, cropped or padded, and nothing says which.
    if not math.isclose(width * rows, height * columns, rel_tol=0.02):
        raise FrameError(
            f"the label image is {width}x{height} and colour {columns}x{rows}: it may have another size, but not "
            "another shape, so undo the segmenter's padding, cropping or stretching"
        )
    # There are far fewer runs than pixels to sort.
    flat = labels.ravel()
    starts = np.flatnonzero(np.r_[True, flat[1:] != flat[:-1]])
    ids, numbers = np.unique(flat[starts], return_inverse=True)
    things = ids != 0
    if (count := int(things.sum())) > MAX_THINGS:
        raise FrameError(
            f"the label image has {count} ids, and {MAX_THINGS} is the most: is it a depth image, or was it blurred "
            "by resizing or compression?"
        )
    numbered = np.repeat((np.cumsum(things) * things).astype(np.uint8)[numbers], np.diff(starts, append=flat.size))
    resized = cv2.resize(numbered.reshape(height, width), (columns, rows), interpolation=cv2.INTER_NEAREST_EXACT)
    return np.asarray(resized, np.uint8), [0, *map(int, ids[things])]
