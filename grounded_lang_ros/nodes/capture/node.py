"""The capture node: frames in, tracked objects out.

Messages are received and paired on the executor's thread. One worker thread takes the newest
pair whenever it is free, so a slow frame delays neither the next one nor the node's services.
"""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn

from ... import features, msg, perception
from ...dialogue.status import Code, Status
from ...errors import FrameError, NoTableError
from ...perception import LabelSegmenter, PerceptionSettings, Tracker
from ...perception.segmentation.labelled import spell_left_out
from ...perception.segmentation.table import no_table
from ...sources.camera.frames import Frame
from ..messages.frames import header_of
from ..messages.objects import OBJECTS_QOS, ObjectEncoder
from ..messages.stamps import stamp_of
from ..messages.statuses import status_from, status_message
from ..runtime.running import declare_settings, run_node
from ..runtime.transforms import Transforms
from ..runtime.transport import image_transport_settings
from ..runtime.waiting import steady_timer
from .camera_input import CameraInput
from .health import Health
from .pictures import Pictures
from .settings import CaptureSettings

GRAPH_PERIOD_S = 0.2
REPORT_PERIOD_S = 1.0


class CaptureNode(LifecycleNode):
    def __init__(self) -> None:
        super().__init__("capture")
        fixed = [field.name for field in fields(CaptureSettings) if field.name != "target_frame"]
        self._transforms: Transforms | None = None
        self._use(declare_settings(self, CaptureSettings, self._use, fixed))
        limits = declare_settings(self, PerceptionSettings, self._use_perception)
        self._labels: Any = None  # of the frame that is being worked on
        self._labeller = LabelSegmenter(lambda _: self._labels)
        self._tracker = Tracker(limits, self._labeller) if self._settings.label_topic else Tracker(limits)
        self._encoder = ObjectEncoder()
        self._objects = self.create_publisher(msg.ObjectArray, "objects", OBJECTS_QOS)
        self._pictures = Pictures(self)
        self._health = Health(self)
        self._input: CameraInput | None = None
        self._last: tuple[Frame, msg.ObjectArray] | None = None
        # Before any subscription, so that a bag does not play while this compiles.
        perception.warm_up()
        features.warm_up()
        self._worker = NewestOnly(self._work)
        self._graph_timer = steady_timer(self, GRAPH_PERIOD_S, self._follow_graph)
        self._graph_timer.cancel()
        steady_timer(self, REPORT_PERIOD_S, lambda: self._health.report(self._input, self._worker.busy))
        if self._settings.autostart:
            self.trigger_configure()
            self.trigger_activate()

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._input = CameraInput(self, self._settings, self._worker.offer, self._health.labels_unused)
        self._health.restart()
        self._graph_timer.reset()
        return super().on_activate(state)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._stop_listening()
        return super().on_deactivate(state)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._stop_listening()
        return super().on_shutdown(state)

    def destroy_node(self) -> None:
        self._worker.close()
        super().destroy_node()

    def _use(self, settings: CaptureSettings) -> None:
        if settings.target_frame and self._transforms is None:
            self._transforms = Transforms(self)
        self._settings = settings

    def _use_perception(self, settings: PerceptionSettings) -> None:
        self._tracker.settings = settings

    def _follow_graph(self) -> None:
        if self._input:
            self._input.refresh()
            self._pictures.refresh()

    def _stop_listening(self) -> None:
        self._graph_timer.cancel()
        self._pictures.close()
        if self._input:
            self._input.close()
        self._input = None

    def _work(self, decode: Callable[[], Frame]) -> None:
        try:
            frame = decode()
            objects = self._seen_before(frame) or self._look_at(frame)
            self._last = (frame, objects)
            self._pictures.keep(frame)
            self._objects.publish(objects)
            self._pictures.preview(frame)
            self._health.saw(status_from(objects.status), frame.doubt, self._remark())
        except FrameError as error:
            self._health.refused(str(error))
        except Exception as error:  # whatever it is, the next frame gets its chance
            self._health.refused(Status.of(error).message, traceback.format_exc())

    def _remark(self) -> str:
        if not self._settings.label_topic:
            return ""
        remarks = [f"masks come from {self._settings.label_topic}"]
        if not self._labeller.on_table:
            remarks.append("no table is in view, so boxes cover only what is seen")
        if self._labeller.left_out:
            remarks.append(spell_left_out(self._labeller.left_out))
        return "; ".join(remarks)

    def _seen_before(self, frame: Frame) -> msg.ObjectArray | None:
        """The player sends a frame again to keep it fresh. The tracker must not count it twice."""
        if self._last and self._last[1].status.code == Code.OK and frame.repeats(self._last[0]):
            return self._last[1]
        return None

    def _look_at(self, frame: Frame) -> msg.ObjectArray:
        height, width = frame.depth.shape
        target = self._settings.target_frame.lstrip("/") or frame.frame_id
        seen = msg.ObjectArray(
            header=header_of(frame),
            source=self.get_fully_qualified_name(),
            pose_frame=target,
            width=width,
            height=height,
        )
        try:
            to_target = self._camera_to(target, frame)
            self._labels = frame.labels
            tracks = self._tracker.update(frame.color, frame.depth, frame.camera, frame.stamp_s, to_target)
            seen.camera_to_frame = [] if to_target is None else to_target.ravel().tolist()
            seen.objects = self._encoder.encode(tracks, to_target)
            seen.hand, seen.hand_object_id = self._tracker.gesture.hand, self._tracker.gesture.object_id
        except FrameError as error:
            # The decoder saw the depth before it became millimetres, so it can tell its unit better.
            cause = no_table(frame.doubt) if isinstance(error, NoTableError) and frame.depth.any() else error
            seen.status = status_message(Status.of_frame(cause))
        return seen

    def _camera_to(self, target: str, frame: Frame) -> NDArray[np.float64] | None:
        if target == frame.frame_id or self._transforms is None:
            return frame.camera_to_frame
        if self._last and frame.stamp_ns < self._last[0].stamp_ns:
            self._transforms.forget()
        matrix = self._transforms.matrix(target, frame.frame_id, stamp_of(frame.stamp_ns))
        return matrix if frame.camera_to_frame is None else matrix @ frame.camera_to_frame


class NewestOnly:
    """A thread that works on the newest thing offered. What it had no time for is dropped."""

    def __init__(self, work: Callable[[Callable[[], Frame]], None]) -> None:
        self.busy = False
        self._work = work
        self._newest: Callable[[], Frame] | None = None
        self._closed = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def offer(self, item: Callable[[], Frame]) -> None:
        with self._changed:
            self._newest = item
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._newest or self._closed)
                item, self._newest = self._newest, None
            if self._closed or item is None:
                return
            self.busy = True
            self._work(item)
            self.busy = False


def main() -> int:
    with image_transport_settings():
        return run_node(CaptureNode)
