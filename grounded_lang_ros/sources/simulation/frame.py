"""Things on a table -> a colour and depth frame, with the truth about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import Camera
from ...errors import FrameError
from ...light import estimate_light
from ...view import Box, View
from .hand import Hand
from .room import SimulatedTable
from .scene import RayCast
from .sensor import Sensor
from .solid import Floats, Triple
from .things import Thing
from .viewpoint import KINECT, KINECT_SIZE_PX, Viewpoint, rays_of

DEFAULT_VIEWPOINT = Viewpoint()
DEFAULT_TABLE = SimulatedTable()


@dataclass(frozen=True, eq=False)
class SimulatedFrame:
    color: NDArray[np.uint8]  # RGB
    depth: NDArray[np.uint16]  # millimetres, 0 for none
    camera: Camera
    labels: NDArray[np.int32]  # i + 1 where things[i] is seen, else 0
    boxes: tuple[Box, ...]  # the whole of each thing, seen or not
    things: tuple[Thing, ...]
    hand_mask: NDArray[np.bool_]
    table_mask: NDArray[np.bool_]
    camera_to_table: Floats  # 4x4
    sensor: Sensor = field(repr=False)

    def with_noise(self, seed: int) -> SimulatedFrame:
        """Return the next frame of the same still scene, at a small share of the cost of rendering it."""
        color, depth = self.sensor.read(seed)
        return replace(self, color=color, depth=depth)

    def view(self, index: int) -> View:
        """Return the view of `things[index]`, cut by its true mask."""
        mask = self._mask(index)
        x, y, width, height = cv2.boundingRect(mask)
        crop = np.s_[y : y + height, x : x + width]
        light = estimate_light(self.color, self.table_mask)
        return View(self.color[crop], self.depth[crop], mask[crop], self.camera, (x, y), self.boxes[index], light)

    def pixel(self, index: int) -> tuple[int, int]:
        """Return the (x, y) that is farthest inside `things[index]`: where a person would click."""
        inside = cv2.distanceTransform(np.pad(self._mask(index), 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        y, x = np.unravel_index(inside.argmax(), inside.shape)
        return int(x), int(y)

    def _mask(self, index: int) -> NDArray[np.uint8]:
        mask = self.labels == range(len(self.things))[index] + 1
        if not mask.any():
            raise FrameError(f"thing {index}, {self.things[index].description}, is hidden or outside the picture")
        return mask.view(np.uint8)


def render(
    things: Sequence[Thing],
    seed: int = 0,
    *,
    size: tuple[int, int] = KINECT_SIZE_PX,
    camera: Camera | None = None,
    viewpoint: Viewpoint = DEFAULT_VIEWPOINT,
    table: SimulatedTable = DEFAULT_TABLE,
    hand: Hand | None = None,
    lamp: Triple = (1.0, 1.0, 1.0),
    exposure: float = 1.0,
    noise: float = 1.0,
) -> SimulatedFrame:
    """Return a frame of `size` = (width, height) pixels. The seed picks the sensor's noise.

    Without a `camera`, the picture shows at least what a Kinect's would. `lamp` and `exposure`
    multiply the linear light: (1, 0.8, 0.55) is a warm bulb, and 0.5 is one stop down. `noise=0`
    gives perfect depth with no holes.
    """
    width, height = size
    focal_px = KINECT.fx * min(width / KINECT_SIZE_PX[0], height / KINECT_SIZE_PX[1])
    camera = camera or Camera(focal_px, focal_px, (width - 1) / 2, (height - 1) / 2)
    rays = rays_of(camera, (width, height))
    scene = RayCast([thing.solid() for thing in things] + (hand.solids() if hand else []), table, viewpoint, rays)
    slopes = rays.directions[0] / rays.directions[2]
    sensor = Sensor(scene.radiance(lamp) * float(exposure), scene.depth_m, scene.facing, slopes, noise)
    hand_mask = scene.owner > len(things)
    labels = scene.owner * ~hand_mask
    boxes = tuple(thing.box(viewpoint) for thing in things)
    color, depth = sensor.read(seed)
    return SimulatedFrame(
        color, depth, camera, labels, boxes, tuple(things), hand_mask, scene.on_table, viewpoint.camera_to_table, sensor
    )
