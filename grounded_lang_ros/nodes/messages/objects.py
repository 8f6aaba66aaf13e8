"""Objects to and from their messages. A view is encoded and decoded once, however many frames carry it."""

from __future__ import annotations

import json
from array import array
from collections.abc import Sequence

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from numpy.typing import NDArray
from rclpy.qos import QoSProfile
from sensor_msgs.msg import RegionOfInterest

from ... import msg
from ...dialogue.tracked_frame import TrackedFrame
from ...features import make_features
from ...memory.packing import PackedView, pack, unpack
from ...perception.track import Gesture, Track
from ...stamps import nanoseconds
from ...view import Box, View
from .statuses import status_from

# Only the newest frame matters. Reliable, because best effort loses large messages under Fast DDS's defaults.
OBJECTS_QOS = QoSProfile(depth=1)


class ObjectEncoder:
    def __init__(self) -> None:
        self._features = make_features("builtin")
        self._views: dict[tuple[str, int], msg.View] = {}

    def encode(self, tracks: Sequence[Track], camera_to_target: NDArray[np.float64] | None = None) -> list[msg.Object]:
        objects, views = [], {}
        for track in tracks:
            key = (track.id, track.key_number)
            views[key] = self._views.get(key) or self._view(track.key_view)
            box = track.box if camera_to_target is None else track.box.transformed(camera_to_target)
            objects.append(
                msg.Object(
                    id=track.id,
                    pose=pose_of(box),
                    size=size_of(box),
                    roi=region_of(track.origin, track.mask),
                    mask=array("B", np.packbits(track.mask).tobytes()),
                    still=bool(track.still),
                    placements=int(track.placements),
                    view_number=int(track.key_number),
                    view=views[key],
                )
            )
        self._views = views
        return objects

    def _view(self, view: View) -> msg.View:
        packed = pack(view)
        return msg.View(
            color_png=array("B", packed.color_png),
            depth_png=array("B", packed.depth_png),
            mask_png=array("B", packed.mask_png),
            origin=np.array(packed.origin, np.int32),
            camera=array("d", packed.camera),
            surroundings=json.dumps(packed.surroundings),
            features_version=self._features.version,
            features=[
                msg.Feature(name=name, values=array("f", vector.astype(np.float32).tobytes()))
                for name, vector in self._features(view).items()
            ],
        )


class ObjectDecoder:
    """For the messages of one capture node."""

    def __init__(self) -> None:
        self._views: dict[tuple[str, int], View] = {}

    def decode(self, message: msg.ObjectArray) -> TrackedFrame:
        objects, views = [], {}
        for item in message.objects:
            key = (item.id, item.view_number)
            views[key] = self._views.get(key) or _view_from(item.view)
            roi = item.roi
            bits = np.unpackbits(np.frombuffer(item.mask, np.uint8))[: roi.height * roi.width]
            mask = bits.reshape(roi.height, roi.width).view(bool)
            origin = (roi.x_offset, roi.y_offset)
            objects.append(
                Track(item.id, origin, mask, _box_from(item), views[key], item.view_number, item.still, item.placements)
            )
        self._views = views
        return TrackedFrame(
            source=message.source,
            stamp_ns=nanoseconds(message.header.stamp),
            frame_id=message.header.frame_id,
            pose_frame=message.pose_frame,
            size=(message.width, message.height),
            tracks=objects,
            status=status_from(message.status),
            camera_to_frame=np.reshape(message.camera_to_frame, (4, 4)) if message.camera_to_frame else None,
            gesture=Gesture(message.hand, message.hand_object_id),
        )


def pose_of(box: Box) -> Pose:
    x, y, z = map(float, box.center_m)
    qx, qy, qz, qw = map(float, box.quaternion)
    return Pose(position=Point(x=x, y=y, z=z), orientation=Quaternion(x=qx, y=qy, z=qz, w=qw))


def size_of(box: Box) -> Vector3:
    x, y, z = map(float, box.size_m)
    return Vector3(x=x, y=y, z=z)


def region_of(origin: tuple[int, int], mask: NDArray[np.bool_]) -> RegionOfInterest:
    return RegionOfInterest(x_offset=origin[0], y_offset=origin[1], height=mask.shape[0], width=mask.shape[1])


def _box_from(item: msg.Object) -> Box:
    center, size, turn = item.pose.position, item.size, item.pose.orientation
    return Box((center.x, center.y, center.z), (size.x, size.y, size.z), (turn.x, turn.y, turn.z, turn.w))


def _view_from(message: msg.View) -> View:
    pictures = (bytes(message.color_png), bytes(message.depth_png), bytes(message.mask_png))
    origin, surroundings = (int(message.origin[0]), int(message.origin[1])), json.loads(message.surroundings or "{}")
    view = unpack(PackedView(*pictures, origin, tuple(message.camera), surroundings))
    # Under another version, as from a capture node of another release, the learner computes its own.
    view.features[message.features_version] = {
        block.name: np.frombuffer(block.values, np.float32) for block in message.features
    }
    return view
