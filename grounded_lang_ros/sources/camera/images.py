"""Image messages to arrays. A message may be rclpy's or rosbags': their fields have the same names."""

from __future__ import annotations

import io
import re
import struct
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from rosbags.image.image import Format, ImageError, convert_color, to_cvtype

from ...errors import FrameError
from .rvl import decode_rvl

# The largest colour image of any preset's camera, the Azure Kinect's, is 4096x3072.
MAX_PIXELS = 4096 * 4096
LABEL_ENCODINGS = ("mono8", "8UC1", "8SC1", "mono16", "16UC1", "16SC1", "32SC1")

_SEND_LABELS = "send mono8, mono16, 16UC1 or 32SC1, with one id for each thing and 0 for the background"
_JPEG_START = b"\xff\xd8"
_DEPTH_HEADER = struct.Struct("<iff")
_RVL_SIZE = struct.Struct("<II")
_GREY = "is grey, so no colour could be learned from it: choose the camera's colour topic"


def decode_color(message: Any) -> NDArray[np.uint8]:
    """Return RGB from an Image or a CompressedImage. The array may share the message's memory."""
    if hasattr(message, "format"):
        image, encoding = _decompress_color(message)
    else:
        image = _pixels(message, "colour")
        encoding = {"8UC3": "bgr8", "8UC4": "bgra8"}.get(message.encoding, message.encoding)
    layout = to_cvtype(encoding)[1]
    if layout is Format.GRAY:
        raise FrameError(f"the colour image ({encoding}) {_GREY}")
    if layout is Format.GENERIC:
        raise FrameError(f"the colour image has the encoding {encoding}: are the colour and depth topics swapped?")
    try:
        return np.ascontiguousarray(convert_color(image, encoding, "rgb8"), np.uint8)
    except (ImageError, cv2.error) as error:
        raise FrameError(f"a colour image of shape {image.shape} cannot be read as {encoding}: send rgb8") from error


def decode_depth(message: Any) -> NDArray[Any]:
    """Return the depths of an Image or a CompressedImage, in the camera's unit. They may share the message's memory."""
    if not hasattr(message, "format"):
        depth = _pixels(message, "depth")
    elif "compressedDepth" in message.format:
        depth = _decompress_depth(message)
    else:
        depth = _decompress(message.data, "depth")
    if depth.dtype.itemsize == 1:
        raise FrameError(
            f"depth has 8 bits ({encoding_of(message)}), so it is most likely a picture made for display or a JPEG: "
            "turn off the driver's colouriser, and choose its 16UC1 or 32FC1 topic, raw or compressedDepth"
        )
    return np.ascontiguousarray(depth)


def decode_labels(message: Any) -> NDArray[Any]:
    """Return the ids of an Image or a CompressedImage. They may share the message's memory."""
    if not hasattr(message, "format"):
        if message.encoding not in LABEL_ENCODINGS:
            raise FrameError(f"the label image has the encoding {message.encoding!r}: {_SEND_LABELS}")
        return _pixels(message, "label")
    if bytes(message.data[:2]) == _JPEG_START:
        raise FrameError("the label image is a JPEG, which blurs ids into others: send it raw or as a PNG")
    labels = _decompress(message.data, "label")
    if labels.ndim != 2 or labels.dtype.kind not in "iu":
        raise FrameError(f"the compressed label image ({message.format}) has colours or floats: {_SEND_LABELS}")
    return labels


def encoding_of(message: Any) -> str:
    """Return an image's encoding before any compression, as far as the message tells."""
    return str(message.format.partition(";")[0].strip() if hasattr(message, "format") else message.encoding)


def check_size(width: int, height: int, what: str) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise FrameError(f"the {what} is {width}x{height}: it must have between 1 and {MAX_PIXELS:,} pixels")


def _pixels(message: Any, what: str) -> NDArray[Any]:
    # rosbags-image's own reader ignores `step`, so it would shear an image whose rows are padded.
    try:
        _, _, type_name, channels = to_cvtype(message.encoding)
    except ImageError as error:
        raise FrameError(f"the {what} image has the unknown encoding {message.encoding!r}") from error
    check_size(message.width, message.height, f"{what} image")
    dtype = np.dtype(type_name).newbyteorder(">" if message.is_bigendian else "<")
    rows = message.height * 3 // 2 if message.encoding in ("nv12", "nv21") else message.height
    row_bytes = message.width * channels * dtype.itemsize
    step = message.step or row_bytes
    if not 0 < row_bytes <= step or len(message.data) < rows * step:
        raise FrameError(
            f"the {what} image is cut short: {message.width}x{message.height} {message.encoding} needs {rows} rows of "
            f"{row_bytes} bytes or more, but its step is {message.step} and it holds {len(message.data)} bytes"
        )
    image = np.frombuffer(message.data, np.uint8, rows * step).reshape(rows, step)[:, :row_bytes].view(dtype)
    return (image if channels == 1 else image.reshape(rows, -1, channels)).astype(type_name, copy=False)


def _decompress(data: Any, what: str) -> NDArray[Any]:
    try:
        # Pillow reads the header alone, so that a few bytes cannot make OpenCV fill gigabytes.
        width, height = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "TIFF")).size
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise FrameError(f"the compressed {what} image is not a JPEG, PNG or TIFF of a usable size") from error
    check_size(width, height, f"{what} image")
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None:
        raise FrameError(f"the compressed {what} image is damaged or cut short")
    return image


def _decompress_color(message: Any) -> tuple[NDArray[Any], str]:
    """The format is "ORIGINAL; CODEC compressed STORED". With no STORED, the pixels were compressed as they were."""
    image, original = _decompress(message.data, "colour"), encoding_of(message)
    stored = message.format.partition("compressed")[2].strip() or original
    bits = 8 * image.itemsize
    if image.ndim == 3:
        return image[..., :3], f"{'rgb' if stored.startswith('rgb') else 'bgr'}{bits}"
    if mosaic := re.match("bayer_[rgb]{4}", stored):
        return image, f"{mosaic[0]}{bits}"
    if original.startswith(("bayer", "yuv", "uyvy", "yuyv", "nv")):
        raise FrameError(
            f"the colour image ({message.format}) was made grey by its compression: take the raw topic, "
            "or compress image_proc's image_color in its place"
        )
    raise FrameError(f"the colour image ({message.format}) {_GREY}")


def _decompress_depth(message: Any) -> NDArray[Any]:
    data = memoryview(message.data)
    if len(data) < _DEPTH_HEADER.size + _RVL_SIZE.size:
        raise FrameError(f"the compressedDepth image is cut short: it holds {len(data)} bytes")
    _, scale, offset = _DEPTH_HEADER.unpack_from(data)
    payload = data[_DEPTH_HEADER.size :]
    if "rvl" in message.format:
        width, height = _RVL_SIZE.unpack_from(payload)
        check_size(width, height, "depth image")
        stored = decode_rvl(payload[_RVL_SIZE.size :], width * height).reshape(height, width)
    else:
        stored = _decompress(payload, "depth")
    if not encoding_of(message).startswith("32F"):
        return stored
    with np.errstate(all="ignore"):
        return np.where(stored > 0, np.float32(scale) / (stored.astype(np.float32) - np.float32(offset)), 0)
