"""Why no frame is coming. The log, /diagnostics, the services' status and `doctor` all get their words here."""

from __future__ import annotations

import re
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from .pairing import MAX_STAMP_GAP_S
from .topics import (
    IMAGE,
    PRESETS,
    TYPES_BY_ROLE,
    CameraTopics,
    find_cameras,
    find_clouds,
    label_transport,
    with_transport,
)

# With no frame for this long, something is wrong.
SILENCE_S = 2.0
REPEAT_S = 30.0

_LABELS = {"color": "colour", "depth": "depth", "info": "camera_info", "points": "point cloud"}


@dataclass(frozen=True)
class Symptoms:
    wanted: CameraTopics
    types: Mapping[str, str]  # every topic that has a publisher
    best_effort: Collection[str] = ()  # the roles whose publisher does not resend what is lost
    heard: Collection[str] = ()  # the roles on which something has arrived lately
    stamp_gap_s: float | None = None
    problem: str = ""  # why the last frame was refused


class Repeats:
    """Tells a new complaint from one that was just made. Complaints that differ only in their numbers are one."""

    def __init__(self, every_s: float = REPEAT_S) -> None:
        self._every_s = every_s
        self._told_s: dict[str, float] = {}

    def is_news(self, complaint: str) -> bool:
        kind, now = re.sub(r"[\d.]+", "", complaint), time.monotonic()
        if kind in self._told_s and now - self._told_s[kind] < self._every_s:
            return False
        self._told_s[kind] = now
        return True


def diagnose(evidence: Symptoms) -> str:
    """Return the first thing that is wrong on the way from the driver to a frame, and what to do about it."""
    names = evidence.wanted.by_role()
    if absent := [role for role, name in names.items() if not with_transport(name, role, evidence.types)]:
        return _no_publisher(evidence, absent)
    if silent := [role for role in names if role not in evidence.heard]:
        return _nothing_arrives(evidence, silent)
    return evidence.problem or unpaired(evidence.stamp_gap_s or 0.0)


def no_labels(topic: str, types: Mapping[str, str], best_effort: bool, patience_s: float) -> str:
    """Say why no label image arrives, though frames do."""
    if label_transport(topic, types):
        advice = "set its QoS to reliable, as DDS drops large best-effort images, and " if best_effort else ""
        return (
            f"{topic} has a publisher, but no label image has arrived for {patience_s:g} s: {advice}check that the "
            "segmenter gets the camera's images. If it is that slow, raise max_label_delay_s"
        )
    if topic in types:
        return f"{topic} carries {types[topic]}, but label_topic must carry {IMAGE}"
    return (
        f"nobody publishes {topic}, though the camera is there: start the segmenter, or leave label_topic empty "
        f"for capture's own masks{_others(types, 'color')}"
    )


def unpaired(gap_s: float) -> str:
    return (
        f"colour and depth do not pair: their stamps are {abs(gap_s):.2f} s apart (at most {MAX_STAMP_GAP_S} s pairs), "
        "and they do not arrive together: give both streams one clock and one frame rate"
    )


def _no_publisher(evidence: Symptoms, absent: list[str]) -> str:
    names, types = evidence.wanted.by_role(), evidence.types
    for role in absent:
        if names[role] in types:
            return (
                f"{names[role]} carries {types[names[role]]}, but the {_LABELS[role]} must be "
                f"{' or '.join(TYPES_BY_ROLE[role])}: remap it to another topic"
            )
    problem = f"nobody publishes {', '.join(names[role] for role in absent)}"
    if absent == ["depth"]:
        return (
            f"{problem}, though colour is there: turn on the driver's depth and its registration to colour "
            f"(RealSense: align_depth.enable:=true){_others(types, 'depth')}"
        )
    if absent == ["info"]:
        return f"{problem}, though the images are there: remap color/camera_info{_others(types, 'info')}"
    if cameras := find_cameras(types) or find_clouds(types):
        found = "; ".join(map(_with_preset, cameras))
        return f"{problem}. These look right: {found}. Choose one by the camera parameter, or by remapping"
    return (
        f"{problem}, and no other RGB-D camera is in sight: start the camera's driver or a bag, "
        f"with the same ROS_DOMAIN_ID{_others(types, 'color')}"
    )


def _nothing_arrives(evidence: Symptoms, silent: list[str]) -> str:
    names = evidence.wanted.by_role()
    problem = f"{', '.join(names[role] for role in silent)} has a publisher, but nothing arrives"
    if any(role in evidence.best_effort for role in silent if role != "info"):
        return (
            f"{problem}. Its QoS is best effort, under which DDS drops large images: "
            "set the driver's QoS to reliable, and check that the camera is streaming"
        )
    return f"{problem}: check that the camera is plugged in and streaming (or the bag playing), and any firewall"


def _with_preset(camera: CameraTopics) -> str:
    preset = next((f" (camera:={name})" for name, topics in PRESETS.items() if topics == camera), "")
    return f"{camera}{preset}" if camera.info or camera.points else f"{camera} (which has no camera_info)"


def _others(types: Mapping[str, str], role: str) -> str:
    topics = sorted(
        name for name, kind in types.items() if kind == TYPES_BY_ROLE[role][0] and not name.endswith("/annotated")
    )
    return f". Topics of that type: {', '.join(topics[:8])}" if topics else ""
