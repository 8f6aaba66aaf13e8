"""A camera that a test points at one frame after another."""

import threading
import time

from sensor_msgs.msg import CameraInfo, Image

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.capture.health import STATUS_QOS
from grounded_lang_ros.nodes.messages.frames import camera_messages
from grounded_lang_ros.sources.camera.frames import Frame
from grounded_lang_ros.stamps import nanoseconds

CAPTURE = {"find_camera": False}


def watch(nodes):
    nodes.seen = nodes.collect("objects", msg.ObjectArray)
    nodes.reports = nodes.collect("capture_status", msg.CaptureStatus, STATUS_QOS)
    return nodes


class LiveCamera:
    def __init__(self, nodes, prefix="", frame_id="camera"):
        self._nodes, self._frame_id = nodes, frame_id
        topics = {
            "info": (CameraInfo, "color/camera_info"),
            "color": (Image, "color/image"),
            "depth": (Image, "depth/image"),
        }
        create = nodes.client.node.create_publisher
        self._publishers = {role: create(kind, prefix + topic, 2) for role, (kind, topic) in topics.items()}
        self._detections = nodes.collect("detections", msg.DetectionArray)
        self._scene = None
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._publish)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._thread.join()

    def show(self, scene, frames=3):
        """Return the detections once the learner has had some frames of the scene; with None, go dark."""
        self._scene, start_ns = scene, time.time_ns()
        self._detections.clear()

        def since():
            own = [seen for seen in self._detections if seen.header.frame_id == self._frame_id]
            return [seen for seen in own if nanoseconds(seen.header.stamp) > start_ns]

        if scene is None:
            return None
        self._nodes.wait_for(lambda: len(since()) >= frames, "detections")
        return since()[-1]

    def _publish(self):
        while not self._stopped.wait(0.1):
            stamp_ns = time.time_ns()
            if (scene := self._scene) is not None:
                frame = Frame(scene.color, scene.depth, scene.camera, stamp_ns, self._frame_id, 0.0)
                for role, message in camera_messages(frame).items():
                    self._publishers[role].publish(message)
