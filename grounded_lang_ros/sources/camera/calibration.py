"""CameraInfo messages to camera models, and back."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import Camera
from ...errors import FrameError

_FISHEYE_MODELS = ("equidistant", "fisheye", "kannala")


def decode_camera(info: Any, size: tuple[int, int], rectified: bool = False) -> Camera:
    """Return the camera of an image of `size` = (width, height): K and D describe a raw image, P a rectified one."""
    k, p = numbers_of(info, "k"), numbers_of(info, "p")
    raw, straight = (k[0], k[4], k[2], k[5]), (p[0], p[5], p[2], p[6])
    if _is_valid(straight) and (rectified or not _is_valid(raw)):
        camera = Camera(*straight)
    elif _is_valid(raw):
        camera = Camera(*raw, distortion=() if rectified else _distortion(info))
    else:
        raise FrameError(
            f"camera_info has no usable focal length and centre (fx, fy, cx, cy are {raw} in K and {straight} in P): "
            "calibrate the camera, or give its driver the calibration file"
        )
    return _fitted(camera, info, size)


def rectify(image: NDArray[Any], info: Any, interpolation: int = cv2.INTER_LINEAR) -> NDArray[Any]:
    """Return the image that image_proc would publish as image_rect."""
    size = (image.shape[1], image.shape[0])
    raw, straight = decode_camera(info, size), decode_camera(info, size, rectified=True)
    turn = np.reshape(numbers_of(info, "r"), (3, 3))
    turn = turn if np.allclose(turn @ turn.T, np.eye(3), atol=1e-3) else np.eye(3)
    if raw == straight and np.array_equal(turn, np.eye(3)):
        return image
    return cv2.remap(image, *_maps(raw, tuple(turn.flat), straight, size), interpolation)


@lru_cache(maxsize=2)  # for colour, and for labels of another size
def _maps(raw: Camera, turn: tuple[float, ...], straight: Camera, size: tuple[int, int]) -> tuple[Any, Any]:
    distortion = np.array(raw.distortion or (0.0,) * 4)
    return cv2.initUndistortRectifyMap(
        raw.matrix, distortion, np.reshape(turn, (3, 3)), straight.matrix, size, cv2.CV_16SC2
    )


def camera_info_fields(camera: Camera) -> dict[str, Any]:
    """Return the fields of a CameraInfo from which `decode_camera` gives `camera` again."""
    k = camera.matrix
    return {
        "distortion_model": "rational_polynomial" if len(camera.distortion) == 8 else "plumb_bob",
        "d": np.array(camera.distortion or (0.0,) * 5),
        "k": k.ravel(),
        "r": np.eye(3).ravel(),
        "p": np.c_[k, np.zeros(3)].ravel(),
    }


def same_shape(size: tuple[int, int], other: tuple[int, int]) -> bool:
    """Tell whether one image could be the other, resized. Drivers round, as in 848x480 for 16:9."""
    return math.isclose(size[0] * other[1], size[1] * other[0], rel_tol=0.02)


def numbers_of(info: Any, name: str) -> list[float]:
    # ROS 1 spells these fields in capitals.
    return [float(number) for number in getattr(info, name if hasattr(info, name) else name.upper())]


def _is_valid(pinhole: tuple[float, ...]) -> bool:
    return all(map(math.isfinite, pinhole)) and min(pinhole[:2]) > 0


def _distortion(info: Any) -> tuple[float, ...]:
    # Terms past the eighth (thin prism and tilt, which an OAK reports) are left out.
    terms = numbers_of(info, "d")[:8]
    if not any(terms) or not all(map(math.isfinite, terms)):
        return ()
    if info.distortion_model.lower().startswith(_FISHEYE_MODELS):
        raise FrameError(f"the lens model {info.distortion_model!r} is not supported: use the rectified images")
    return (*terms, *[0.0] * ((5 if len(terms) <= 5 else 8) - len(terms)))


def _fitted(camera: Camera, info: Any, size: tuple[int, int]) -> Camera:
    """Follow the driver's cropping and binning, which CameraInfo's matrices leave out (REP 104)."""
    calibrated = (info.width, info.height)
    if info.roi.width and info.roi.height:
        calibrated = (info.roi.width, info.roi.height)
        camera = replace(camera, cx=camera.cx - info.roi.x_offset, cy=camera.cy - info.roi.y_offset)
    if calibrated == size or not all(calibrated):
        return camera
    if not same_shape((size[0] * (info.binning_x or 1), size[1] * (info.binning_y or 1)), calibrated):
        raise FrameError(
            f"camera_info is for {calibrated[0]}x{calibrated[1]} and the image is {size[0]}x{size[1]}: "
            "choose the camera_info that lies beside the colour image"
        )
    return camera.scaled(size[0] / calibrated[0], size[1] / calibrated[1])
