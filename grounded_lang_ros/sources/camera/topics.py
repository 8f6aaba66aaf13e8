"""Which topics are a camera: the presets, and the search of a ROS graph or a bag."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import takewhile

IMAGE = "sensor_msgs/msg/Image"
COMPRESSED_IMAGE = "sensor_msgs/msg/CompressedImage"
CAMERA_INFO = "sensor_msgs/msg/CameraInfo"
POINT_CLOUD = "sensor_msgs/msg/PointCloud2"

TYPES_BY_ROLE = {
    "info": (CAMERA_INFO,),
    "color": (IMAGE, COMPRESSED_IMAGE),
    "depth": (IMAGE, COMPRESSED_IMAGE),
    "points": (POINT_CLOUD,),
}


@dataclass(frozen=True)
class CameraTopics:
    """Colour, registered depth and the colour image's CameraInfo; or else a coloured cloud."""

    color: str = ""
    depth: str = ""
    info: str = ""
    points: str = ""

    def __str__(self) -> str:
        return " + ".join(name for name in (self.color, self.depth, self.info, self.points) if name)

    def by_role(self) -> dict[str, str]:
        names = asdict(self)
        return {role: names[role] for role in TYPES_BY_ROLE if names[role]}

    @property
    def rectified(self) -> bool:
        """Whether the lens's distortion is already undone. Only the topic's name tells, by image_pipeline's custom."""
        return bool(_words(self.color) & _RECTIFIED_WORDS)

    @property
    def depth_rectified(self) -> bool:
        """An OAK's stereo depth is rectified too, though its topic ends in image_raw."""
        return bool(_words(self.depth) & _RECTIFIED_WORDS) or "stereo" in self.depth.split("/")[-3:]

    @property
    def from_gazebo(self) -> bool:
        """Gazebo's rgbd_camera puts these two names under the sensor's topic."""
        names = [without_transport(topic).rpartition("/")[2] for topic in (self.color, self.depth)]
        return names == ["image", "depth_image"]


OWN_TOPICS = CameraTopics("color/image", "depth/image", "color/camera_info", "points")

PRESETS = {
    "realsense": CameraTopics(
        "/camera/camera/color/image_raw",
        "/camera/camera/aligned_depth_to_color/image_raw",
        "/camera/camera/color/camera_info",
    ),
    "kinect2": CameraTopics(
        "/kinect2/qhd/image_color_rect", "/kinect2/qhd/image_depth_rect", "/kinect2/qhd/camera_info"
    ),
    "azure_kinect": CameraTopics("/rgb/image_raw", "/depth_to_rgb/image_raw", "/rgb/camera_info"),
    "openni2": CameraTopics("/camera/rgb/image_raw", "/camera/depth/image_raw", "/camera/rgb/camera_info"),
    "orbbec": CameraTopics("/camera/color/image_raw", "/camera/depth/image_raw", "/camera/color/camera_info"),
    "oak": CameraTopics("/oak/rgb/image_raw", "/oak/stereo/image_raw", "/oak/rgb/camera_info"),
    "zed": CameraTopics(
        "/zed/zed_node/rgb/color/rect/image",
        "/zed/zed_node/depth/depth_registered",
        "/zed/zed_node/rgb/color/rect/camera_info",
    ),
    "gazebo": CameraTopics("/rgbd_camera/image", "/rgbd_camera/depth_image", "/rgbd_camera/camera_info"),
}

_TRANSPORTS = {"color": ("", "/compressed"), "depth": ("", "/compressedDepth", "/compressed")}
_TRANSPORT_SUFFIX = re.compile(r"/(compressed|compressedDepth)$")
_NEITHER = {"ir", "infra", "mono", "gray", "confidence", "disparity", "annotated", "preview", "mask", "zstd"}
_COLOR_WORDS = {"color", "colour", "rgb"}
_RECTIFIED_WORDS = {"rect", "rectified"}
_REGISTERED_WORDS = {"aligned", "registered", "to"}
# kinect2_bridge offers one camera at three sizes.
_SIZES = {"hd", "qhd", "sd"}


def with_transport(name: str, role: str, types: Mapping[str, str], prefer_compressed: bool = False) -> str | None:
    """Return the topic among `types` that carries `name`, raw or compressed."""
    suffixes = sorted(_TRANSPORTS.get(role, ("",)), key=lambda suffix: prefer_compressed and not suffix)
    return next((name + suffix for suffix in suffixes if types.get(name + suffix) in TYPES_BY_ROLE[role]), None)


def label_transport(name: str, types: Mapping[str, str], prefer_compressed: bool = False) -> str | None:
    """Label images travel as colour does."""
    return with_transport(name, "color", types, prefer_compressed)


def without_transport(topic: str) -> str:
    return _TRANSPORT_SUFFIX.sub("", topic)


def find_cameras(types: Mapping[str, str], roles: Mapping[str, str] | None = None) -> list[CameraTopics]:
    """Return the RGB-D cameras among topics and their types. `info` is empty where a camera has none.

    An image is "color" or "depth" by `roles`, which a bag can tell from encodings, or else by its name.
    """
    images = {without_transport(topic) for topic, kind in types.items() if kind in TYPES_BY_ROLE["color"]}
    role_of = {name: (roles or {}).get(name, role_by_name(name)) for name in sorted(images)}
    colors, depths = ([name for name, role in role_of.items() if role == wanted] for wanted in ("color", "depth"))
    infos = sorted(topic for topic, kind in types.items() if kind == CAMERA_INFO)
    cameras: dict[tuple[str, ...], CameraTopics] = {}
    for depth in sorted(depths, key=_depth_rank, reverse=True) if colors else ():
        color = max(colors, key=lambda name: _color_rank(name, depth))
        root = tuple(part for part in _shared_parts(color, depth) if part not in _SIZES)
        if all(color != camera.color for camera in cameras.values()):
            cameras.setdefault(root, CameraTopics(color, depth, info_beside(color, infos)))
    return sorted(cameras.values(), key=str)


def find_clouds(types: Mapping[str, str]) -> list[CameraTopics]:
    """Return the point clouds whose names suggest a colour camera, not a lidar."""
    hints = _COLOR_WORDS | {"registered", "rgbd", "camera", "depth"}
    return [CameraTopics(points=name) for name in sorted(types) if types[name] == POINT_CLOUD and _words(name) & hints]


def role_by_name(name: str) -> str:
    """Return "color", "depth" or "", from the end of an image topic's name."""
    parts = name.split("/")
    if _words("/".join(parts[-2:])) & _NEITHER or "gray" in parts or "rgb_to_depth" in parts:
        return ""
    for part in reversed(parts[-3:]):
        words = _words(part)
        # A "depth_camera" has a colour image too. An OAK calls its depth "stereo".
        if ("depth" in words and not words & {"camera", "cam"}) or part == "stereo":
            return "depth"
        if words & _COLOR_WORDS:
            break
    return "color"


def info_beside(image: str, infos: Iterable[str]) -> str:
    """Return the CameraInfo topic that belongs to `image`: the nearest by name, unless that is another sensor's."""

    def is_foreign(info: str) -> bool:
        own_parts = info.split("/")[len(_shared_parts(image, info)) :]
        return bool(_words("/".join(own_parts)) & (_NEITHER | _COLOR_WORDS | {"depth", "stereo"}) - _words(image))

    candidates = [info for info in infos if not is_foreign(info)]
    return max(candidates, key=lambda info: (len(_shared_parts(image, info)), -len(info)), default="")


def _depth_rank(name: str) -> tuple[bool, ...]:
    words = _words(name)
    return bool(words & _REGISTERED_WORDS), "qhd" in words, bool(words & _COLOR_WORDS), "raw" in words


def _color_rank(name: str, depth: str) -> tuple[int, ...]:
    words = _words(name)
    matches_depth = ("rect" in words) == ("rect" in _words(depth) or "raw" not in _words(depth))
    return len(_shared_parts(name, depth)), len(words & _COLOR_WORDS), matches_depth, -len(name)


def _shared_parts(name: str, other: str) -> list[str]:
    pairs = zip(name.split("/")[:-1], other.split("/")[:-1], strict=False)
    return [part for part, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _words(name: str) -> set[str]:
    return set(re.findall("[a-z]+", name.lower()))
