"""The pixels of one object in one frame, and what the rest of that frame showed of it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .camera import Camera, depth_in_mm
from .errors import FrameError
from .light import Light, estimate_light

# The pretrained encoder's input. No feature gains from more pixels, so none are sent or stored.
MAX_KEPT_SIDE_PX = 224
# A picture that its object fills more of is a crop, and shows too little else to judge the light by.
MAX_SHARE_OF_FRAME = 0.25
# Wider than any estimate, and narrow enough to refuse a light given in 0 to 255.
LIGHT_RANGE = (0.001, 20)


@dataclass(frozen=True)
class Box:
    """An oriented box in the camera's optical frame. Its z axis is the table's normal, x its longer level side."""

    center_m: tuple[float, float, float]
    size_m: tuple[float, float, float]
    quaternion: tuple[float, float, float, float]  # x, y, z, w

    def transformed(self, matrix: NDArray[np.float64]) -> Box:
        """Return the same box in the frame that the 4x4 `matrix` leads to."""
        from scipy.spatial.transform import Rotation  # slow to import, and only `target_frame` needs it

        x, y, z = matrix[:3, :3] @ self.center_m + matrix[:3, 3]
        turn = Rotation.from_matrix(matrix[:3, :3]) * Rotation.from_quat(self.quaternion)
        return Box((x, y, z), self.size_m, tuple(turn.as_quat()))

    @property
    def axes(self) -> NDArray[np.float64]:
        """The directions of its x, y and z, as rows."""
        *axis, w = self.quaternion
        sine = math.hypot(*axis)
        return cv2.Rodrigues(np.multiply(axis, -2 * math.atan2(sine, w) / (sine or 1)))[0].astype(np.float64)

    def distance_m(self, point_m: tuple[float, float, float]) -> float:
        """Return how far a point lies outside the box; 0 inside it."""
        local = self.axes @ np.subtract(point_m, self.center_m)
        return float(np.linalg.norm(np.maximum(np.abs(local) - np.divide(self.size_m, 2), 0)))


@dataclass(frozen=True)
class Surroundings:
    """What only the whole frame shows of an object. It is sent and stored with the view."""

    box: Box | None = None
    light: Light | None = None
    covered: bool = False

    def __post_init__(self) -> None:
        _checked_box(self.box)
        if self.light is not None:
            _checked_light(self.light)


class View:
    """Arrays of one size, cut from a frame at pixel `origin` = (x, y).

    `color` is RGB uint8. `depth` is given as uint16 millimetres or float metres, and is held as
    millimetres with 0 for none. Either may be absent. Without a mask, the object is all that has
    depth, or the whole picture. `camera` describes the whole frame. The arrays are copied, so a
    camera driver may reuse its buffers.

    `light` is what `estimate_light` makes of the frame. A view that is given a whole frame, a mask and
    a camera finds it by itself, and a crop without it is taken as it looks. `covered` says that a part
    of the object is hidden.
    """

    def __init__(
        self,
        color: NDArray[Any] | None = None,
        depth: NDArray[Any] | None = None,
        mask: NDArray[Any] | None = None,
        camera: Camera | None = None,
        origin: tuple[int, int] = (0, 0),
        box: Box | None = None,
        light: Light | None = None,
        covered: bool = False,
    ) -> None:
        self.color: NDArray[np.uint8] | None = None if color is None else check_color(np.array(color, order="C"))
        self.depth: NDArray[np.uint16] | None = None if depth is None else depth_in_mm(np.array(depth, order="C"))
        if self.depth is not None:
            whole = self.depth > 0
        elif self.color is not None:
            whole = np.ones(self.color.shape[:2], bool)
        else:
            raise FrameError("a view needs colour, depth or both")
        self.mask: NDArray[np.bool_] = whole if mask is None else np.array(mask, bool, order="C")
        sizes = {self.mask.shape, *(image.shape[:2] for image in (self.color, self.depth) if image is not None)}
        if len(sizes) > 1:
            raise FrameError(f"a view's colour, depth and mask must be of one size, not {sorted(sizes)}")
        if not self.mask.any():
            raise FrameError("a view's mask is empty: it must cover the object")
        if (self.depth is not None or camera is not None) and not isinstance(camera, Camera):
            raise FrameError("a view with depth needs its camera: pass camera=Camera(fx, fy, cx, cy)")
        self.camera = camera
        self.origin = (int(origin[0]), int(origin[1]))
        self.box, self.covered = _checked_box(box), bool(covered)
        self.light = self._own_light() if light is None else _checked_light(light)
        # Feature blocks by the name and version of what computed them, so that each is computed once.
        self.features: dict[str, dict[str, NDArray[np.float32]]] = {}
        self._reduced: View | None = None

    def __repr__(self) -> str:
        height, width = self.mask.shape
        return f"<View {width}x{height} at {self.origin}>"

    @property
    def surroundings(self) -> Surroundings:
        return Surroundings(self.box, self.light, self.covered)

    def _own_light(self) -> Light | None:
        if self.color is None or self.camera is None or self.origin != (0, 0):
            return None
        is_frame = max(self.mask.shape) > MAX_KEPT_SIDE_PX and self.mask.mean() < MAX_SHARE_OF_FRAME
        return estimate_light(self.color) if is_frame and self.color[~self.mask].any() else None

    def reduced(self) -> View:
        """Return this view with no side over `MAX_KEPT_SIDE_PX`: what features see, and what a memory keeps."""
        if max(self.mask.shape) <= MAX_KEPT_SIDE_PX:
            return self
        if self._reduced is None:
            self._reduced = self._thinned()
        return self._reduced

    def _thinned(self) -> View:
        x, y, width, height = cv2.boundingRect(self.mask.view(np.uint8))
        # Whole pixels are picked, because averaging would blend the object with what lies behind it.
        step = -(-max(width, height) // MAX_KEPT_SIDE_PX)
        if not self.mask[y : y + height : step, x : x + width : step].any():
            x += int(self.mask[y, x:].argmax()) % step
        picked = np.s_[y : y + height : step, x : x + width : step]
        camera = self.camera and Camera(
            self.camera.fx / step,
            self.camera.fy / step,
            (self.camera.cx - self.origin[0] - x) / step,
            (self.camera.cy - self.origin[1] - y) / step,
            self.camera.distortion,
        )
        color, depth = (None if image is None else image[picked] for image in (self.color, self.depth))
        return View(color, depth, self.mask[picked], camera, **vars(self.surroundings))


def _checked_box(box: Box | None) -> Box | None:
    if box is None:
        return None
    if not isinstance(box, Box):
        raise FrameError(f"a view's box must be a Box(center_m, size_m, quaternion), not {box!r}")
    center_m, size_m, quaternion = _finite(box.center_m, 3), _finite(box.size_m, 3), _finite(box.quaternion, 4)
    if not (center_m and size_m and min(size_m) > 0 and any(quaternion)):
        raise FrameError(f"a view's box needs a centre, three positive sides and a rotation, all finite, not {box}")
    return Box(center_m, size_m, quaternion)


def _checked_light(light: Light) -> Light:
    low, high = LIGHT_RANGE
    if not (shares := _finite(light, 3)) or min(shares) < low or max(shares) > high:
        raise FrameError(
            f"light is {light!r}: give the linear red, green and blue of white, "
            f"each from {low} to {high}, where (1, 1, 1) is full white light"
        )
    return shares


def _finite(values: Any, count: int) -> tuple[Any, ...]:
    """Return so many finite numbers as floats, or none if that is not what was given."""
    try:
        numbers = np.asarray(values, float)
    except (TypeError, ValueError):
        return ()
    return tuple(numbers.tolist()) if numbers.shape == (count,) and np.isfinite(numbers).all() else ()


def check_color(color: NDArray[Any]) -> NDArray[np.uint8]:
    if color.dtype != np.uint8 or color.ndim != 3 or color.shape[2] != 3:
        raise FrameError(f"colour is {color.dtype} of shape {color.shape}: give RGB uint8, height x width x 3")
    return color
