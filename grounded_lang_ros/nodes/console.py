"""The console node: joins the teaching page to the robot's services and topics."""

from __future__ import annotations

import asyncio
import dataclasses
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from geometry_msgs.msg import Point, PointStamped
from rclpy.node import Node
from rclpy.qos import QoSProfile
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Empty, Header, String

from .. import msg
from ..console.server import serving
from ..console.settings import ConsoleSettings
from ..errors import GroundedLangError, SettingError
from .client import Client
from .runtime.running import declare_settings

TOPICS = {
    "preview/compressed": (CompressedImage, QoSProfile(depth=1)),
    "detections": (msg.DetectionArray, QoSProfile(depth=5)),
    "capture_status": (msg.CaptureStatus, QoSProfile(depth=10)),
    "reply": (String, QoSProfile(depth=10)),
}
# The page says by itself which node is missing, so a request need not wait long for one.
DISCOVERY_S = 1.0


class RosRobot:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._clicks = client.node.create_publisher(PointStamped, "clicked_point", 10)
        self._new_table = client.node.create_publisher(Empty, "new_table", 1)

    def call(self, service: str, **fields: Any) -> Any:
        return self._client.call(service, discovery_s=DISCOVERY_S, **fields)

    def serves(self, service: str) -> bool:
        return self._client.ready(service)

    @contextmanager
    def listen(self, topic: str, callback: Callable[[Any], None]) -> Iterator[None]:
        kind, qos = TOPICS[topic]
        subscription = self._client.subscribe(topic, kind, callback, qos)
        try:
            yield
        finally:
            self._client.unsubscribe(subscription)

    def point_at(self, point: Point, frame_id: str) -> None:
        self._clicks.publish(PointStamped(header=Header(frame_id=frame_id), point=point))

    def can_lay_table(self) -> bool:
        return self._new_table.get_subscription_count() > 0

    def lay_table(self) -> None:
        self._new_table.publish(Empty())


def declare_with_secret_token(node: Node) -> ConsoleSettings:
    """Every node can read a declared parameter, so the token's value is taken away before it is declared."""
    given = node._parameter_overrides.pop("token", None)
    token = given.value if given else ""
    if not isinstance(token, str):
        raise SettingError("token was read as a number or a list: put it in quotes")
    return dataclasses.replace(declare_settings(node, ConsoleSettings), token=token)


async def serve_until_stopped() -> None:
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    with Client("/", "console", sys.argv) as client:
        async with serving(RosRobot(client), declare_with_secret_token(client.node)) as address:
            # Not the node's logger: every node can read /rosout, and the address may hold the token.
            print(f"The teaching page is at {address}", flush=True)
            await stopped.wait()


def main() -> int:
    try:
        asyncio.run(serve_until_stopped())
    except GroundedLangError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    return 0
