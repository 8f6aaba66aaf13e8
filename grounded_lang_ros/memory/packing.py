"""A view as PNG bytes: the form in which it is sent and stored. Nothing is lost, so its features stay the same."""

from __future__ import annotations

import hashlib
import struct
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from ..camera import Camera
from ..errors import FrameError
from ..view import MAX_KEPT_SIDE_PX, Surroundings, View


@dataclass(frozen=True)
class PackedView:
    color_png: bytes  # empty where absent
    depth_png: bytes
    mask_png: bytes
    origin: tuple[int, int]
    camera: tuple[float, ...]  # fx, fy, cx, cy, then the distortion; empty where absent
    surroundings: dict[str, Any]  # as plain data, without what is absent


_packed: WeakKeyDictionary[View, PackedView] = WeakKeyDictionary()


def pack(view: View) -> PackedView:
    view = view.reduced()
    if view not in _packed:
        camera = view.camera
        _packed[view] = PackedView(
            _encode(None if view.color is None else cv2.cvtColor(view.color, cv2.COLOR_RGB2BGR)),
            _encode(view.depth),
            _encode(view.mask.view(np.uint8) * np.uint8(255)),
            view.origin,
            tuple(map(float, (camera.fx, camera.fy, camera.cx, camera.cy, *camera.distortion))) if camera else (),
            surroundings_as_data(view),
        )
    return _packed[view]


def unpack(packed: PackedView) -> View:
    color = _decode(packed.color_png, cv2.IMREAD_COLOR)
    view = View(
        None if color is None else color[..., ::-1],
        _decode(packed.depth_png, cv2.IMREAD_ANYDEPTH),
        _decode(packed.mask_png, cv2.IMREAD_GRAYSCALE),
        _camera_from(packed.camera) if packed.camera else None,
        packed.origin,
        **vars(surroundings_from(packed.surroundings)),
    )
    _packed[view] = packed
    return view


def surroundings_as_data(view: View) -> dict[str, Any]:
    return {name: value for name, value in msgspec.to_builtins(view.surroundings).items() if value}


def surroundings_from(data: dict[str, Any]) -> Surroundings:
    try:
        return msgspec.convert(data, Surroundings, strict=False)
    except msgspec.ValidationError as error:
        raise FrameError(f"a view's box, light or covered cannot be read: {error}") from error


def digest(view: View) -> str:
    """Identify a view by its pixels, which unlike its PNG bytes do not depend on the encoder's version."""
    view = view.reduced()
    hashed = hashlib.sha256(repr((view.mask.shape, view.origin)).encode())
    for image in (view.color, view.depth, view.mask):
        hashed.update(b"none" if image is None else image.data)
    return hashed.hexdigest()[:32]


def picture(view: View) -> bytes:
    """Return a PNG of the object for people to look at: transparent around it, and grey where there is no colour."""
    color = np.full((*view.mask.shape, 3), 128, np.uint8) if view.color is None else view.color[..., ::-1]
    return _encode(np.dstack([color, view.mask.view(np.uint8) * np.uint8(255)]))


def _camera_from(numbers: tuple[float, ...]) -> Camera:
    fx, fy, cx, cy, *distortion = numbers
    return Camera(fx, fy, cx, cy, tuple(distortion))


def _encode(image: NDArray[Any] | None) -> bytes:
    return b"" if image is None else cv2.imencode(".png", image)[1].tobytes()


def _decode(png: bytes, flags: int) -> NDArray[Any] | None:
    if not png:
        return None
    # The size is read from the header first, because a few bytes of PNG can unfold into gigabytes.
    plausible = png.startswith(b"\x89PNG") and max(struct.unpack(">II", png[16:24].ljust(8))) <= MAX_KEPT_SIDE_PX
    image = cv2.imdecode(np.frombuffer(png, np.uint8), flags) if plausible else None
    if image is None:
        raise FrameError(f"a view's picture is not a whole PNG of at most {MAX_KEPT_SIDE_PX} pixels a side")
    return image
