"""Where the object is, in a picture that came without a mask."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ... import perception
from ...camera import MM_PER_M, Camera
from ...errors import FrameError
from ...view import View

# UMBC's pictures are black round the object, but for faint compression noise.
BLACK_LEVEL = 8
BLACK_BORDER_SHARE = 0.75
GRABCUT_SIDE_PX = 160
GRABCUT_ROUNDS = 3
DARKEST_SHADOW = 0.45
SHADOW_TINT = 0.12
UNSHADED_SHARE = 0.3
SMALLEST_OBJECT_SHARE = 0.005
# Anything wider than this is taken for a scene, not for one object.
WIDEST_OBJECT_M = 0.5
SMALLEST_SCENE_PX = 100


def mask_from_color(color: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Return what is not black in a picture on black, and else what stands out from the picture's border."""
    lit = color.max(axis=2) > BLACK_LEVEL
    if np.concatenate([lit[0], lit[-1], lit[:, 0], lit[:, -1]]).mean() <= 1 - BLACK_BORDER_SHARE:
        return lit
    mask = _grabcut(color) if min(lit.shape) > 4 else np.zeros_like(lit)
    # Where nothing stands out, the object fills the picture.
    return mask if mask.mean() >= SMALLEST_OBJECT_SHARE else np.ones_like(lit)


def _grabcut(color: NDArray[np.uint8]) -> NDArray[np.bool_]:
    height, width = color.shape[:2]
    scale = min(GRABCUT_SIDE_PX / max(height, width), 1)
    size = (max(round(width * scale), 5), max(round(height * scale), 5))
    small = cv2.resize(color, size, interpolation=cv2.INTER_AREA)
    labels = np.full(small.shape[:2], cv2.GC_BGD, np.uint8)
    rim = max(min(size) // 25, 1)
    labels[rim:-rim, rim:-rim] = cv2.GC_PR_FGD
    shadow = _like_shadow(small, small[labels == cv2.GC_BGD])
    cut = _refine(small, labels)
    # The cut takes the shadow along. But a pale thing on a pale table looks like shadow too, so enough must remain.
    if (cut & ~shadow).any():
        labels[cut & shadow] = cv2.GC_PR_BGD
        unshaded = _refine(small, labels)
        cut = unshaded if unshaded.sum() > UNSHADED_SHARE * cut.sum() else cut
    return cv2.resize(cut * np.uint8(255), (width, height)) > 127


def _refine(color: NDArray[Any], labels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Improve the labels in place, and return the object."""
    cv2.setRNGSeed(0)  # GrabCut starts from k-means
    models = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.grabCut(color, labels, (0, 0, 0, 0), *models, GRABCUT_ROUNDS, cv2.GC_INIT_WITH_MASK)
    return labels == cv2.GC_PR_FGD


def _like_shadow(color: NDArray[Any], ground: NDArray[Any]) -> NDArray[np.bool_]:
    """Return the pixels that may be the ground, lit or in shadow: its colour, dimmed alike in all channels."""
    dimming = np.log((color + 8.0) / (np.median(ground, axis=0) + 8.0))
    level = dimming.mean(axis=2)
    return (np.ptp(dimming, axis=2) < SHADOW_TINT) & (level > np.log(DARKEST_SHADOW)) & (level < SHADOW_TINT)


def only_object(color: NDArray[np.uint8] | None, depth: NDArray[Any], camera: Camera) -> View:
    """Return the one object of a depth picture: all of it if it is that small, else what stands on its table."""
    whole = View(color, depth, None, camera)
    assert whole.depth is not None
    _, _, width_px, height_px = cv2.boundingRect(whole.mask.view(np.uint8))
    width_m = max(width_px / camera.fx, height_px / camera.fy) * np.median(whole.depth[whole.mask]) / MM_PER_M
    picture = np.full((*depth.shape, 3), 128, np.uint8) if color is None else color
    views = perception.find_objects(picture, depth, camera) if min(depth.shape) >= SMALLEST_SCENE_PX else []
    if len(views) == 1:
        [view] = views
        if color is not None:
            return view
        return View(None, view.depth, view.mask, camera, view.origin, view.box, covered=view.covered)
    if views or width_m > WIDEST_OBJECT_M:
        raise FrameError(
            f"it shows a scene with {len(views)} objects on a table: cut out or mask the one that is meant"
            + ("" if views else f", or set depth_scale_m in camera.json if it is not really {width_m:.2g} m wide")
        )
    return whole
