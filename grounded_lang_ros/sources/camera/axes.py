"""Which way the axes of a camera's frame point. Poses are turned by a right angle if this is wrong."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from ...errors import FrameError
from .calibration import numbers_of

# Takes optical axes (z forward, y down) to a body's (x forward, z up), as REP 103 defines them.
OPTICAL_TO_BODY = np.array([[0.0, 0, 1, 0], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
# A CameraInfo's R turns the camera's frame into the image's. The player says by this one that the frame is a body's.
BODY_R = OPTICAL_TO_BODY[:3, :3].T.ravel()


def is_named_optical(frame_id: str) -> bool:
    return "optical" in _scopes(frame_id)[-1]


def images_have_body_axes(frame_id: str, info: Any, gazebo_topics: bool, float_depth: bool) -> bool:
    """An image's frame is optical by ROS's rule, but Gazebo names the sensor's own unless it is told another."""
    if np.array_equal(numbers_of(info, "r"), BODY_R):
        return True
    if is_named_optical(frame_id) or not (gazebo_topics or float_depth):
        return False
    scopes = _scopes(frame_id)
    # With no frame id in its SDF, a sensor is model::link::sensor, which the bridge writes with slashes.
    if len(scopes) >= 3:
        return True
    if "link" in scopes[-1].split("_") and (gazebo_topics or _is_ideal(info)):
        return True
    if gazebo_topics:
        raise FrameError(
            f"these are Gazebo's topics, and the name {frame_id!r} does not tell whether that frame has x or z "
            "forward: set frame_axes to optical if it is the camera's <optical_frame_id>, and else to body"
        )
    return False


def _scopes(frame_id: str) -> list[str]:
    return re.split("::|/", frame_id.lower())


def _is_ideal(info: Any) -> bool:
    """Only a simulated lens has no distortion, and its centre at exactly half of the image's size."""
    k = numbers_of(info, "k")
    return (2 * k[2], 2 * k[5]) == (info.width, info.height) and not any(numbers_of(info, "d"))
