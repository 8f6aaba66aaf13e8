"""The simulated camera: a table of random things, laid anew at each message on `new_table`."""

from __future__ import annotations

import itertools
import time

from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Empty

from ...sources.bags.writer import FRAME_ID
from ...sources.camera.frames import Frame
from ...sources.camera.topics import OWN_TOPICS
from ...sources.simulation import random_things, render
from ...stamps import NS_PER_S
from ..messages.frames import camera_messages
from ..runtime.running import declare_settings, run_node
from .settings import SimulatedCameraSettings

QUEUE_DEPTH = 5
# Each table is a recording of its own. Stamps that jump back make capture forget the last table's objects;
# otherwise it could take a new blue ball for the blue cube that has just vanished, and the lesson would pass to it.
SETBACK_NS = 60 * NS_PER_S


class SimulatedCameraNode(Node):
    def __init__(self) -> None:
        super().__init__("simulated_camera")
        self._settings = declare_settings(self, SimulatedCameraSettings)
        self._noise_seeds = itertools.count()
        self._lay_table(0)
        self._camera = {
            role: self.create_publisher(kind, getattr(OWN_TOPICS, role), QUEUE_DEPTH)
            for role, kind in {"info": CameraInfo, "color": Image, "depth": Image}.items()
        }
        self.create_subscription(Empty, "new_table", lambda _: self._lay_table(self._table_number + 1), 1)
        self.create_timer(1 / self._settings.rate_hz, self._send_frame)

    def _lay_table(self, number: int) -> None:
        self._table_number = number
        self._table = render(random_things(self._settings.seed + number, self._settings.objects))

    def _send_frame(self) -> None:
        seen = self._table.with_noise(next(self._noise_seeds))
        stamp_ns = time.time_ns() - self._table_number * SETBACK_NS
        frame = Frame(seen.color, seen.depth, seen.camera, stamp_ns, FRAME_ID, stamp_ns / NS_PER_S)
        for role, message in camera_messages(frame).items():
            self._camera[role].publish(message)


def main() -> int:
    return run_node(SimulatedCameraNode)
