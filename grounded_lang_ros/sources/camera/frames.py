"""A camera's messages to frames that can be trusted. The capture node and the bag reader both use this."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, depth_in_mm, unit_doubt
from ...errors import FrameError
from ...stamps import NS_PER_S, stamp_ns_of
from .axes import OPTICAL_TO_BODY, images_have_body_axes, is_named_optical
from .calibration import decode_camera, rectify, same_shape
from .cloud_messages import Lens, decode_cloud, ranges_of, transformed
from .images import decode_color, decode_depth, decode_labels
from .pairing import Pair
from .settings import CameraSettings
from .topics import CameraTopics

# No transport holds an image back for longer, so a wider gap between stamps means two clocks.
MAX_LAG_S = 10.0
# A unit that the user stated is doubted only outside this.
STATED_RANGE_M = (0.1, 5.0)

_REGISTER = (
    "turn on the driver's registration (RealSense: align_depth.enable:=true; Orbbec: depth_registration:=true; "
    "kinect_ros2 has none, and needs depth_image_proc's register node)"
)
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
    doubt: str = ""  # why its depth may be in another unit than was assumed
    labels: NDArray[Any] | None = None  # another segmenter's ids, in an image of any size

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
            and np.array_equal(self.labels, other.labels)  # type: ignore[arg-type]
        )


class FrameDecoder:
    """Decodes one camera's frames in order. A FrameError spoils that frame alone."""

    def __init__(self, topics: CameraTopics, settings: CameraSettings) -> None:
        self._topics, self._settings = topics, settings
        self._lens: Lens | None = None
        self._usual_sizes = self._last_sizes = ""
        self._stillness = _Stillness()

    def from_images(self, pair: Pair, info: Any, depth_info: Any = None) -> Frame:
        color, stored = decode_color(pair.color), decode_depth(pair.depth)
        depth = depth_in_mm(stored, self._settings.depth_scale_m)
        size, depth_size = (color.shape[1], color.shape[0]), (depth.shape[1], depth.shape[0])
        self._check_sizes_are_steady(size, depth_size, info)
        self._check_registration(pair, size, depth_size, info, depth_info)
        camera = decode_camera(info, size, self._topics.rectified or self._topics.depth_rectified)
        if self._topics.depth_rectified and not self._topics.rectified:
            color = rectify(color, info)
        if 0 < abs(pair.unexplained_gap_s) < MAX_LAG_S:
            self._stillness.require(color if pair.unexplained_gap_s > 0 else depth, pair)
        if depth_size != size:
            # Blending would invent points in the air between an object and what lies behind it.
            depth = np.asarray(cv2.resize(depth, size, interpolation=cv2.INTER_NEAREST_EXACT), np.uint16)
        stamp_ns = stamp_ns_of(pair.color) or stamp_ns_of(pair.depth) or _as_stamp(pair.arrival_s)
        frame_id = _frame_id(pair.color, pair.depth, info)
        axes = OPTICAL_TO_BODY if self._has_body_axes(frame_id, info, stored) else None
        return Frame(color, depth, camera, stamp_ns, frame_id, pair.arrival_s, axes, doubt=self._doubt(stored))

    def from_cloud(self, message: Any, arrival_s: float) -> Frame:
        scale_m = self._settings.depth_scale_m
        cloud = transformed(message, scale_m * np.eye(3)) if scale_m else message
        color, depth, lens = decode_cloud(cloud, self._lens)
        self._lens, frame_id, doubt = lens, _frame_id(cloud), self._doubt(ranges_of(message, lens))
        # Gazebo's points have x forward even where it gives them its optical frame's name.
        body_axes = lens.body_axes and not is_named_optical(frame_id)
        if self._settings.frame_axes != "auto":
            body_axes = self._settings.frame_axes == "body"
            if body_axes != lens.body_axes:
                # The player passes this cloud on to a capture node that does not have the setting.
                cloud = transformed(cloud, (OPTICAL_TO_BODY if body_axes else OPTICAL_TO_BODY.T)[:3, :3])
        stamp_ns, axes = stamp_ns_of(cloud) or _as_stamp(arrival_s), OPTICAL_TO_BODY if body_axes else None
        return Frame(color, depth, lens.camera, stamp_ns, frame_id, arrival_s, axes, cloud, doubt)

    def with_labels(self, frame: Frame, message: Any, info: Any = None) -> Frame:
        """Add the label image that was made of a frame's colour, as the camera sent it."""
        labels = decode_labels(message)
        if frame.cloud is not None and self._lens and not self._lens.on_grid:
            raise FrameError("a label image cannot be laid on an unordered point cloud: use the camera's images")
        # Labels of another shape are refused later, with both sizes.
        fits = same_shape((labels.shape[1], labels.shape[0]), (frame.depth.shape[1], frame.depth.shape[0]))
        if fits and self._topics.depth_rectified and not self._topics.rectified:
            labels = rectify(labels, info, cv2.INTER_NEAREST)
        return replace(frame, labels=labels)

    def _doubt(self, stored: NDArray[Any]) -> str:
        scale_m = self._settings.depth_scale_m
        return unit_doubt(stored, scale_m, *STATED_RANGE_M) if scale_m else unit_doubt(stored)

    def _has_body_axes(self, frame_id: str, info: Any, stored: NDArray[Any]) -> bool:
        if self._settings.frame_axes != "auto":
            return self._settings.frame_axes == "body"
        return images_have_body_axes(frame_id, info, self._topics.from_gazebo, stored.dtype.kind == "f")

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
        # kinect_ros2 names the colour image's frame only in its camera_info.
        color_frame, depth_frame = _frame_id(pair.color, info), _frame_id(pair.depth, depth_info)
        problem = (
            f"depth is not registered to colour: depth is {_spelled(depth_size)} in frame {depth_frame!r}, "
            f"and colour {_spelled(size)} in frame {color_frame!r}"
        )
        if not same_shape(size, depth_size):
            raise FrameError(f"{problem}: {_REGISTER}")
        if self._settings.assume_registered:
            return
        # The RealSense Viewer records a number in place of a frame's name.
        named = [bool(name) and not name.isdigit() for name in (color_frame, depth_frame)]
        if all(named) or (any(named) and depth_info is None):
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


def _frame_id(*messages: Any) -> str:
    """Return the first that any of them has. ROS 1 allowed a leading slash, which tf2 refuses."""
    names = (str(message.header.frame_id).lstrip("/") for message in messages if message is not None)
    return next(filter(None, names), "")


def _as_stamp(time_s: float) -> int:
    return max(1, round(time_s * NS_PER_S))


def _spelled(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"
