"""What camera drivers send, as real ROS messages."""

import struct
from array import array

import cv2
import numpy as np
from sensor_msgs.msg import CameraInfo, CompressedImage, PointCloud2, PointField
from std_msgs.msg import Header

from grounded_lang_ros.nodes.messages.frames import image_message
from grounded_lang_ros.nodes.messages.stamps import stamp_of
from grounded_lang_ros.sources.camera.calibration import camera_info_fields


def header(stamp_s=1.0, frame_id="camera"):
    return Header(stamp=stamp_of(round(stamp_s * 1e9)), frame_id=frame_id)


def image(pixels, encoding, stamp_s=1.0, frame_id="camera", padding=0, big_endian=False):
    pixels = np.ascontiguousarray(pixels.byteswap() if big_endian else pixels)
    rows = np.pad(pixels.view(np.uint8).reshape(len(pixels), -1), ((0, 0), (0, padding)), constant_values=77)
    message = image_message(rows, encoding, header(stamp_s, frame_id))
    message.width, message.is_bigendian = pixels.shape[1], int(big_endian)
    return message


def compressed(data, kind, stamp_s=1.0):
    return CompressedImage(header=header(stamp_s), format=kind, data=array("B", data))


def encoded(pixels, extension):
    return cv2.imencode(extension, np.ascontiguousarray(pixels))[1].tobytes()


def compressed_depth(stored, kind, scale=0.0, offset=0.0, stamp_s=1.0):
    payload = struct.pack("<II", *stored.shape[::-1]) + rvl(stored) if "rvl" in kind else encoded(stored, ".png")
    return compressed(struct.pack("<iff", 0, scale, offset) + payload, kind, stamp_s)


def rvl(depth):
    """A literal encoder, from the paper's description."""
    pixels, numbers, start, previous = [*depth.ravel().tolist(), 0], [], 0, 0
    while start < depth.size:
        first = next((index for index in range(start, depth.size) if pixels[index]), depth.size)
        end = pixels.index(0, first)
        numbers += [first - start, end - first]
        for pixel in pixels[first:end]:
            numbers.append(2 * (pixel - previous) if pixel >= previous else 2 * (previous - pixel) - 1)
            previous = pixel
        start = end
    digits = ""
    for number in numbers:
        while number > 7:
            digits += f"{8 + number % 8:x}"
            number //= 8
        digits += f"{number:x}"
    words = [digits[index : index + 8].ljust(8, "0") for index in range(0, len(digits), 8)]
    return b"".join(int(word, 16).to_bytes(4, "little") for word in words)


def info(camera, size, stamp_s=1.0, **changes):
    fields = {name: list(value) if name in "dkrp" else value for name, value in camera_info_fields(camera).items()}
    return CameraInfo(header=header(stamp_s), width=size[0], height=size[1], **fields | changes)


def cloud(scene, stamp_s=1.0, organized=True, body_axes=False, big_endian=False, colored=True):
    """Laid out as PCL does: 32 bytes a point, and the colour packed into a float."""
    order = ">" if big_endian else "<"
    layout = {"names": [*"xyz", "rgb"], "formats": [f"{order}f4"] * 3 + [f"{order}u4"], "offsets": [0, 4, 8, 16]}
    points = np.zeros(scene.depth.shape, np.dtype(layout | {"itemsize": 32}))
    rows, columns = np.indices(scene.depth.shape)
    z = np.where(scene.depth > 0, scene.depth / 1000, np.nan)
    x, y = (columns - scene.camera.cx) / scene.camera.fx * z, (rows - scene.camera.cy) / scene.camera.fy * z
    points["x"], points["y"], points["z"] = (z, -x, -y) if body_axes else (x, y, z)
    points["rgb"] = scene.color.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    points = points if organized else points[scene.depth > 0][np.newaxis]
    names = [*"xyz", "rgb" if colored else "intensity"]
    return PointCloud2(
        header=header(stamp_s),
        height=points.shape[0],
        width=points.shape[1],
        fields=[
            PointField(name=name, offset=offset, datatype=PointField.FLOAT32, count=1)
            for name, offset in zip(names, layout["offsets"], strict=True)
        ],
        is_bigendian=big_endian,
        point_step=32,
        row_step=32 * points.shape[1],
        data=array("B", points.view("V32").tobytes()),
    )


def camera_messages(scene, stamp_s=1.0):
    """A well-behaved driver's messages for a simulated frame, by role."""
    return {
        "info": info(scene.camera, scene.depth.shape[::-1], stamp_s),
        "color": image(scene.color, "rgb8", stamp_s),
        "depth": image(scene.depth, "16UC1", stamp_s),
    }
