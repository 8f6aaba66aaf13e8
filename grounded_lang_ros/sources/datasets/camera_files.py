"""A data set's camera.json: the lens, and the unit of depth."""

from __future__ import annotations

import json
import logging
import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ...camera import DOUBTFULLY_NEAR_M, MM_PER_M, Camera, unit_doubt
from ...errors import FrameError, SourceError
from ...perception.settings import PerceptionSettings
from ..camera.diagnosis import Repeats
from .text_files import read_json

SCALE = "depth_scale_m"
# Other programs' names for it. Some mean metres in a unit, some millimetres, and some units in a metre.
FOREIGN_SCALES = ("depth_scale", "depthscale", "depth_unit", "depth_units", "depth_factor", "factor_depth")
FOREIGN_DISTORTIONS = ("d", "k1", "coeffs", "dist", "dist_coeffs", "distortion_coefficients")
# What capture would not see by default is not taken from a file either, unless the file states its unit.
_LIMITS = PerceptionSettings()

_log = logging.getLogger(__name__)
_warned = Repeats()


def read_camera(paths: Sequence[Path], frame_shape: tuple[int, ...] | None) -> Camera | None:
    """Return the lens of the first file that holds more than a scale. A whole frame's shape is checked against it."""
    for path in paths:
        fields = read_json(path)
        if fields.keys() != {SCALE}:
            _check_size(path, fields, frame_shape)
            return _lens(path, fields)
    return None


def read_depth_scale(paths: Sequence[Path]) -> float:
    """Return the metres in one unit of depth, by the first file that gives them; else zero."""
    for path in paths:
        fields = read_json(path)
        if SCALE in fields:
            if not 0 <= (scale_m := _number(path, SCALE, fields[SCALE])) <= 1:
                raise SourceError(f'{path}: "{SCALE}" is {scale_m:g}: give the metres in one unit, such as 0.0001')
            return scale_m
        for name in (name for name in FOREIGN_SCALES if name in fields):
            value = _number(path, name, fields[name])
            if not any(math.isclose(value, usual, rel_tol=1e-4) for usual in (1 / MM_PER_M, 1, MM_PER_M)):
                raise SourceError(
                    f'{path}: "{name}" is {value:g}, which programs read in different ways: '
                    f'add "{SCALE}", the metres in one unit of depth, such as 0.0001 for 0.1 mm'
                )
    return 0.0


def write_camera(camera: Camera, path: Path) -> None:
    """The unit is stated, so that a far object reads back."""
    path.write_text(json.dumps(asdict(camera) | {SCALE: 1 / MM_PER_M}, default=float) + "\n", "utf-8")


def check_range(stored: NDArray[Any], scale_m: float, folder: Path, near_m: float = _LIMITS.min_range_m) -> None:
    """Refuse an object at a distance that suggests another unit, and warn of one that might."""
    if scale_m:
        # A stated unit is believed, as far as a depth camera can measure at all.
        if doubt := unit_doubt(stored, scale_m, near_m / 10, 10 * _LIMITS.max_range_m):
            raise FrameError(f"{doubt} in camera.json")
    elif doubt := unit_doubt(stored, 0.0, near_m, _LIMITS.max_range_m):
        raise FrameError(f"{doubt} in camera.json")
    elif (doubt := unit_doubt(stored, 0.0, DOUBTFULLY_NEAR_M if near_m else 0.0)) and _warned.is_news(doubt):
        _log.warning("%s: %s in camera.json", folder, doubt)


def _number(path: Path, name: str, value: Any) -> float:
    try:
        if not isinstance(value, bool):
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    found = "is missing" if value is None else f"is {value!r}"
    raise SourceError(f'{path}: "{name}" {found}: it must be a number')


def _check_size(path: Path, fields: dict[str, Any], frame_shape: tuple[int, ...] | None) -> None:
    if frame_shape and fields.keys() >= {"width", "height"}:
        width, height = (_number(path, name, fields[name]) for name in ("width", "height"))
        if (height, width) != frame_shape:
            raise FrameError(
                f"it is {frame_shape[1]}x{frame_shape[0]}, but {path} is for {width:g}x{height:g}: "
                "give a crop its NAME_loc.txt, or a frame the camera for its size"
            )


def _lens(path: Path, fields: dict[str, Any]) -> Camera:
    fx, fy, cx, cy = (_number(path, name, fields.get(name)) for name in ("fx", "fy", "cx", "cy"))
    distortion = fields.get("distortion") or []
    if not isinstance(distortion, list):
        raise SourceError(f'{path}: "distortion" must be a list of numbers, in OpenCV\'s order')
    for name in () if distortion else FOREIGN_DISTORTIONS:
        if any(value) if isinstance(value := fields.get(name), list) else value:
            raise SourceError(f'{path}: "{name}" is not read: give it as "distortion", a list in OpenCV\'s order')
    try:
        return Camera(fx, fy, cx, cy, tuple(_number(path, "distortion", value) for value in distortion))
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error
