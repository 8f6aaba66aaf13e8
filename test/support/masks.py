"""Reading real frames, and holding masks against the truth."""

import json

import cv2
import numpy as np
from scipy.optimize import linear_sum_assignment

from grounded_lang_ros import Camera


def frame_names(folder):
    return [path.name.removesuffix("_depth.png") for path in sorted(folder.glob("*_depth.png"))]


def read_frame(folder, name):
    lens = json.loads((folder / "camera.json").read_text())
    color = cv2.cvtColor(cv2.imread(str(folder / f"{name}_color.jpg")), cv2.COLOR_BGR2RGB)
    depth = cv2.imread(str(folder / f"{name}_depth.png"), cv2.IMREAD_UNCHANGED)
    return color, depth, Camera(lens["fx"], lens["fy"], lens["cx"], lens["cy"])


def label_image(views, shape):
    """0 is the background, and i + 1 is views[i]."""
    labels = np.zeros(shape, np.int32)
    for number, view in enumerate(views, 1):
        (x, y), (height, width) = view.origin, view.mask.shape
        labels[y : y + height, x : x + width][view.mask] = number
    return labels


def overlap(views, truth):
    """Return the frame's Overlap F-measure, and each true object's with the view matched to it (0 for none)."""
    truth = np.unique(truth, return_inverse=True)[1].reshape(truth.shape)
    pairs = truth * (len(views) + 1) + label_image(views, truth.shape)
    counts = np.bincount(pairs.ravel(), minlength=(truth.max() + 1) * (len(views) + 1)).reshape(truth.max() + 1, -1)
    shared, true_sizes, sizes = counts[1:, 1:], counts[1:].sum(axis=1), counts[:, 1:].sum(axis=0)
    scores = 2 * shared / (true_sizes[:, None] + sizes)
    rows, columns = linear_sum_assignment(scores, maximize=True)
    each = np.zeros(len(true_sizes))
    each[rows] = scores[rows, columns]
    return 2 * shared[rows, columns].sum() / (true_sizes.sum() + sizes.sum()), each
