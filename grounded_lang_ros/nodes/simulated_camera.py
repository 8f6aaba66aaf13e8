"""The simulated camera: a table of random things, laid anew at each message on `new_table`."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Empty

from ..console.settings import SimulatedCameraSettings
from ..sources.bags.writer import FRAME_ID
from ..sources.frames import Frame
from ..sources.simulation import SimulatedFrame, random_things, render
from ..sources.topics import OWN_TOPICS
from .frame_messages import camera_messages
from .runtime import declare_settings, run_node

QUEUE_DEPTH = 5
# The table is cleared first, as a real one would be. Otherwise a new thing could be taken for the one that lay there.
CLEARED_S = 0.6


class SimulatedCameraNode(Node):
    def __init__(self) -> None:
        super().__init__("simulated_camera")
        self._settings = declare_settings(self, SimulatedCameraSettings)
        self._table_seeds = itertools.count(self._settings.seed)
        self._noise_seeds = itertools.count()
        self._cleared = render([])
        self._scenes = self._lay_table(cleared_frames=0)
        self._camera = {
            role: self.create_publisher(kind, getattr(OWN_TOPICS, role), QUEUE_DEPTH)
            for role, kind in {"info": CameraInfo, "color": Image, "depth": Image}.items()
        }
        self.create_subscription(Empty, "new_table", self._on_new_table, 1)
        self.create_timer(1 / self._settings.rate_hz, self._send_frame)

    def _on_new_table(self, _: Empty) -> None:
        self._scenes = self._lay_table(round(CLEARED_S * self._settings.rate_hz))

    def _lay_table(self, cleared_frames: int) -> Iterator[SimulatedFrame]:
        table = render(random_things(next(self._table_seeds), self._settings.objects))
        return itertools.chain([self._cleared] * cleared_frames, itertools.repeat(table))

    def _send_frame(self) -> None:
        seen = next(self._scenes).with_noise(next(self._noise_seeds))
        now_ns = self.get_clock().now().nanoseconds
        frame = Frame(seen.color, seen.depth, seen.camera, now_ns, FRAME_ID, now_ns / 1e9)
        for role, message in camera_messages(frame).items():
            self._camera[role].publish(message)


def main() -> int:
    return run_node(SimulatedCameraNode)


if __name__ == "__main__":
    raise SystemExit(main())
