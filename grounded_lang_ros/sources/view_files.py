"""One view as the files that share a name: NAME_color.png, NAME_depth.png, NAME_mask.png and so on."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ..camera import Camera, depth_in_mm
from ..errors import FrameError, SourceError
from ..view import View
from .clouds import CLOUD_SUFFIXES, read_cloud
from .cutout import mask_from_color, only_object
from .text_files import line_error, read_json, read_text

# Pillow cannot read HEIC, but a phone's photos must be refused aloud, not passed over.
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".webp", ".ppm", ".pgm", ".avif", ".heic")
IMAGE_ROLES = {
    **dict.fromkeys(("color", "colour", "rgb", "crop"), "color"),
    **dict.fromkeys(("depth", "depthcrop"), "depth"),
    **dict.fromkeys(("mask", "maskcrop"), "mask"),
    "label": "",
}
TEXT_ROLES = {"loc.txt": "loc", "camera.json": "camera"}
# The UW data set's Kinect, whose centre is (320, 240) counted from 1.
UW_CAMERA = Camera(fx=570.3, fy=570.3, cx=319.0, cy=239.0)
MAX_MEGAPIXELS = 64
# A larger view is reduced as it is read, so that a folder of photos fits in memory. Its features stay the same.
MAX_HELD_PIXELS = 1_000_000

ViewFiles = dict[str, Path]  # by role: color, depth, mask, cloud, loc, camera


def group_by_view(paths: Iterable[Path]) -> dict[str, ViewFiles]:
    """Sort one folder's files into views, by name. Files of other kinds are passed over."""
    groups: dict[str, ViewFiles] = defaultdict(dict)
    for path in paths:
        name, role = _name_and_role(path)
        if role in groups[name] and role:
            raise SourceError(f"{groups[name][role]} and {path.name} are both one view's {role}: rename or remove one")
        groups[name][role] = path
    return {name: files for name, files in groups.items() if files.keys() & {"color", "depth", "mask", "cloud"}}


def _name_and_role(path: Path) -> tuple[str, str]:
    suffix = path.suffix.lower()
    ending = re.split(r"[_.\- ]", path.stem)[-1]
    name = path.stem[: -len(ending) - 1]
    if suffix in CLOUD_SUFFIXES:
        return path.stem, "cloud"
    if suffix in IMAGE_SUFFIXES:
        return (name, IMAGE_ROLES[ending.lower()]) if ending.lower() in IMAGE_ROLES else (path.stem, "color")
    return name, TEXT_ROLES.get(ending.lower() + suffix, "")


def read_view(files: ViewFiles, shared_camera: Path | None) -> View:
    """Read a view. `shared_camera` is the camera.json that serves those with no camera file of their own."""
    first = next(files[role] for role in ("color", "depth", "cloud", "mask") if role in files)
    if first == files.get("cloud"):
        return read_cloud(first)
    if first == files.get("mask"):
        raise SourceError(f"{first} is a mask with no picture: add its colour or depth image under the same name")
    try:
        view = _read_images(files, files.get("camera", shared_camera))
    except FrameError as error:
        raise SourceError(f"{first}: {error}") from error
    return view.reduced() if view.mask.size > MAX_HELD_PIXELS else view


def write_view(view: View, stem: Path) -> None:
    """Write files whose names start with `stem`, from which `read_view` gives the same view."""
    for role, image in (("color", view.color), ("depth", view.depth), ("mask", view.mask * np.uint8(255))):
        if image is not None:
            Image.fromarray(image).save(f"{stem}_{role}.png")
    Path(f"{stem}_loc.txt").write_text(f"{view.origin[0] + 1},{view.origin[1] + 1}\n", "utf-8")
    if view.camera:
        Path(f"{stem}_camera.json").write_text(json.dumps(asdict(view.camera), default=float) + "\n", "utf-8")


def _read_images(files: ViewFiles, camera_file: Path | None) -> View:
    color, mask = _read_color(files["color"]) if "color" in files else (None, None)
    depth = _read_depth(files["depth"]) if "depth" in files else None
    mask = _read_mask(files["mask"]) if "mask" in files else mask
    origin = _read_origin(files["loc"]) if "loc" in files else (0, 0)
    is_uw_crop = depth is not None and files["depth"].stem.lower().endswith("depthcrop")
    camera = UW_CAMERA if is_uw_crop else None
    if is_uw_crop and "loc" not in files:
        raise FrameError("a depth crop needs its place in the frame: add NAME_loc.txt")
    if camera_file:
        camera = _read_camera(camera_file, None if depth is None or "loc" in files else depth.shape)
    if depth is not None and camera is None:
        raise FrameError('depth needs a camera: put a camera.json with "fx", "fy", "cx" and "cy" in the folder')
    if mask is None and depth is not None and camera and "loc" not in files:
        return only_object(color, depth, camera)
    if mask is None and color is not None:
        mask = mask_from_color(color)
    return View(color, depth, mask, camera, origin)


def _open(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise SourceError(f"{path} has over {MAX_MEGAPIXELS} megapixels: make it smaller")
            return ImageOps.exif_transpose(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise SourceError(f"{path} cannot be read as a picture ({error}): save it again as PNG or JPEG") from error


def _opaque(image: Image.Image) -> NDArray[np.bool_] | None:
    """Return what is not transparent, or None if nothing is."""
    if "A" not in image.mode and "transparency" not in image.info:
        return None
    opaque = np.asarray(image.convert("RGBA"))[..., 3] > 127
    return None if opaque.all() else opaque


def _read_color(path: Path) -> tuple[NDArray[np.uint8], NDArray[np.bool_] | None]:
    image = _open(path)
    if image.mode[0] in "IF":
        raise SourceError(f"{path} looks like a depth image: end its name in _depth{path.suffix}")
    opaque = _opaque(image)
    return np.asarray(image.convert("RGBA"))[..., :3].copy(), opaque


def _read_depth(path: Path) -> NDArray[np.uint16]:
    image = _open(path)
    depth: NDArray[Any] = np.asarray(image)
    try:
        # Pillow before version 10 widens a 16-bit PNG to 32 bits.
        return depth_in_mm(depth.clip(0, 65535).astype(np.uint16) if image.mode == "I" else depth)
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error


def _read_mask(path: Path) -> NDArray[np.bool_]:
    image = _open(path)
    opaque = _opaque(image)
    if opaque is not None:
        return opaque
    # Half of the brightest serves masks of 0 and 1, of 0 and 255, and with soft edges.
    levels = np.asarray(image.convert("F"))
    return levels > levels.max() / 2


def _read_origin(path: Path) -> tuple[int, int]:
    match = re.fullmatch(r"(-?\d{1,6})[\s,;]+(-?\d{1,6})", read_text(path).strip())
    if not match:
        raise line_error(path, 1, "it must hold the crop's top left pixel, counted from 1, as in 271,239")
    return int(match[1]) - 1, int(match[2]) - 1


def _read_camera(path: Path, frame_shape: tuple[int, ...] | None) -> Camera:
    fields = read_json(path)

    def number(name: str, value: Any) -> float:
        try:
            return float(value)
        except (TypeError, ValueError) as error:
            found = "is missing" if value is None else f"is {value!r}"
            raise SourceError(f'{path}: "{name}" {found}: it must be a number') from error

    if frame_shape and fields.keys() >= {"width", "height"}:
        width, height = (number(name, fields[name]) for name in ("width", "height"))
        if (height, width) != frame_shape:
            raise FrameError(
                f"it is {frame_shape[1]}x{frame_shape[0]}, but {path} is for {width:g}x{height:g}: "
                "give a crop its NAME_loc.txt, or a frame the camera for its size"
            )
    fx, fy, cx, cy = (number(name, fields.get(name)) for name in ("fx", "fy", "cx", "cy"))
    distortion = fields.get("distortion") or []
    if not isinstance(distortion, list):
        raise SourceError(f'{path}: "distortion" must be a list of numbers, in OpenCV\'s order')
    try:
        return Camera(fx, fy, cx, cy, tuple(number("distortion", value) for value in distortion))
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error
