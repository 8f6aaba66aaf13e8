"""The player node: plays a bag as if it were the camera, and the person too.

A bag with sentences is a lesson. What "this" means depends on every frame, so a lesson goes in
step with the learner: no frame is skipped, and the learner's time is the bag's. It teaches the same
at any rate or load.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from geometry_msgs.msg import Point, PointStamped
from rclpy.duration import Duration
from rclpy.node import Node
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, PointCloud2
from std_msgs.msg import Header

from ... import msg, srv
from ...errors import SettingError
from ...sources.bags import Click, Frame, Utterance
from ...sources.camera.topics import OWN_TOPICS
from ...stamps import NS_PER_S, nanoseconds
from ..messages.frames import camera_messages
from ..messages.stamps import stamp_of
from ..runtime.running import declare_settings, run_node
from ..runtime.transport import image_transport_settings
from ..runtime.waiting import steady_timer
from .settings import PlayerSettings

QUEUE_DEPTH = 5
# A frame that has not come out is sent again: the nodes may not have found each other yet.
RESEND_S = 1.0
# A bag's last frame is sent again this often, while it is held.
REPEAT_S = 0.25
CLICK_WAIT_S = 0.5
# The learner's time runs on by itself if it is not told for a few seconds that the lesson still plays.
STILL_PLAYING_S = 1.0
CLOCK_PERIOD_S = 0.02
# A player that is further behind than this goes on from where it is, not in a burst.
MAX_CATCH_UP_S = 0.1
# Between the passes of a bag with a single frame.
LONE_FRAME_PERIOD_S = 0.1
LEARNER_WAIT_S = 10.0
# A bag that is over sooner holds its last frame, as the nodes may still be finding each other.
SHORTEST_PLAY_S = 3.5
LAST_DELIVERY_S = 10.0


class _Stopped(Exception):
    pass


class PlayerNode(Node):
    def __init__(self) -> None:
        super().__init__("player")
        self._settings = settings = declare_settings(self, PlayerSettings)
        if not settings.bag:
            raise SettingError("bag is empty: give the path of a bag")
        self._bag = settings.read_bag(settings.bag, self._warn)
        self._changed = threading.Condition()
        self._stopping = False
        self._frame: Frame | None = None
        self._confirmed = False
        self._keeps_time = False
        self._in_step = self._bag.is_lesson
        self._bag_s, self._due_s = 0.0, 0.0
        self._clock_ns = 0
        self._connect()
        self._thread = ThreadPoolExecutor(1)
        self._playing = self._thread.submit(self._play)
        steady_timer(self, 0.1, self._exit_at_the_end)
        steady_timer(self, STILL_PLAYING_S, self._hold_time)

    def destroy_node(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        self._thread.shutdown()
        self._bag.close()
        super().destroy_node()

    def _connect(self) -> None:
        kinds = {"info": CameraInfo, "color": Image, "depth": Image, "points": PointCloud2}
        self._camera = {
            role: self.create_publisher(kinds[role], getattr(OWN_TOPICS, role), QUEUE_DEPTH)
            for role in self._bag.topics.by_role()
        }
        self._clicks = self.create_publisher(PointStamped, "clicked_point", 10)
        self._clock_out = self.create_publisher(Clock, "/clock", 1) if self._settings.clock else None
        self._listeners = list(self._camera.values())
        self._speakers: list[Any] = []
        if self._bag.is_lesson:
            self._talk: Any = self.create_client(srv.Talk, "talk")
            self._lesson_time: Any = self.create_client(srv.LessonTime, "learner/lesson_time")
            self._listeners += [self._clicks]
            self._speakers += [self.create_subscription(msg.DetectionArray, "detections", self._on_detections, 10)]

    def _exit_at_the_end(self) -> None:
        if self._playing.done():
            raise SystemExit(self._playing.result())

    def _play(self) -> int:
        self._await_the_nodes()
        if self._bag.is_lesson:
            self._keeps_time = self._wait(self._lesson_time.service_is_ready, LEARNER_WAIT_S, poll_s=0.02)
        self.get_logger().info(f"playing {self._bag.path}: {self._bag.topics}")
        started_s = time.monotonic()
        span_ns, period_s = self._play_once(shift_ns=0)
        self._pass_time(0.0, playing=False)
        shift_ns = 0
        while self._settings.loop:
            # Time goes on from pass to pass, so that objects which stay put keep their ids.
            shift_ns += span_ns + round(period_s * NS_PER_S)
            self._in_step = False
            self._keep_pace(self._bag_s + period_s, None)
            self._play_once(shift_ns)
        while not self._bag.is_lesson and time.monotonic() - started_s < SHORTEST_PLAY_S:
            self._wait(lambda: False, REPEAT_S)
            self._send_frame(wait=False)
        for publisher in self._camera.values():
            publisher.wait_for_all_acked(Duration(seconds=LAST_DELIVERY_S))
        self.get_logger().info("the bag has ended, so no more frames will come (set `loop` to keep it playing)")
        return 0

    def _play_once(self, shift_ns: int) -> tuple[int, float]:
        """Play the bag through. Return the span of its stamps, and the mean time between its frames."""
        first: Frame | None = None
        frames = span_ns = 0
        for number, event in enumerate(self._bag):
            if not number:
                self._bag_s = event.time_s
            if isinstance(event, Frame):
                first, frames = first or event, frames + 1
                span_ns = max(span_ns, event.stamp_ns - first.stamp_ns)
                self._show(replace(event, stamp_ns=event.stamp_ns + shift_ns))
            elif not shift_ns:
                self._keep_pace(event.time_s, None)
                if isinstance(event, Utterance):
                    self._say(event)
                else:
                    self._click(event)
        return span_ns, span_ns / NS_PER_S / (frames - 1) if span_ns else LONE_FRAME_PERIOD_S

    def _await_the_nodes(self) -> None:
        def absent() -> list[str]:
            unheard = [out.topic_name for out in self._listeners if not out.get_subscription_count()]
            return unheard + [into.topic_name for into in self._speakers if not self.count_publishers(into.topic_name)]

        while not self._wait(lambda: not absent(), 10.0, poll_s=0.05):
            self.get_logger().info(f"waiting for the nodes on {', '.join(absent())}")
        # A short bag could be over before the learner is up. But capture may also be run without one.
        self._wait(lambda: self.count_subscribers(self.resolve_topic_name("objects")) > 0, LEARNER_WAIT_S, poll_s=0.05)

    def _pass_time(self, elapsed_s: float, playing: bool = True) -> None:
        """Move the learner's time on, so that frames go stale and showings lapse as they did in the bag."""
        if not self._keeps_time:
            return
        with self._changed:
            self._keeps_time = playing
            passed = self._lesson_time.call_async(srv.LessonTime.Request(elapsed_s=elapsed_s, playing=playing))
        if not self._is_answered(passed):
            self._keeps_time = False
            self._warn("the learner does not follow the bag's time, so the lesson may differ: see the learner's log")

    def _hold_time(self) -> None:
        with self._changed:
            if self._keeps_time:
                self._lesson_time.call_async(srv.LessonTime.Request(playing=True))

    def _is_answered(self, call: Any) -> bool:
        call.add_done_callback(self._wake)
        return self._wait(call.done, self._settings.patience_s)

    def _show(self, frame: Frame) -> None:
        self._keep_pace(frame.time_s, frame)
        self._frame = frame
        self._send_frame(wait=self._in_step)

    def _say(self, utterance: Utterance) -> None:
        if not self._confirmed:
            self._send_frame(wait=True)
        # Not on `utterance`, where nothing would tell when a sentence that gets no reply has been dealt with.
        self._wait(self._talk.service_is_ready, self._settings.patience_s, poll_s=0.02)
        said = self._talk.call_async(srv.Talk.Request(text=utterance.text, overheard=True))
        if not self._is_answered(said):
            self._warn(f"no reply came to {utterance.text!r}: see the logs of the language and learner nodes")
        elif (status := said.result().status).code not in (status.OK, status.EMPTY_SENTENCE):
            self._warn(f"{utterance.text!r} was of no use: {status.message}")

    def _click(self, click: Click) -> None:
        x, y, z = click.point_m
        header = Header(stamp=stamp_of(self._frame.stamp_ns if self._frame else 0), frame_id=click.frame_id)
        self._clicks.publish(PointStamped(header=header, point=Point(x=x, y=y, z=z)))
        # A click gets no answer, and must not be overtaken by what follows it.
        self._clicks.wait_for_all_acked(Duration(seconds=CLICK_WAIT_S))

    def _send_frame(self, wait: bool) -> None:
        if self._frame is None:
            return
        messages, deadline = camera_messages(self._frame), time.monotonic() + self._settings.patience_s
        with self._changed:
            self._confirmed = False
        while True:
            for role, message in messages.items():
                self._camera[role].publish(message)
            if not wait:
                return
            self._in_step = self._wait(lambda: self._confirmed, RESEND_S)
            if self._in_step:
                return
            if time.monotonic() > deadline:
                # The frames up to the next sentence then go unawaited, or a long bag would never end.
                self._warn("a frame did not come out on `detections`, so the lesson may differ: see capture's log")
                return

    def _keep_pace(self, bag_s: float, coming: Frame | None) -> None:
        """Wait until `bag_s` is due, while /clock runs on from the last frame's stamp."""
        rate, elapsed_s = self._settings.rate, max(0.0, bag_s - self._bag_s)
        self._due_s = max(self._due_s + elapsed_s / rate, time.monotonic() - MAX_CATCH_UP_S)
        self._bag_s = bag_s
        while (left_s := self._due_s - time.monotonic()) > 0 or self._stopping:
            if self._clock_out and self._frame:
                now_ns = self._frame.stamp_ns + round((bag_s - left_s * rate - self._frame.time_s) * NS_PER_S)
                self._tick(min(now_ns, coming.stamp_ns) if coming else now_ns)
            self._wait(lambda: False, min(left_s, CLOCK_PERIOD_S) if self._clock_out else left_s)
        if coming:
            self._tick(coming.stamp_ns)
        self._pass_time(elapsed_s)

    def _tick(self, now_ns: int) -> None:
        # A clock that stepped back would make every listener drop its transforms.
        if self._clock_out and now_ns > self._clock_ns:
            self._clock_ns = now_ns
            self._clock_out.publish(Clock(clock=stamp_of(now_ns)))

    def _wait(self, condition: Callable[[], bool], timeout_s: float, poll_s: float = 3600.0) -> bool:
        deadline = time.monotonic() + timeout_s
        with self._changed:
            while not (self._stopping or condition()) and (left_s := deadline - time.monotonic()) > 0:
                self._changed.wait(min(left_s, poll_s))
            if self._stopping:
                raise _Stopped
            return condition()

    def _on_detections(self, seen: msg.DetectionArray) -> None:
        with self._changed:
            frame = self._frame
            if frame and (nanoseconds(seen.header.stamp), seen.header.frame_id) == (frame.stamp_ns, frame.frame_id):
                self._confirmed = True
                self._changed.notify_all()

    def _wake(self, _: object) -> None:
        with self._changed:
            self._changed.notify_all()

    def _warn(self, warning: str) -> None:
        self.get_logger().warning(warning)


def main() -> int:
    with image_transport_settings():
        return run_node(PlayerNode)
