"""One view as files: colour, depth and mask, or a point cloud."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ...camera import MM_PER_M, Camera, depth_in_mm
from ...errors import FrameError, SourceError
from ...memory.packing import surroundings_as_data, surroundings_from
from ...view import View
from .camera_files import check_range, read_camera, read_depth_scale, write_camera
from .clouds import read_cloud
from .cutout import mask_from_color, only_object
from .text_files import line_error, read_json, read_text
from .view_names import ViewFiles, is_named_color

# The UW data set's Kinect, whose centre is (320, 240) counted from 1.
UW_CAMERA = Camera(fx=570.3, fy=570.3, cx=319.0, cy=239.0)
MAX_MEGAPIXELS = 64
# A larger view is reduced as it is read, so that a folder of photos fits in memory. Its features stay the same.
MAX_HELD_PIXELS = 1_000_000
# A mask that was saved as JPEG has ripples of this height, as a share of white, beside its edges.
MASK_RIPPLE = 0.1


def read_view(files: ViewFiles, shared_camera: Path | None) -> View:
    """Read a view. `shared_camera` is the camera.json that serves those with no camera file of their own."""
    first = next(files[role] for role in ("color", "depth", "cloud", "mask") if role in files)
    camera_files = [path for path in (files.get("camera"), shared_camera) if path]
    if first == files.get("cloud"):
        return read_cloud(first, read_depth_scale(camera_files))
    if first == files.get("mask"):
        raise SourceError(f"{first} is a mask with no picture: add its colour or depth image under the same name")
    try:
        view = _read_images(files, camera_files)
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
        write_camera(view.camera, Path(f"{stem}_camera.json"))
    if surroundings := surroundings_as_data(view):
        Path(f"{stem}_surroundings.json").write_text(json.dumps(surroundings) + "\n", "utf-8")


def _read_images(files: ViewFiles, camera_files: list[Path]) -> View:
    color, mask = _read_color(files["color"], "mask" in files) if "color" in files else (None, None)
    mask = _read_mask(files["mask"]) if "mask" in files else mask
    depth = _read_depth(files["depth"], mask, read_depth_scale(camera_files)) if "depth" in files else None
    origin = _read_origin(files["loc"]) if "loc" in files else (0, 0)
    is_uw_crop = depth is not None and files["depth"].stem.lower().endswith("depthcrop")
    camera = UW_CAMERA if is_uw_crop else None
    if is_uw_crop and "loc" not in files:
        raise FrameError("a depth crop needs its place in the frame: add NAME_loc.txt")
    camera = read_camera(camera_files, None if depth is None or "loc" in files else depth.shape) or camera
    if depth is not None and camera is None:
        raise FrameError('depth needs a camera: put a camera.json with "fx", "fy", "cx" and "cy" in the folder')
    stated = _read_surroundings(files["surroundings"]) if "surroundings" in files else {}
    if mask is None and depth is not None and camera and "loc" not in files:
        cut = only_object(color, depth, camera)
        return View(cut.color, cut.depth, cut.mask, cut.camera, cut.origin, **vars(cut.surroundings) | stated)
    if mask is None and color is not None:
        mask = mask_from_color(color)
    return View(color, depth, mask, camera, origin, **stated)


def _read_surroundings(path: Path) -> dict[str, Any]:
    """Return what the file states, as arguments of `View`."""
    stated = read_json(path)
    try:
        fields = vars(surroundings_from(stated))
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error
    if unknown := sorted(stated.keys() - fields.keys()):
        raise SourceError(f'{path}: "{unknown[0]}" is unknown: write one of {", ".join(fields)}')
    return {name: fields[name] for name in stated}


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


def _read_color(path: Path, has_mask: bool) -> tuple[NDArray[np.uint8], NDArray[np.bool_] | None]:
    image = _open(path)
    if image.mode[0] in "IF":
        raise SourceError(f"{path} looks like a depth image: end its name in _depth{path.suffix}")
    opaque = _opaque(image)
    color = np.asarray(image.convert("RGBA"))[..., :3].copy()
    shown = color if opaque is None else color * opaque[..., None]
    if not has_mask and not is_named_color(path) and _looks_like_a_mask(shown, len(image.getbands()) == 1):
        raise SourceError(
            f"{path} looks like a mask: name it NAME_mask{path.suffix}, beside the picture NAME that it belongs to. "
            f"If it is a picture, end its name in _color{path.suffix}"
        )
    return color, opaque


def _looks_like_a_mask(color: NDArray[np.uint8], one_channel: bool) -> bool:
    """A real object has shading or a tint, however white it is. A mask is plain white, or flat labels."""
    color = color[:: len(color) // 256 + 1, :: color.shape[1] // 256 + 1]
    levels = np.ascontiguousarray(color[..., 0])
    if (color != color[..., :1]).any() or levels.min() >= MASK_RIPPLE * levels.max():
        return False
    square = np.ones((3, 3), np.uint8)
    lit = levels > MASK_RIPPLE * levels.max()
    inside = cv2.erode(lit.view(np.uint8), square) > 0
    plain = levels >= (1 - MASK_RIPPLE) * 255
    if one_channel:
        plain |= cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, square) == 0
    return bool(plain[inside if inside.any() else lit].mean() > 0.9)


def _read_depth(path: Path, mask: NDArray[np.bool_] | None, scale_m: float) -> NDArray[np.uint16]:
    image = _open(path)
    stored: NDArray[Any] = np.asarray(image)
    try:
        # Before version 10.3, Pillow widens a 16-bit PNG to 32 bits.
        depth = depth_in_mm(stored, scale_m or (1 / MM_PER_M if image.mode == "I" else 0))
        check_range(stored[mask] if mask is not None and mask.shape == stored.shape else stored, scale_m, path.parent)
    except FrameError as error:
        raise SourceError(f"{path}: {error}") from error
    return depth


def _read_mask(path: Path) -> NDArray[np.bool_]:
    image = _open(path)
    opaque = _opaque(image)
    if opaque is not None:
        return opaque
    levels = np.asarray(image.convert("F"))
    if _has_several_levels(levels, lossy=path.suffix.lower() in (".jpg", ".jpeg", ".webp", ".avif")):
        raise SourceError(
            f"{path} is named as a mask, but marks several things or is a picture: "
            "make it white on the one object and black elsewhere, or rename it"
        )
    # Half of the brightest serves masks of 0 and 1, of 0 and 255, and with soft edges.
    return levels > levels.max() / 2


def _has_several_levels(levels: NDArray[Any], lossy: bool) -> bool:
    """Whether a level between the darkest and the brightest covers an area. A soft edge has many, each a thin line."""
    ripple = MASK_RIPPLE * levels.max()
    margin = ripple if lossy else 0
    between = (levels > levels.min() + margin) & (levels < levels.max() - margin)
    flat = cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) == 0
    is_picture = ((levels > ripple) & (levels < levels.max() - ripple)).mean() > 0.5
    return bool(is_picture or (between & flat).sum() > 0.05 * (levels > levels.max() / 2).sum())


def _read_origin(path: Path) -> tuple[int, int]:
    match = re.fullmatch(r"(-?\d{1,6})[\s,;]+(-?\d{1,6})", read_text(path).strip())
    if not match:
        raise line_error(path, 1, "it must hold the crop's top left pixel, counted from 1, as in 271,239")
    return int(match[1]) - 1, int(match[2]) - 1
