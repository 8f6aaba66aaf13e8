"""Coloured PointCloud2 messages to colour and depth images."""

from __future__ import annotations

from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, depth_in_mm
from ...errors import FrameError
from .images import check_size

Axis = NDArray[np.float32]

_FLOAT_TYPES = {7: "f4", 8: "f8"}
_MAX_TANGENT = 2.5  # 68 degrees off the axis: wider than any depth camera
_MIN_POINTS = 100
_SAMPLED_POINTS = 5000


@dataclass(frozen=True)
class Lens:
    """The camera that sees a cloud as an image."""

    camera: Camera
    size: tuple[int, int]
    body_axes: bool  # ZED and Gazebo send clouds with x forward
    on_grid: bool  # each point already lies at its pixel


def decode_cloud(message: Any, lens: Lens | None = None) -> tuple[NDArray[np.uint8], NDArray[np.uint16], Lens]:
    """Return colour, depth and the lens. The `lens` of the frame before is kept while it fits, so tracks hold."""
    points, color = _read_fields(message)
    sample = _Sample(points)
    if lens is None or not sample.fits(lens):
        lens = sample.find_lens(message.header.frame_id)
    if lens.on_grid:
        return np.ascontiguousarray(color), depth_in_mm(points[0 if lens.body_axes else 2]), lens
    return *_project(_optical(points, lens.body_axes), color, lens), lens


def ranges_of(message: Any, lens: Lens) -> Axis:
    """Return how far ahead each point lies, in the cloud's own unit."""
    return _read_fields(message)[0][0 if lens.body_axes else 2]


def transformed(message: Any, matrix: NDArray[np.float64]) -> Any:
    """Return a copy of the cloud, with each point multiplied by a 3x3 matrix."""
    layout = ("header", "height", "width", "fields", "is_bigendian", "point_step", "row_step")
    copy = SimpleNamespace(data=bytearray(message.data), **{name: getattr(message, name) for name in layout})
    points, _ = _read_fields(copy)
    with np.errstate(all="ignore"):
        for axis, values in zip(points, np.tensordot(matrix, points, 1), strict=True):
            axis[:] = values
    return copy


def _read_fields(message: Any) -> tuple[list[Axis], NDArray[np.uint8]]:
    check_size(message.width, message.height, "point cloud")
    fields = {field.name: field for field in message.fields}
    packed = fields.get("rgb") or fields.get("rgba")
    if packed is None or any(name not in fields or fields[name].datatype not in _FLOAT_TYPES for name in "xyz"):
        raise FrameError(
            f"the point cloud has the fields {', '.join(fields)}, and needs float x, y, z and rgb: "
            "turn on the driver's coloured cloud"
        )
    order = ">" if message.is_bigendian else "<"
    shape = (message.height, message.width)
    strides = (max(message.row_step, message.width * message.point_step), message.point_step)
    try:
        points: list[Axis] = [
            np.ndarray(shape, order + _FLOAT_TYPES[field.datatype], message.data, field.offset, strides)
            for field in (fields[name] for name in "xyz")
        ]
        # The colour is the integer 0xAARRGGBB, whatever type the field claims.
        channels: NDArray[np.uint8] = np.ndarray((*shape, 4), np.uint8, message.data, packed.offset, (*strides, 1))
    except (TypeError, ValueError) as error:
        raise FrameError(
            f"the point cloud is cut short: {message.width}x{message.height} points of {message.point_step} bytes "
            f"do not fit in its {len(message.data)} bytes"
        ) from error
    return points, channels[..., 1:] if message.is_bigendian else channels[..., 2::-1]


def _optical(points: list[Axis], body_axes: bool) -> list[Axis]:
    return [-points[1], -points[2], points[0]] if body_axes else points


class _Sample:
    """A few thousand of a cloud's valid points, and where they lie in the message."""

    def __init__(self, points: list[Axis]) -> None:
        height, width = points[0].shape
        self.size = (width, height)
        picked = np.random.default_rng(0).integers(width * height, size=_SAMPLED_POINTS)
        rows, columns = np.divmod(picked, width)
        with np.errstate(all="ignore"):
            xyz = np.array([axis[rows, columns] for axis in points], np.float32)
            valid = np.isfinite(xyz).all(axis=0) & xyz.any(axis=0)
        self.points = list(xyz[:, valid])
        self.pixels = np.array([columns[valid], rows[valid]])
        self.point_count = width * height * valid.mean()

    def fits(self, lens: Lens) -> bool:
        if lens.on_grid and lens.size != self.size:
            return False
        if self.pixels.shape[1] < _MIN_POINTS:
            return True
        camera = lens.camera
        seen_at = self._tangents(lens.body_axes) * [[camera.fx], [camera.fy]] + [[camera.cx], [camera.cy]]
        right = (
            abs(seen_at - self.pixels) < 1.5 if lens.on_grid else (seen_at >= -1) & (seen_at <= np.c_[list(lens.size)])
        )
        return bool(right.all(axis=0).mean() > 0.98)

    def find_lens(self, frame_id: str) -> Lens:
        if min(self.point_count, self.pixels.shape[1]) < _MIN_POINTS:
            raise FrameError("the point cloud has next to no valid points: is the camera covered, or too near?")
        for make_lens in (self._grid_lens, self._virtual_lens):
            for body_axes in (False, True):
                tangents = self._tangents(body_axes)
                ahead = (abs(tangents) < _MAX_TANGENT).all(axis=0)
                if ahead.mean() > 0.98 and (lens := make_lens(tangents[:, ahead], self.pixels[:, ahead], body_axes)):
                    return lens
        raise FrameError(
            f"the points in frame {frame_id!r} do not lie in front of a camera at its origin: "
            "give one camera's cloud, in that camera's own frame"
        )

    def _tangents(self, body_axes: bool) -> NDArray[np.float64]:
        x, y, z = _optical(self.points, body_axes)
        return np.array([x, y], float) / np.where(z > 0, z, np.nan)

    def _grid_lens(self, tangents: NDArray[Any], pixels: NDArray[Any], body_axes: bool) -> Lens | None:
        if min(self.size) < 2 or np.ptp(tangents, axis=1).min() < 1e-3:
            return None
        (fx, cx), (fy, cy) = (np.polyfit(tangents[axis], pixels[axis], 1).round(2).tolist() for axis in (0, 1))
        if min(fx, fy) <= 0:
            return None
        lens = Lens(Camera(fx, fy, cx, cy), self.size, body_axes, on_grid=True)
        return lens if self.fits(lens) else None

    def _virtual_lens(self, tangents: NDArray[Any], _: NDArray[Any], body_axes: bool) -> Lens | None:
        low, high = tangents.min(axis=1), tangents.max(axis=1)
        span = high - low
        if span.min() < 0.01:
            return None
        # Slightly fewer pixels than points, so that surfaces come out without gaps.
        focal = float(0.9 * np.sqrt(self.point_count / span.prod()))
        margin = 0.05 * span
        width, height = np.ceil(focal * (span + 2 * margin)).astype(int).tolist()
        cx, cy = (focal * (margin - low)).tolist()
        return Lens(Camera(focal, focal, cx, cy), (width, height), body_axes, on_grid=False)


def _project(points: list[Axis], colors: NDArray[np.uint8], lens: Lens) -> tuple[NDArray[np.uint8], NDArray[np.uint16]]:
    x, y, z = points
    camera, (width, height) = lens.camera, lens.size
    millimetres = depth_in_mm(z)
    with np.errstate(all="ignore"):
        column, row = np.rint(x / z * camera.fx + camera.cx), np.rint(y / z * camera.fy + camera.cy)
    seen = (millimetres > 0) & (column >= 0) & (column < width) & (row >= 0) & (row < height)
    pixel = row[seen].astype(np.intp) * width + column[seen].astype(np.intp)
    millimetres, colors = millimetres[seen], colors[seen]
    depth = np.zeros(height * width, np.uint16)
    depth[pixel] = millimetres
    np.minimum.at(depth, pixel, millimetres)
    nearest = millimetres == depth[pixel]
    color = np.zeros((height * width, 3), np.uint8)
    color[pixel[nearest]] = colors[nearest]
    return color.reshape(height, width, 3), depth.reshape(height, width)
