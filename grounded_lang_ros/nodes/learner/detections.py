"""Objects with their words, for programs and for RViz. Nothing is labelled or drawn while nobody subscribes."""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Iterable

from anyascii import anyascii
from geometry_msgs.msg import Point, Pose, Vector3
from rclpy.duration import Duration
from rclpy.node import Node
from std_msgs.msg import ColorRGBA, Header
from visualization_msgs.msg import Marker, MarkerArray

from ... import msg
from ...dialogue.tracked_frame import TrackedFrame
from ...learning.answers import Label
from ...learning.trained import Trained
from ...view import View

MAX_LABELS = 10
# Markers also go when the camera does.
MARKER_LIFE_S = 2.0
TEXT_HEIGHT_M = 0.025
# RViz takes x as the width of a space, which is otherwise that of letters a metre tall.
TEXT_SCALE = Vector3(x=TEXT_HEIGHT_M / 3, z=TEXT_HEIGHT_M)
BOX_COLOR = ColorRGBA(r=0.2, g=0.7, b=1.0, a=0.3)
THIS_COLOR = ColorRGBA(r=1.0, g=0.8, b=0.1, a=0.45)
TEXT_COLOR = ColorRGBA(r=1.0, g=1.0, b=1.0, a=1.0)


class DetectionPublisher:
    def __init__(self, node: Node) -> None:
        self._detections = node.create_publisher(msg.DetectionArray, "detections", 10)
        self._markers = node.create_publisher(MarkerArray, "markers", 10)
        self._labelled: dict[str, tuple[Trained, dict[View, tuple[list[msg.Label], str]]]] = {}
        self._unfinished: dict[str, set[View]] = {}  # labelled before the prior had looked at them
        self._marked: dict[str, set[str]] = {}

    def publish(
        self, seen: msg.ObjectArray, tracked: TrackedFrame, trained: Trained | None, this_id: str, revision: int
    ) -> None:
        """With no model yet, the objects go out without words."""
        wants_markers = self._markers.get_subscription_count() > 0
        if not (wants_markers or self._detections.get_subscription_count()):
            return
        labelled = self._label(tracked, trained) if trained else {thing.key_view: ([], "") for thing in tracked.tracks}
        detections = msg.DetectionArray(
            header=seen.header,
            source=seen.source,
            pose_frame=seen.pose_frame,
            width=seen.width,
            height=seen.height,
            this_id=this_id,
            revision=revision,
            detections=[
                msg.Detection(
                    object_id=item.id,
                    pose=item.pose,
                    size=item.size,
                    roi=item.roi,
                    outline=array("H", thing.outline().astype("=u2").tobytes()),
                    labels=labelled[thing.key_view][0],
                    caption=labelled[thing.key_view][1],
                )
                for item, thing in zip(seen.objects, tracked.tracks, strict=True)
            ],
        )
        self._detections.publish(detections)
        if wants_markers:
            self._markers.publish(self._draw(detections))

    def _label(self, tracked: TrackedFrame, trained: Trained) -> dict[View, tuple[list[msg.Label], str]]:
        """Score only the views that are new since the last frame, or that the prior has since looked at."""
        model, known = self._labelled.get(tracked.source, (None, {}))
        waiting = {seen.key_view for seen in tracked.tracks if trained.is_waiting_for(seen.key_view)}
        outdated, self._unfinished[tracked.source] = self._unfinished.get(tracked.source, set()) - waiting, waiting
        labelled = {
            seen.key_view: known[seen.key_view]
            for seen in tracked.tracks
            if model is trained and seen.key_view in known and seen.key_view not in outdated
        }
        new = [seen.key_view for seen in tracked.tracks if seen.key_view not in labelled]
        for view, labels in zip(new, trained.identify(new), strict=True):
            caption = " ".join(label.word for label in trained.caption(labels))
            labelled[view] = (label_messages(labels[:MAX_LABELS]), caption)
        self._labelled[tracked.source] = (trained, labelled)
        return labelled

    def _draw(self, detections: msg.DetectionArray) -> MarkerArray:
        header = Header(stamp=detections.header.stamp, frame_id=detections.pose_frame)
        present = {item.object_id for item in detections.detections}
        gone = self._marked.get(detections.source, set()) - present
        self._marked[detections.source] = present
        # RViz lists every namespace that it has seen, so objects differ by id, not by namespace.
        markers = [_marker(header, kind, name, action=Marker.DELETE) for name in gone for kind in ("boxes", "words")]
        for item in detections.detections:
            color = THIS_COLOR if item.object_id == detections.this_id else BOX_COLOR
            box = {"type": Marker.CUBE, "pose": item.pose, "scale": item.size, "color": color}
            text = {"type": Marker.TEXT_VIEW_FACING, "pose": _above(item), "scale": TEXT_SCALE}
            markers.append(_marker(header, "boxes", item.object_id, **box))
            # RViz draws a marker's text byte by byte. The annotated image has the real letters.
            caption = anyascii(item.caption) or "?"
            markers.append(_marker(header, "words", item.object_id, **text, color=TEXT_COLOR, text=caption))
        return MarkerArray(markers=markers)


def label_messages(labels: Iterable[Label]) -> list[msg.Label]:
    return [msg.Label(**vars(label)) for label in labels]


def _marker(header: Header, kind: str, object_id: str, **fields: object) -> Marker:
    number = zlib.crc32(object_id.encode()) >> 1
    return Marker(header=header, ns=kind, id=number, lifetime=Duration(seconds=MARKER_LIFE_S).to_msg(), **fields)


def _above(item: msg.Detection) -> Pose:
    center, q, lift_m = item.pose.position, item.pose.orientation, item.size.z / 2 + TEXT_HEIGHT_M
    up = (2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x**2 + q.y**2))
    return Pose(position=Point(x=center.x + lift_m * up[0], y=center.y + lift_m * up[1], z=center.z + lift_m * up[2]))
