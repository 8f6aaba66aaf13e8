"""Which of a bag's topics are the camera, the sentences and the clicks."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...errors import SourceError
from ..camera.images import encoding_of
from ..camera.topics import (
    POINT_CLOUD,
    TYPES_BY_ROLE,
    CameraTopics,
    find_cameras,
    role_by_name,
    with_transport,
    without_transport,
)
from .files import BagFiles

_DEPTH_ENCODINGS = ("16UC1", "32FC1", "64FC1")


def choose_camera(files: BagFiles, within: str = "") -> list[CameraTopics]:
    """Return the bag's one camera among the topics whose names contain `within`, then its cloud to fall back on."""
    types = {topic: kind for topic, kind in files.types.items() if within in topic}
    images = sorted((topic for topic, kind in types.items() if kind in TYPES_BY_ROLE["color"]), reverse=True)
    roles = {without_transport(topic): _role(without_transport(topic), files.first(topic)) for topic in images}
    from_images = find_cameras(types, roles)
    clouds = [topic for topic, kind in types.items() if kind == POINT_CLOUD and _is_colored(files.first(topic))]
    cameras = [camera for camera in from_images if camera.info] or [CameraTopics(points=topic) for topic in clouds]
    if len(cameras) > 1:
        raise SourceError(
            f"it holds {len(cameras)} cameras ({'; '.join(map(str, cameras))}): "
            "set bag_camera to a part of the topic names of one of them"
        )
    if not cameras:
        raise SourceError(_what_is_missing(types, roles, from_images, within))
    names = cameras[0].by_role()
    chosen = CameraTopics(**{role: with_transport(name, role, types) or name for role, name in names.items()})
    return [chosen, CameraTopics(points=clouds[0])] if chosen.color and len(clouds) == 1 else [chosen]


def topics_named(files: BagFiles, name: str, kind: str) -> list[str]:
    return [topic for topic in files.types if files.types[topic] == kind and topic.rpartition("/")[2] == name]


def _role(name: str, image: Any) -> str:
    encoding, named = encoding_of(image) if image else "", role_by_name(name)
    if encoding in _DEPTH_ENCODINGS and named:
        return "depth"
    if encoding.startswith("mono") and named == "color":
        return "depth" if encoding == "mono16" else ""
    # Depth that was coloured for display keeps its role, so that it is refused for the true reason.
    return named


def _is_colored(cloud: Any) -> bool:
    return cloud is not None and any(field.name in ("rgb", "rgba") for field in cloud.fields)


def _what_is_missing(types: Mapping[str, str], roles: Mapping[str, str], found: list[CameraTopics], within: str) -> str:
    advice = "record colour, registered depth and the colour image's camera_info, or a coloured PointCloud2"
    if found:
        return f"it has no camera_info for {found[0].color}: {advice}"
    present = {*roles.values(), *("info" for kind in types.values() if kind in TYPES_BY_ROLE["info"])}
    labels = {"color": "colour image", "depth": "depth image", "info": "camera_info"}
    missing = " and no ".join(label for role, label in labels.items() if role not in present)
    among = f" among the topics with {within!r} in their names" if within else ""
    return f"it has no {missing}{among} (found: {', '.join(sorted(types)[:12]) or 'no messages'}): {advice}"
