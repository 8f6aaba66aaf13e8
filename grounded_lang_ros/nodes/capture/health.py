"""How capture is doing, told alike to the log, to /diagnostics and, by `capture_status`, to the learner."""

from __future__ import annotations

import math
import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from ... import msg
from ...dialogue.status import Code, Status
from ...sources.camera.diagnosis import Repeats
from ..messages.statuses import status_message
from .camera_input import CameraInput

STATUS_QOS = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Finding a camera takes a moment, and is no cause for a warning.
START_GRACE_S = 4.0


class Health:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._statuses = node.create_publisher(msg.CaptureStatus, "capture_status", STATUS_QOS)
        self._diagnostics = node.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self._frames = self._refused_frames = self._unused_labels = 0
        self._counted = (0, time.monotonic())
        self.restart()

    def restart(self) -> None:
        self._started_s = time.monotonic()
        self._seen = (Status(), -math.inf)
        self._refusal = ("", -math.inf)
        self._repeats = Repeats()
        # A table may really be far away, so this is said only once.
        self._doubts = Repeats(math.inf)
        self._owes_good_news, self._labelled = True, False

    def saw(self, status: Status, doubt: str, remark: str = "") -> None:
        """`remark` tells what was made of a label image. With one, a table need not be in view."""
        self._frames += 1
        self._labelled = bool(remark)
        if remark and status.code == Code.OK:
            status = Status(Code.OK, f"{remark}, but {doubt}" if doubt else remark)
            if self._doubts.is_news(status.message):
                log = self._node.get_logger()
                log.warning(status.message) if doubt else log.info(status.message)
        elif doubt and status.code == Code.OK:
            status = Status(Code.OK, f"a table is in view, but {doubt}")
            if self._doubts.is_news(doubt):
                self._node.get_logger().warning(status.message)
        self._seen = (status, time.monotonic())

    def refused(self, problem: str, details: str = "") -> None:
        self._refused_frames += 1
        self._refusal = (problem, time.monotonic())
        self._warn(problem, details)

    def labels_unused(self, problem: str) -> None:
        self._unused_labels += 1
        self._refusal = (problem, time.monotonic())
        # Labels that were under way when capture began to listen are no cause for a warning.
        if time.monotonic() - self._started_s > START_GRACE_S:
            self._warn(problem)

    def report(self, camera: CameraInput | None, busy: bool) -> None:
        status, name = self._status(camera, busy), self._node.get_fully_qualified_name()
        well = status.code == Code.OK
        if well and self._owes_good_news and self._seen[1] > self._refusal[1]:
            self._owes_good_news = False
            news = "so are their labels" if self._labelled else "the table is in view"
            self._node.get_logger().info(f"frames are arriving, and {news}")
        elif camera and not well and time.monotonic() - self._started_s > START_GRACE_S:
            self._warn(status.message)
        self._statuses.publish(msg.CaptureStatus(source=name, status=status_message(status)))
        self._diagnostics.publish(self._diagnostic(name, status, camera))

    def _status(self, camera: CameraInput | None, busy: bool) -> Status:
        now = time.monotonic()
        if camera is None:
            name = self._node.get_fully_qualified_name()
            return Status(Code.NO_CAMERA, f"capture is not active: `ros2 lifecycle set {name} activate`")
        if now - self._seen[1] < camera.patience_s:
            return self._seen[0]
        problem = self._refusal[0] if now - self._refusal[1] < camera.patience_s else ""
        if busy and not problem:
            return Status(
                Code.NO_CAMERA, "a frame is taking seconds: a first run compiles, or the machine is overloaded"
            )
        return Status(Code.NO_CAMERA, camera.explain(problem))

    def _diagnostic(self, name: str, status: Status, camera: CameraInput | None) -> DiagnosticArray:
        (frames_before, then), now = self._counted, time.monotonic()
        self._counted = (self._frames, now)
        values = {
            "rate_hz": f"{(self._frames - frames_before) / (now - then):.1f}",
            "frames": self._frames,
            "refused_frames": self._refused_frames,
        }
        if self._unused_labels:
            values["unused_label_images"] = self._unused_labels
        level = {Code.OK: DiagnosticStatus.OK, Code.NO_TABLE: DiagnosticStatus.WARN}.get(status.code)
        entry = DiagnosticStatus(
            level=level or (DiagnosticStatus.ERROR if camera else DiagnosticStatus.WARN),
            name=name,
            message=status.message or "OK",
            hardware_id=str(camera.topics) if camera else "",
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        array = DiagnosticArray(status=[entry])
        array.header.stamp = self._node.get_clock().now().to_msg()
        return array

    def _warn(self, problem: str, details: str = "") -> None:
        if self._repeats.is_news(problem):
            self._owes_good_news = True
            self._node.get_logger().warning(f"{problem}\n{details}".strip())
