"""A node's subscriptions to a camera. They follow the graph: its topics, transports and QoS."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs import msg

from ...sources.camera.diagnosis import SILENCE_S, Symptoms, diagnose, no_labels
from ...sources.camera.frames import Frame
from ...sources.camera.label_pairing import LabelPairer
from ...sources.camera.pairing import Pair, Pairer
from ...sources.camera.topics import (
    OWN_TOPICS,
    PRESETS,
    CameraTopics,
    find_cameras,
    find_clouds,
    label_transport,
    with_transport,
    without_transport,
)
from ...stamps import stamp_ns_of
from .settings import CaptureSettings

# Messages are taken as they come, so this is no backlog: it lets a large image arrive while the next one starts.
QUEUE_DEPTH = 5
# A camera must be the only one for this long, because DDS finds its peers one by one.
SETTLE_S = 2.0
# While frames come more often than this, the rest of the graph is looked at rarely.
FLOWING_S = 0.5
RARELY_S = 2.0

# A frame that waits for its labels: how to decode it, and its CameraInfo.
_Waiting = tuple[Callable[[], Frame], Any]


@dataclass(frozen=True)
class _Link:
    topic: str
    kind: str
    reliable: bool
    latched: bool


class CameraInput:
    """Hands each frame to `deliver` undecoded, as a function to call, so that a skipped frame costs nothing.

    With a `label_topic`, only frames that get a label image are handed on, and `complain` hears of the stray ones.
    """

    def __init__(
        self,
        node: Node,
        settings: CaptureSettings,
        deliver: Callable[[Callable[[], Frame]], None],
        complain: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._node, self._settings, self._deliver, self._complain = node, settings, deliver, complain
        self._label_topic = settings.label_topic and node.resolve_topic_name(settings.label_topic)
        # With no frame for this long, something is wrong.
        self.patience_s = max(SILENCE_S, settings.max_label_delay_s) if self._label_topic else SILENCE_S
        self._named, chosen = _named_topics(node, settings.camera)
        self._may_search = settings.find_camera and not chosen
        self._found: CameraTopics | None = None
        self._candidates: tuple[list[CameraTopics], float] = ([], 0.0)
        self._types: dict[str, str] = {}
        self._links: dict[str, tuple[_Link, Any]] = {}
        self._delivered_s = self._looked_s = -math.inf
        self._switch_to(CameraTopics())

    def refresh(self) -> None:
        """Look at the graph, and subscribe anew where it has changed. Call this several times a second."""
        now = time.monotonic()
        if now - self._delivered_s > FLOWING_S or now - self._looked_s > RARELY_S:
            self._types, self._looked_s = self._published_types(), now
            if (topics := self._choose()) != self.topics:
                self._switch_to(topics)
        for role, name in self.topics.by_role().items():
            if topic := with_transport(name, role, self._types, self._settings.prefer_compressed):
                self._subscribe(role, topic)
        if self._label_topic and (
            topic := label_transport(self._label_topic, self._types, self._settings.prefer_compressed)
        ):
            self._subscribe("labels", topic)

    def explain(self, problem: str = "") -> str:
        """Say why no frame is coming. `problem` is why the last one was refused."""
        now = time.monotonic()
        heard = [role for role, when in self._heard_s.items() if role == "info" or now - when < SILENCE_S]
        best_effort = [role for role, (link, _) in self._links.items() if not link.reliable]
        if not (self._label_topic and now - self._delivered_s < SILENCE_S):
            # A label image that found no frame is only a sign of the camera's trouble.
            problem = "" if problem == self._label_problem else problem
            return diagnose(
                Symptoms(self.topics, self._camera_types(), best_effort, heard, self._pairer.gap_s, problem)
            )
        if now - self._heard_s.get("labels", -math.inf) < self.patience_s:
            return problem or f"label images arrive on {self._label_topic}, but none has met its frame yet"
        return no_labels(self._label_topic, self._types, "labels" in best_effort, self.patience_s)

    def close(self) -> None:
        while self._links:
            self._node.destroy_subscription(self._links.popitem()[1][1])

    def _published_types(self) -> dict[str, str]:
        named = {name for topics in self._named for name in topics.by_role().values()} | {self._label_topic}
        return {
            topic: kinds[0]
            for topic, kinds in self._node.get_topic_names_and_types()
            if (topic in named or kinds[0].startswith("sensor_msgs/")) and self._node.count_publishers(topic)
        }

    def _camera_types(self) -> dict[str, str]:
        """Leave out the label images, which would pass for colour."""
        return {topic: kind for topic, kind in self._types.items() if without_transport(topic) != self._label_topic}

    def _switch_to(self, topics: CameraTopics) -> None:
        self.close()
        self.topics = topics
        self._pairer = Pairer()
        self._label_pairer: LabelPairer[_Waiting] = LabelPairer(
            self._settings.max_label_delay_s, self._settings.label_buffer_mb, self._labels_unused
        )
        self._label_problem = ""
        self._decoder = self._settings.decoder(topics)
        self._infos: deque[Any] = deque(maxlen=QUEUE_DEPTH)
        self._awaiting_info: Pair | None = None
        self._heard_s: dict[str, float] = {}

    def _choose(self) -> CameraTopics:
        """Prefer the named topics, and among them the most complete, so that a diagnosis names what is missing."""
        best = max(self._named, key=self._share_published)
        if self._share_published(best) or not self._may_search:
            return best
        if (found := self._search()) and found != self._found:
            self._found = found
            self._node.get_logger().info(f"found one camera: {found}")
        return self._found or best

    def _share_published(self, topics: CameraTopics) -> float:
        names = topics.by_role()
        return sum(bool(with_transport(name, role, self._types)) for role, name in names.items()) / len(names)

    def _search(self) -> CameraTopics | None:
        cameras = [camera for camera in find_cameras(self._camera_types()) if camera.info] or find_clouds(self._types)
        # Another camera never takes the place of one that gave frames. Its own depth may: registered, this time.
        if self._found and self._delivered_s > 0:
            cameras = [camera for camera in cameras if camera.color and camera.color == self._found.color]
        if cameras != self._candidates[0]:
            self._candidates = (cameras, time.monotonic())
        return cameras[0] if len(cameras) == 1 and time.monotonic() - self._candidates[1] >= SETTLE_S else None

    def _subscribe(self, role: str, topic: str) -> None:
        # Best effort would match every publisher, but loses most large images. Reliable would not match them all.
        offers = [publisher.qos_profile for publisher in self._node.get_publishers_info_by_topic(topic)]
        reliable = all(offer.reliability == ReliabilityPolicy.RELIABLE for offer in offers)
        latched = role == "info" and all(offer.durability == DurabilityPolicy.TRANSIENT_LOCAL for offer in offers)
        link = _Link(topic, self._types[topic], reliable, latched)
        old_link, old_subscription = self._links.get(role, (None, None))
        if not offers or link == old_link:
            return
        if old_subscription is not None:
            self._node.destroy_subscription(old_subscription)
        qos = QoSProfile(
            depth=QUEUE_DEPTH,
            reliability=ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
        )
        kind = getattr(msg, link.kind.rpartition("/")[2])
        self._links[role] = (link, self._node.create_subscription(kind, topic, partial(self._receive, role), qos))
        self._node.get_logger().info(f"listening to {topic} ({'reliable' if reliable else 'best effort'})")

    def _receive(self, role: str, message: Any) -> None:
        self._heard_s[role] = time.monotonic()
        if role == "labels":
            self._deliver_labelled(self._label_pairer.add_labels(message, time.monotonic()))
        elif role == "points":
            self._hand_over(partial(self._decoder.from_cloud, message, self._now_s()), [message])
        elif role == "info":
            self._infos.appendleft(message)
        elif pair := self._pairer.add(role, message, self._now_s()):
            self._awaiting_info = pair
        if self._awaiting_info and self._infos:
            pair, self._awaiting_info = self._awaiting_info, None
            own_infos = (info for info in self._infos if stamp_ns_of(info) == stamp_ns_of(pair.color))
            info = next(own_infos, self._infos[0])
            self._hand_over(partial(self._decoder.from_images, pair, info), [pair.color, pair.depth], info)

    def _hand_over(self, decode: Callable[[], Frame], messages: list[Any], info: Any = None) -> None:
        self._delivered_s = time.monotonic()
        if self._label_topic:
            self._deliver_labelled(self._label_pairer.add_frame((decode, info), messages, self._delivered_s))
        else:
            self._deliver(decode)

    def _deliver_labelled(self, match: tuple[_Waiting, Any] | None) -> None:
        if match:
            ((decode, info), labels), decoder = match, self._decoder
            self._deliver(lambda: decoder.with_labels(decode(), labels, info))

    def _labels_unused(self, problem: str) -> None:
        self._label_problem = problem
        self._complain(problem)

    def _now_s(self) -> float:
        # Simulated time is zero until /clock is heard.
        return self._node.get_clock().now().nanoseconds / 1e9 or time.time()


def _named_topics(node: Node, preset: str) -> tuple[list[CameraTopics], bool]:
    """Return the images and the cloud that the node is told to use, and whether anybody chose them."""
    own = OWN_TOPICS.by_role()
    plain = {role: node.resolve_topic_name(name, only_expand=True) for role, name in own.items()}
    remapped = {role: topic for role, name in own.items() if (topic := node.resolve_topic_name(name)) != plain[role]}
    names: Mapping[str, str] = plain | (PRESETS[preset].by_role() if preset else {}) | remapped
    images, cloud = CameraTopics(names["color"], names["depth"], names["info"]), CameraTopics(points=names["points"])
    return [cloud, images] if list(remapped) == ["points"] else [images, cloud], bool(preset or remapped)
