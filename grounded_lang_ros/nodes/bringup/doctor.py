"""A check-up of a namespace. A running capture node is asked; without one, the camera is tried as capture would."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import rclpy
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from ... import msg, perception
from ...errors import FrameError
from ...sources.camera.frames import Frame
from ..capture.camera_input import CameraInput
from ..capture.health import STATUS_QOS
from ..capture.settings import CaptureSettings
from ..runtime.running import count_servers
from ..runtime.transport import has_discovery_ranges, image_transport_settings, receive_buffer_limit_bytes

# Room for a 1280x720 frame.
ENOUGH_BUFFER_BYTES = 4 << 20
# How long a capture node is looked for, before the camera is tried without it.
DISCOVERY_S = 3.0
NODES_BY_SERVICE = {"describe": "language", "ask": "learner"}


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    subject: str
    text: str


def examine(namespace: str, camera: str, wait_s: float) -> list[Finding]:
    with image_transport_settings():
        rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
        node = rclpy.create_node(f"doctor_{os.getpid()}", namespace=namespace, start_parameter_services=False)
    try:
        cameras = _ask_capture(node, wait_s) or [_absent(node, "capture"), _try_camera(node, camera, wait_s)]
        return [*_surroundings(node), *cameras, *_other_nodes(node, wait_s)]
    finally:
        node.destroy_node()
        rclpy.try_shutdown()


def _surroundings(node: Node) -> list[Finding]:
    middleware = rclpy.get_rmw_implementation_identifier()
    server = f", discovery server {address}" if (address := os.environ.get("ROS_DISCOVERY_SERVER")) else ""
    findings = [Finding("ok", "ROS", f"domain {node.context.get_domain_id()}, {middleware}{server}")]
    wants_local = os.environ.get("ROS_AUTOMATIC_DISCOVERY_RANGE") == "LOCALHOST"
    if wants_local and not has_discovery_ranges() and os.environ.get("ROS_LOCALHOST_ONLY") != "1":
        advice = "this ROS ignores ROS_AUTOMATIC_DISCOVERY_RANGE and is open to the network: set ROS_LOCALHOST_ONLY=1"
        findings.append(Finding("note", "network", advice))
    if (limit := receive_buffer_limit_bytes()) < ENOUGH_BUFFER_BYTES:
        advice = f"sudo sysctl -w net.core.rmem_max={4 * ENOUGH_BUFFER_BYTES}"
        findings.append(
            Finding("note", "network", f"with buffers of {limit // 1024} KB, large images get lost: {advice}")
        )
    return findings


def _ask_capture(node: Node, wait_s: float) -> list[Finding]:
    statuses: dict[str, msg.Status] = {}
    listening = node.create_subscription(
        msg.CaptureStatus, "capture_status", lambda report: statuses.update({report.source: report.status}), STATUS_QOS
    )

    def all_well() -> bool:
        well = [status for status in statuses.values() if status.code == msg.Status.OK]
        return len(well) >= node.count_publishers(listening.topic_name)

    if not _spin_until(node, lambda: node.count_publishers(listening.topic_name) > 0, DISCOVERY_S):
        return []
    _spin_until(node, all_well, wait_s)
    return [
        Finding("problem" if status.code else "ok", source, status.message or "frames arrive, and show a table")
        for source, status in sorted(statuses.items())
    ] or [Finding("problem", "capture", "it runs, but has not reported yet: a first run compiles for about a minute")]


def _try_camera(node: Node, preset: str, wait_s: float) -> Finding:
    frames: list[Frame] = []
    problems = [""]

    def take(decode: Callable[[], Frame]) -> None:
        try:
            frames.append(decode())
        except FrameError as error:
            problems.append(str(error))

    camera = CameraInput(node, CaptureSettings(camera=preset), take)
    node.create_timer(0.2, camera.refresh)
    if not _spin_until(node, lambda: bool(frames), wait_s):
        return Finding("problem", "camera", camera.explain(problems[-1]))
    camera.close()
    frame = frames[-1]
    gives = f"{camera.topics} gives {frame.depth.shape[1]}x{frame.depth.shape[0]} frames"
    try:
        tracks = perception.Tracker().update(frame.color, frame.depth, frame.camera, frame.stamp_s)
    except FrameError as error:
        return Finding("problem", "camera", f"{gives}, but {error}")
    return Finding("ok", "camera", f"{gives}, with {len(tracks)} object(s) on the table")


def _other_nodes(node: Node, wait_s: float) -> list[Finding]:
    def absent() -> list[str]:
        return [name for service, name in NODES_BY_SERVICE.items() if not count_servers(node, service)]

    _spin_until(node, lambda: not absent(), min(wait_s, DISCOVERY_S))
    missing = absent()
    return [
        _absent(node, name) if name in missing else Finding("ok", name, "running") for name in NODES_BY_SERVICE.values()
    ]


def _absent(node: Node, name: str) -> Finding:
    elsewhere = sorted({space for found, space in node.get_node_names_and_namespaces() if found == name})
    advice = f"there is one in {', '.join(elsewhere)} (--namespace)" if elsewhere else "run `grounded-lang up`"
    return Finding("problem", name, f"not running in {node.get_namespace()}: {advice}")


def _spin_until(node: Node, condition: Callable[[], bool], timeout_s: float) -> bool:
    deadline = time.monotonic() + timeout_s
    while not (met := condition()) and time.monotonic() < deadline:
        rclpy.spin_once(node, timeout_sec=0.1)
    return met
