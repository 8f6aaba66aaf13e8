"""Folders of real frames, and masks held against the true ones. The benchmarks and the tests share these.

A folder has `camera.json` and, for each frame, `NAME_color.jpg`, `NAME_depth.png` and perhaps `NAME_label.png`.
"""

import json

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from grounded_lang_ros import Camera, View
from grounded_lang_ros.errors import SourceError


def files_in(folder, pattern):
    if paths := sorted(folder.glob(pattern)):
        return paths
    raise SourceError(f"{folder} has no {pattern}: docs/public-data.md says how to lay the data out")


def read_image(path):
    """Return a picture as it is stored, with colour in OpenCV's order."""
    if not path.is_file() or (image := cv2.imread(str(path), cv2.IMREAD_UNCHANGED)) is None:
        raise SourceError(f"{path} is missing, or is no picture: docs/public-data.md says how to lay the data out")
    return image


def frame_names(folder):
    return [path.name.removesuffix("_depth.png") for path in files_in(folder, "*_depth.png")]


def read_frame(folder, name):
    """Return the arguments of `find_objects`."""
    color = cv2.cvtColor(read_image(folder / f"{name}_color.jpg"), cv2.COLOR_BGR2RGB)
    lens = json.loads((folder / "camera.json").read_text())
    return color, read_image(folder / f"{name}_depth.png"), Camera(lens["fx"], lens["fy"], lens["cx"], lens["cy"])


def read_frames(folder):
    return [read_frame(folder, name) for name in frame_names(folder)]


def unseen(views):
    """Return copies of which nothing has been computed yet."""
    return [View(one.color, one.depth, one.mask, one.camera, one.origin, **vars(one.surroundings)) for one in views]


def label_image(views, shape):
    """0 is the background, and i + 1 is views[i]."""
    labels = np.zeros(shape, np.int32)
    for number, view in enumerate(views, 1):
        (x, y), (height, width) = view.origin, view.mask.shape
        labels[y : y + height, x : x + width][view.mask] = number
    return labels


def overlap(views, truth):
    return overlap_of_labels(label_image(views, truth.shape), truth)


def overlap_of_labels(labels, truth):
    """Return the frame's Overlap F-measure, and each true object's with the mask matched to it (0 for none)."""
    truth, width = np.unique(truth, return_inverse=True)[1].reshape(truth.shape), labels.max() + 1
    counts = np.bincount((truth * width + labels).ravel(), minlength=(truth.max() + 1) * width).reshape(-1, width)
    shared, true_sizes, sizes = counts[1:, 1:], counts[1:].sum(axis=1), counts[:, 1:].sum(axis=0)
    scores = 2 * shared / (true_sizes[:, None] + sizes)
    rows, columns = linear_sum_assignment(scores, maximize=True)
    each = np.zeros(len(true_sizes))
    each[rows] = scores[rows, columns]
    return 2 * shared[rows, columns].sum() / (true_sizes.sum() + sizes.sum()), each
