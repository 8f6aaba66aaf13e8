"""Objects as PCD and PLY files. This needs the `clouds` extra, Open3D, which is imported on first use."""

from __future__ import annotations

import io
import math
import re
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import MM_PER_M, Camera
from ...errors import FrameError, SourceError
from ...extras import missing_extra
from ...view import View
from .camera_files import check_range
from .cutout import WIDEST_OBJECT_M, only_object

CLOUD_SUFFIXES = (".pcd", ".ply")
MAX_CLOUD_MB = 200
MIN_POINTS = 20
SMALLEST_OBJECT_M = 0.003
MAX_SIDE_PX = 2048
SPACING_SAMPLES = 2000
# The camera's right, down and forward axes, by the axis along which the cloud lies from its origin.
OPTICAL_AXES = {
    (2, 1): ((1, 0, 0), (0, 1, 0), (0, 0, 1)),  # ROS's optical frame, PCL and Open3D
    (2, -1): ((1, 0, 0), (0, -1, 0), (0, 0, -1)),  # OpenGL, and RealSense's PLY export
    (1, 1): ((1, 0, 0), (0, 0, -1), (0, 1, 0)),  # the UW data set
    (1, -1): ((-1, 0, 0), (0, 0, -1), (0, -1, 0)),
    (0, 1): ((0, -1, 0), (0, 0, -1), (1, 0, 0)),  # ROS's body frame
    (0, -1): ((0, 1, 0), (0, 0, -1), (-1, 0, 0)),
}
# No depth camera sees anything this near, so such a cloud is a model in its own frame.
MIN_RANGE_M = 0.15
MODEL_RANGE_M = 0.8
MODEL_ELEVATION_RAD = math.radians(40)
# Open3D knows only red, green and blue.
OTHER_COLOR_NAMES = (("diffuse_red", "diffuse_green", "diffuse_blue"), ("r", "g", "b"))


def read_cloud(path: Path | str, scale_m: float = 0.0) -> View:
    """Return the view that the cloud's camera had of it. The cloud is one object, in metres or units of `scale_m`."""
    path = Path(path).expanduser()
    try:
        points, colors = _load(path)
        _check_unit(points, scale_m, path)
        points = points * (scale_m or 1)
        view = _project(_in_optical_frame(points), colors)
        if np.ptp(points, axis=0).max() > WIDEST_OBJECT_M and view.depth is not None and view.camera:
            return only_object(view.color, view.depth, view.camera)
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error
    return view


def write_cloud(view: View, path: Path | str) -> None:
    """Write the object's points, in metres in the camera's optical frame, with their colours if it has any."""
    path = _checked_name(Path(path).expanduser())
    if view.depth is None or view.camera is None or not view.depth[view.mask].any():
        raise SourceError(f"{path} cannot be written: the view has no depth")
    seen, camera = view.mask & (view.depth > 0), view.camera
    pixels = np.argwhere(seen)[:, ::-1].astype(float) + view.origin
    points = np.column_stack([camera.slopes(pixels), np.ones(len(pixels))]) * view.depth[seen][:, None] / MM_PER_M
    open3d = _open3d()
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points))
    if view.color is not None:
        cloud.colors = open3d.utility.Vector3dVector(view.color[seen] / 255)
    written = path.parent.is_dir() and open3d.io.write_point_cloud(str(path), cloud)
    if not written:
        raise SourceError(f"{path} cannot be written: check that its folder exists and has room")


def _open3d() -> Any:
    try:
        import open3d
    except (ImportError, OSError) as error:
        needed_for = "PCD and PLY files, with libusb-1.0-0, libgl1 and libegl1 from apt"
        raise missing_extra("clouds", needed_for, error) from error
    return open3d


def _checked_name(path: Path) -> Path:
    if path.suffix.lower() not in CLOUD_SUFFIXES:
        raise SourceError(f"{path} is not named as a point cloud: end it in {' or '.join(CLOUD_SUFFIXES)}")
    return path


def _load(path: Path) -> tuple[NDArray[np.float64], NDArray[np.uint8] | None]:
    if not _checked_name(path).is_file():
        raise SourceError(f"{path} cannot be read: there is no such file")
    if path.stat().st_size > MAX_CLOUD_MB * 1e6:
        raise SourceError(f"{path} is over {MAX_CLOUD_MB} MB: thin it out, or cut it down to the object")
    cloud = _read_whole(path)
    points = np.asarray(cloud.points)
    # Drivers mark a pixel that has no depth with NaN or with zeros.
    valid = np.isfinite(points).all(axis=1) & points.any(axis=1)
    if valid.sum() < MIN_POINTS:
        raise FrameError(f"only {valid.sum()} of its points are valid: an object needs at least {MIN_POINTS}")
    colors = _stored_colors(cloud, path)
    return points[valid], None if colors is None else _as_bytes(colors[valid])


def _stored_colors(cloud: Any, path: Path) -> NDArray[Any] | None:
    """Return the colours as the file has them. Open3D divides them by 255, whatever their type."""
    with path.open("rb") as file:
        header = re.split(rb"end_header|\nDATA ", file.read(65536))[0].decode("latin-1")
    if cloud.has_colors():
        colors = np.asarray(cloud.colors) * 255
        return colors if re.search(r"property\s+(float|double)\w*\s+red\s", header) else np.rint(colors).astype(int)
    declared = " ".join(re.findall(r"^(?:property|FIELDS)\s.*", header.partition("element face")[0], re.M)).split()
    names = next((names for names in OTHER_COLOR_NAMES if names[0] in declared), ())
    if names:
        with redirect_stdout(io.StringIO()):
            fields = _open3d().t.io.read_point_cloud(str(path)).point
        if all(name in fields for name in names):
            return np.hstack([fields[name].numpy() for name in names])
    if names or {"red", "rgb", "rgba"} & set(declared):
        raise FrameError("its colours cannot be read: save it as PLY with the properties red, green and blue")
    return None


def _as_bytes(colors: NDArray[Any]) -> NDArray[np.uint8]:
    """Floats run to 1 or to 255, and wider integers to 255 or 65535. No real object is as dark as the other reading."""
    values = np.nan_to_num(colors.astype(float), posinf=0)
    brightest = values.max()
    white = 1 if colors.dtype.kind == "f" and brightest < 2 else 255 if brightest < 256 else 65535
    return np.rint((values / white).clip(0, 1) * 255).astype(np.uint8)


def _check_unit(points: NDArray[np.float64], scale_m: float, path: Path) -> None:
    # A model lies round its origin, so it cannot be too near.
    check_range(np.linalg.norm(points, axis=1), scale_m, path.parent, near_m=0.0)
    if 0 < (size_m := np.ptp(points, axis=0).max() * (scale_m or 1)) < SMALLEST_OBJECT_M:
        raise FrameError(f"it is only {size_m:.2g} m across: set depth_scale_m in camera.json to its unit, in metres")


def _read_whole(path: Path) -> Any:
    """Of a file cut short, Open3D returns the promised number of points, with uninitialised memory for the rest."""
    open3d = _open3d()
    damaged = "the file is damaged or cut short: save or copy it again"
    # A printed warning is its only sign of failure, and for a PCD file in text there is none.
    warnings = open3d.utility.VerbosityContextManager(open3d.utility.VerbosityLevel.Warning)
    try:
        with warnings, redirect_stdout(io.StringIO()) as printed:
            cloud = open3d.io.read_point_cloud(str(path))
        _, is_text_pcd, rows = path.read_bytes().partition(b"DATA ascii")
    except (OSError, RuntimeError, ValueError, MemoryError) as error:
        raise FrameError(f"{damaged} ({error})") from error
    if "failed" in printed.getvalue().lower() or (is_text_pcd and rows.strip().count(b"\n") + 1 < len(cloud.points)):
        raise FrameError(damaged)
    return cloud


def _in_optical_frame(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The files do not say where the camera looked, but it looked roughly at the object."""
    center = np.median(points, axis=0)
    axis = int(abs(center).argmax())
    optical = points @ np.transpose(OPTICAL_AXES[axis, 1 if center[axis] > 0 else -1])
    if optical[:, 2].min() > 0 and abs(center[axis]) > MIN_RANGE_M:
        return optical
    level, drop = math.cos(MODEL_ELEVATION_RAD), math.sin(MODEL_ELEVATION_RAD)
    from_above = (points - center) @ np.transpose([(1, 0, 0), (0, -drop, -level), (0, level, -drop)])
    return from_above + np.array([0, 0, MODEL_RANGE_M - from_above[:, 2].min()])


def _project(points: NDArray[np.float64], colors: NDArray[np.uint8] | None) -> View:
    """Draw the points with about one to a pixel. A cloud that came from a depth image gets its pixels back."""
    slopes = points[:, :2] / points[:, 2:]
    corner = slopes.min(axis=0)
    focal_px = 1 / max(_spacing(slopes), np.ptp(slopes, axis=0).max() / MAX_SIDE_PX, 1e-5)
    exact = (slopes - corner) * focal_px
    x, y = np.rint(exact).astype(int).T
    shape = (y.max() + 1, x.max() + 1)

    nearest_first = np.argsort(points[:, 2], kind="stable")
    pixels, firsts = np.unique(np.ravel_multi_index((y, x), shape)[nearest_first], return_index=True)
    shown = np.full(shape, -1)
    shown.flat[pixels] = nearest_first[firsts]
    if abs(exact - np.rint(exact)).mean() > 0.15:
        shown = _close_gaps(shown, points[:, 2], focal_px)
    mask = shown >= 0
    camera = Camera(focal_px, focal_px, *(-corner * focal_px).tolist())
    return View(None if colors is None else colors[shown] * mask[..., None], points[shown, 2] * mask, mask, camera)


def _spacing(slopes: NDArray[np.float64]) -> float:
    """Return the usual distance to the fourth neighbour, which on a pixel grid is one pixel."""
    from scipy.spatial import KDTree

    distinct = np.unique(slopes, axis=0)
    distances, _ = KDTree(distinct).query(distinct[:: len(distinct) // SPACING_SAMPLES + 1], k=[5])
    if not np.isfinite(distances).all():
        raise FrameError("its points all lie in one place")
    return float(np.median(distances))


def _close_gaps(shown: NDArray[np.int_], ranges_m: NDArray[np.float64], focal_px: float) -> NDArray[np.int_]:
    """Scattered points miss some pixels, and the far side of the object shows through."""
    from scipy import ndimage

    depth_m = np.where(shown >= 0, ranges_m[shown], np.inf)
    nearest_m = ndimage.minimum_filter(depth_m, 5)
    in_front = (shown >= 0) & (depth_m <= nearest_m * (1 + 8 / focal_px))
    covered = ndimage.binary_closing(np.pad(shown >= 0, 1), np.ones((3, 3)))[1:-1, 1:-1]
    rows, columns = ndimage.distance_transform_edt(~in_front, return_distances=False, return_indices=True)
    return np.where(covered, shown[rows, columns], -1)
