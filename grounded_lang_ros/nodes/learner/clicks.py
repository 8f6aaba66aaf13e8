"""Points on `clicked_point`, which say what "this" is."""

from __future__ import annotations

import math
import time
from contextlib import suppress
from functools import partial
from typing import Any

from geometry_msgs.msg import PointStamped
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

from ...dialogue.moment import Moment
from ...dialogue.scene import Scene
from ...dialogue.tracked_frame import TrackedFrame
from ...errors import FrameError, GroundedLangError
from ..messages.stamps import stamp_of
from ..runtime.transforms import Transforms
from ..runtime.waiting import Turns, Worker, until


class Clicks:
    """A click that has to wait for its transform holds up only the sentences after it, through `turns`."""

    def __init__(self, node: Node, scene: Scene, turns: Turns) -> None:
        self._node, self._scene, self._turns = node, scene, turns
        # Made at the first need, as following /tf in Python costs much of a core on a large robot.
        self._transforms: Transforms | None = None
        self.last_s = -math.inf  # by the machine's clock
        take: Any = self._take  # rclpy awaits a coroutine, though its annotations do not say so
        node.create_subscription(PointStamped, "clicked_point", take, 10, callback_group=ReentrantCallbackGroup())

    async def _take(self, click: PointStamped) -> None:
        moment = self._scene.now()
        self.last_s = time.monotonic()
        moment.attend("")  # a click that comes to nothing must not leave "this" on the object before
        try:
            if all(click.header.frame_id in ("", tracked.pose_frame) for tracked in moment.tracked_frames()):
                moment.show(moment.object_at(partial(self._point, click, False)))
                return
            async with self._turns:
                moment.show(await self._across_frames(click, moment))
        except GroundedLangError as error:
            self._node.get_logger().warning(f"ignored a clicked point: {error}")

    async def _across_frames(self, click: PointStamped, moment: Moment) -> str:
        if self._transforms is None:
            starter = Worker(self._node)  # importing tf2 and making its node take most of a second
            try:
                self._transforms = await starter.run(partial(Transforms, self._node))
            finally:
                starter.close()

        def find() -> str:
            # Boxes are where the camera was at its frame's stamp. The click's own stamp is of RViz's clock.
            with suppress(FrameError):
                return moment.object_at(partial(self._point, click, False))
            # A new listener has nothing from before the click, so the newest frame goes with the newest transform.
            return self._scene.now().object_at(partial(self._point, click, True))

        def found() -> bool:
            with suppress(FrameError):
                return bool(find())
            return False

        await until(self._node, found, self._transforms.patience_s())
        return find()

    def _point(self, click: PointStamped, latest: bool, tracked: TrackedFrame) -> tuple[float, float, float]:
        point = (click.point.x, click.point.y, click.point.z)
        if self._transforms is None or click.header.frame_id in ("", tracked.pose_frame):
            return point
        stamp = stamp_of(0 if latest else tracked.stamp_ns)
        matrix = self._transforms.matrix(tracked.pose_frame, click.header.frame_id, stamp, wait=False)
        return tuple(matrix[:3] @ (*point, 1.0))
