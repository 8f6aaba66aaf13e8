"""A camera's messages to frames that can be trusted. The capture node and the bag reader both use this."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..camera import Camera
from ..errors import FrameError
from .calibration import decode_camera, same_shape
from .cloud_messages import OPTICAL_TO_BODY, Lens, decode_cloud
from .images import decode_color, decode_depth
from .pairing import NS_PER_S, Pair, stamp_ns_of

# No transport holds an image back for longer, so a wider gap between stamps means two clocks.
MAX_LAG_S = 10.0

_REGISTER = "turn on the driver's registration (RealSense: align_depth.enable:=true; Orbbec: depth_registration:=true)"
_REGISTER_OR_ASSUME = f"{_REGISTER}, or set assume_registered if the two do line up"


@dataclass(frozen=True, eq=False)
class Frame:
    """Colour and depth of one size and one moment. The arrays may be read-only."""

    color: NDArray[np.uint8]  # RGB
    depth: NDArray[np.uint16]  # millimetres, 0 for none
    camera: Camera
    stamp_ns: int  # the colour image's; if that is zero, the depth image's or else the arrival's
    frame_id: str
    time_s: float  # when it arrived or was recorded
    camera_to_frame: NDArray[np.float64] | None = None  # 4x4, where `frame_id` does not have optical axes
    cloud: Any = field(default=None, repr=False)  # the PointCloud2 that it was made from

    @property
    def stamp_s(self) -> float:
        """The time to track by: the same whether a bag is read, or played at any rate."""
        return self.stamp_ns / NS_PER_S

    def repeats(self, other: Frame) -> bool:
        return (
            self.stamp_ns == other.stamp_ns
            and self.camera == other.camera
            and np.array_equal(self.depth, other.depth)
            and np.array_equal(self.color, other.color)
        )


class FrameDecoder:
    """Decodes one camera's frames in order. A FrameError spoils that frame alone."""

    def __init__(self, rectified: bool = False, assume_registered: bool = False) -> None:
        self._rectified = rectified
        self._assume_registered = assume_registered
        self._lens: Lens | None = None
        self._usual_sizes = self._last_sizes = ""
        self._stillness = _Stillness()

    def from_images(self, pair: Pair, info: Any, depth_info: Any = None) -> Frame:
        color, depth = decode_color(pair.color), decode_depth(pair.depth)
        size, depth_size = (color.shape[1], color.shape[0]), (depth.shape[1], depth.shape[0])
        self._check_sizes_are_steady(size, depth_size, info)
        self._check_registration(pair, size, depth_size, info, depth_info)
        camera = decode_camera(info, size, self._rectified)
        if 0 < abs(pair.unexplained_gap_s) < MAX_LAG_S:
            self._stillness.require(color if pair.unexplained_gap_s > 0 else depth, pair)
        if depth_size != size:
            # Blending would invent points in the air between an object and what lies behind it.
            depth = np.asarray(cv2.resize(depth, size, interpolation=cv2.INTER_NEAREST_EXACT), np.uint16)
        stamp_ns = stamp_ns_of(pair.color) or stamp_ns_of(pair.depth) or _as_stamp(pair.arrival_s)
        frame_id = _frame_id(pair.color) or _frame_id(pair.depth) or _frame_id(info)
        return Frame(color, depth, camera, stamp_ns, frame_id, pair.arrival_s)

    def from_cloud(self, cloud: Any, arrival_s: float) -> Frame:
        color, depth, self._lens = decode_cloud(cloud, self._lens)
        stamp_ns = stamp_ns_of(cloud) or _as_stamp(arrival_s)
        axes = OPTICAL_TO_BODY if self._lens.body_axes else None
        return Frame(color, depth, self._lens.camera, stamp_ns, _frame_id(cloud), arrival_s, axes, cloud)

    def _check_sizes_are_steady(self, size: tuple[int, int], depth_size: tuple[int, int], info: Any) -> None:
        """Skip a stray frame, which would cost every object its id. A size that comes twice, or is announced, stays."""
        sizes = f"colour {_spelled(size)} and depth {_spelled(depth_size)}"
        expected = sizes in (self._usual_sizes, self._last_sizes) or size == depth_size == (info.width, info.height)
        self._last_sizes = sizes
        if self._usual_sizes and not expected:
            raise FrameError(f"a frame has {sizes}, after {self._usual_sizes}: it is skipped")
        self._usual_sizes = sizes

    def _check_registration(
        self, pair: Pair, size: tuple[int, int], depth_size: tuple[int, int], info: Any, depth_info: Any
    ) -> None:
        color_frame, depth_frame = _frame_id(pair.color), _frame_id(pair.depth)
        problem = (
            f"depth is not registered to colour: depth is {_spelled(depth_size)} in frame {depth_frame!r}, "
            f"and colour {_spelled(size)} in frame {color_frame!r}"
        )
        if not same_shape(size, depth_size):
            raise FrameError(f"{problem}: {_REGISTER}")
        if self._assume_registered:
            return
        # The RealSense Viewer records a number in place of a frame's name.
        if all(name and not name.isdigit() for name in (color_frame, depth_frame)):
            if color_frame != depth_frame:
                raise FrameError(f"{problem}: {_REGISTER_OR_ASSUME}")
        elif depth_info is not None:
            color_fx, depth_fx = decode_camera(info, size).fx, decode_camera(depth_info, depth_size).fx
            if not math.isclose(color_fx / size[0], depth_fx / depth_size[0], rel_tol=0.02):
                raise FrameError(
                    f"{problem}, with focal lengths of {depth_fx:.0f} and {color_fx:.0f}: {_REGISTER_OR_ASSUME}"
                )


class _Stillness:
    """Stamps seconds apart may mean that one stream is late. That is harmless if nothing has moved meanwhile."""

    def __init__(self) -> None:
        self._reference = np.zeros(0, np.int32)
        self._since_s = 0.0

    def require(self, newer_image: NDArray[Any], pair: Pair) -> None:
        step = max(1, newer_image.shape[1] // 160)
        sample = cv2.medianBlur(np.ascontiguousarray(newer_image[::step, ::step]), 5).astype(np.int32)
        if sample.shape != self._reference.shape or self._differs(sample):
            self._reference, self._since_s = sample, pair.arrival_s
        gap_s = abs(pair.unexplained_gap_s)
        if pair.arrival_s - self._since_s < gap_s:
            raise FrameError(
                f"the stamps of colour and depth are {gap_s:.1f} s apart, so frames are used only once the scene has "
                "been still for that long: give both streams one clock, or lighten the network"
            )

    def _differs(self, sample: NDArray[np.int32]) -> bool:
        # Well over a sensor's noise, in grey levels or in millimetres. Depth holes come and go by themselves.
        changed = (abs(sample - self._reference) > 30 + sample // 32) & (sample > 0) & (self._reference > 0)
        return bool(changed.mean() > 0.002)


def _frame_id(message: Any) -> str:
    # ROS 1 allowed a leading slash, which tf2 refuses.
    return str(message.header.frame_id).lstrip("/")


def _as_stamp(time_s: float) -> int:
    return max(1, round(time_s * NS_PER_S))


def _spelled(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"
