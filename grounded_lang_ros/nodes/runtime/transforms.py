"""Transforms between frames, through tf2."""

from __future__ import annotations

import os
import threading
import time
from contextlib import suppress

import numpy as np
import rclpy
from builtin_interfaces import msg
from numpy.typing import NDArray
from rclpy.duration import Duration
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.time import Time

from ...errors import FrameError, SettingError

# A moving camera's transform may come a little after its image.
WAIT_S = 0.2
# The time that a new listener is given to find the broadcasters.
DISCOVERY_S = 3.0


class Transforms:
    """Listens on a node and thread of its own, so a callback of `node` may wait for a transform."""

    def __init__(self, node: Node) -> None:
        try:
            import tf2_ros
        except ImportError as error:
            raise SettingError(
                "target_frame, or a point in a frame other than the camera's, needs tf2_ros. Every ROS install has it "
                "and the pip wheels do not: build the package with colcon, or stay in the camera's frame"
            ) from error
        from scipy.spatial.transform import Rotation

        self._rotation = Rotation
        self._failure = tf2_ros.TransformException
        self._buffer = tf2_ros.Buffer()
        self._discovered_s = time.monotonic() + DISCOVERY_S
        rules = [word for name in ("/tf", "/tf_static") for word in ("-r", f"{name}:={node.resolve_topic_name(name)}")]
        listening = rclpy.create_node(
            f"_{node.get_name()}_tf_{os.getpid()}",
            namespace=node.get_namespace(),
            context=node.context,
            cli_args=["--ros-args", *rules],
            use_global_arguments=False,
            start_parameter_services=False,
        )
        self._listener = tf2_ros.TransformListener(self._buffer, listening)
        self._executor = SingleThreadedExecutor(context=node.context)
        self._executor.add_node(listening)
        # Not a daemon, which could be cut off inside DDS. It ends when ROS or the program does.
        threading.Thread(target=self._spin).start()

    def patience_s(self) -> float:
        """Return how long a transform that is not there yet is worth waiting for."""
        return max(WAIT_S, self._discovered_s - time.monotonic())

    def matrix(self, target: str, source: str, stamp: msg.Time, wait: bool = True) -> NDArray[np.float64]:
        """Return the 4x4 that takes points from `source` to `target` at `stamp`; a zero stamp means the latest."""
        timeout = Duration(seconds=self.patience_s() if wait else 0.0)
        try:
            found = self._buffer.lookup_transform(target, source, Time.from_msg(stamp), timeout).transform
        except self._failure as error:
            raise FrameError(f"tf cannot take {source!r} to {target!r}: {error}") from error
        turn, shift = found.rotation, found.translation
        matrix = np.eye(4)
        matrix[:3, :3] = self._rotation.from_quat([turn.x, turn.y, turn.z, turn.w]).as_matrix()
        matrix[:3, 3] = shift.x, shift.y, shift.z
        return matrix

    def forget(self) -> None:
        """Drop what moves. After time has jumped back, tf2 would refuse every new transform as old."""
        self._buffer.clear()

    def _spin(self) -> None:
        # rclpy ends a wait with one of several errors, by where the shutdown catches it.
        with suppress(Exception):
            while threading.main_thread().is_alive():
                self._executor.spin_once(0.2)
