"""Frames to the messages that a camera would send."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, Image, PointCloud2, PointField
from std_msgs.msg import Header

from ...sources.camera.axes import BODY_R
from ...sources.camera.calibration import camera_info_fields
from ...sources.camera.frames import Frame
from .stamps import stamp_of


def header_of(frame: Frame) -> Header:
    return Header(stamp=stamp_of(frame.stamp_ns), frame_id=frame.frame_id)


def camera_messages(frame: Frame) -> dict[str, Any]:
    """Return a frame's messages by role, in the order to send them."""
    header = header_of(frame)
    if frame.cloud is not None:
        return {"points": _cloud_message(frame.cloud, header)}
    height, width = frame.depth.shape
    lens = camera_info_fields(frame.camera)
    if frame.camera_to_frame is not None:
        lens["r"] = BODY_R
    return {
        "info": CameraInfo(header=header, height=height, width=width, **lens | {"d": lens["d"].tolist()}),
        "color": image_message(frame.color, "rgb8", header),
        "depth": image_message(frame.depth.astype("<u2", copy=False), "16UC1", header),
    }


def image_message(image: NDArray[Any], encoding: str, header: Header) -> Image:
    height, width = image.shape[:2]
    message = Image(header=header, height=height, width=width, encoding=encoding, step=image.nbytes // height)
    # Assigning to `data` would check every byte in Python.
    message.data.frombytes(np.ascontiguousarray(image).data.cast("B"))
    return message


def _cloud_message(cloud: Any, header: Header) -> PointCloud2:
    layout = {name: getattr(cloud, name) for name in ("height", "width", "is_bigendian", "point_step", "row_step")}
    fields = [PointField(name=f.name, offset=f.offset, datatype=f.datatype, count=f.count) for f in cloud.fields]
    message = PointCloud2(header=header, fields=fields, **layout)
    message.data.frombytes(memoryview(cloud.data))
    return message
