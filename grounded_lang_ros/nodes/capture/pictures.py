"""Pictures for people: the preview and the annotated image. Neither is made while nobody subscribes."""

from __future__ import annotations

import time
from collections import deque
from typing import Any

import cv2
import numpy as np
from rclpy.node import Node
from sensor_msgs.msg import CompressedImage, Image

from ... import msg
from ...drawing import annotate
from ...sources.camera.frames import Frame
from ...stamps import nanoseconds
from ..messages.frames import header_of, image_message

PREVIEW_WIDTH_PX = 960
PREVIEW_QUALITY = 80
# Every second frame of 30 a second, with room for jitter.
PREVIEW_INTERVAL_S = 0.055
# Frames wait here for the learner's words.
KEPT_FRAMES = 10


class Pictures:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._previews = node.create_publisher(CompressedImage, "preview/compressed", 1)
        self._annotated = node.create_publisher(Image, "annotated", 1)
        self._detections: Any = None
        self._frames: deque[Frame] = deque(maxlen=KEPT_FRAMES)
        self._previewed_s = 0.0

    def refresh(self) -> None:
        """Ask the learner for words only while they are drawn, as it labels objects only while somebody asks."""
        if not self._annotated.get_subscription_count():
            self.close()
        elif self._detections is None:
            self._detections = self._node.create_subscription(msg.DetectionArray, "detections", self._draw, 1)

    def close(self) -> None:
        if self._detections is not None:
            self._node.destroy_subscription(self._detections)
        self._detections = None
        self._frames.clear()

    def keep(self, frame: Frame) -> None:
        if self._detections is not None:
            self._frames.appendleft(frame)

    def preview(self, frame: Frame) -> None:
        now = time.monotonic()
        if now - self._previewed_s < PREVIEW_INTERVAL_S or not self._previews.get_subscription_count():
            return
        self._previewed_s = now
        color: Any = frame.color
        if (scale := PREVIEW_WIDTH_PX / color.shape[1]) < 1:
            color = cv2.resize(color, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR)
        _, jpeg = cv2.imencode(
            ".jpg", cv2.cvtColor(color, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, PREVIEW_QUALITY]
        )
        message = CompressedImage(header=header_of(frame), format="rgb8; jpeg compressed bgr8")
        message.data.frombytes(jpeg.tobytes())
        self._previews.publish(message)

    def _draw(self, seen: msg.DetectionArray) -> None:
        stamp_ns = nanoseconds(seen.header.stamp)
        frame = next((frame for frame in self._frames.copy() if frame.stamp_ns == stamp_ns), None)
        if frame and seen.source == self._node.get_fully_qualified_name():
            labelled = [(np.reshape(item.outline, (-1, 2)), item.caption) for item in seen.detections]
            self._annotated.publish(image_message(annotate(frame.color, labelled), "rgb8", seen.header))
