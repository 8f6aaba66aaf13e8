"""`target_frame` through real tf2, which a ROS install has and the wheels lack."""

import numpy as np
import pytest
from geometry_msgs.msg import Quaternion, Transform, TransformStamped, Vector3
from scipy.spatial.transform import Rotation
from support.drivers import driver
from support.messages import camera_messages, header
from support.ros import PATIENCE_S, running

from grounded_lang_ros import msg

tf2_ros = pytest.importorskip("tf2_ros")


def link(parent, child, matrix, stamp_s=0.0):
    turn = dict(zip("xyzw", Rotation.from_matrix(matrix[:3, :3]).as_quat().tolist(), strict=True))
    shift = dict(zip("xyz", matrix[:3, 3].tolist(), strict=True))
    transform = Transform(translation=Vector3(**shift), rotation=Quaternion(**turn))
    return TransformStamped(header=header(stamp_s, parent), child_frame_id=child, transform=transform)


def test_poses_and_workspace_are_in_the_target_frame_even_after_time_jumps_back(scene):
    capture = {"find_camera": False, "target_frame": "table", "workspace_min_m": [0.0, -1.0, 0.0]}
    ball, now = scene.things[1], {"start_s": 1000, "linked": False}
    with running(capture=capture) as nodes:
        seen = nodes.collect("objects", msg.ObjectArray)
        fixed, moving = (
            kind(nodes.client.node) for kind in (tf2_ros.StaticTransformBroadcaster, tf2_ros.TransformBroadcaster)
        )
        fixed.sendTransform(link("arm", "camera", scene.camera_to_table))

        def send(number, _):
            stamp_s = now["start_s"] + number / 20
            if now["linked"]:
                moving.sendTransform(link("table", "arm", np.eye(4), stamp_s))
            return camera_messages(scene, stamp_s)

        with driver(nodes, send):
            nodes.wait_for(lambda: seen)
            assert seen[0].status.code == msg.Status.NO_CAMERA and "'camera' to 'table'" in seen[0].status.message
            for start_s in (1000, 10):
                now.update(start_s=start_s, linked=True)
                seen.clear()
                nodes.wait_for(lambda s=start_s: seen and seen[-1].objects and s <= seen[-1].header.stamp.sec < s + 500)
                (only,) = seen[-1].objects
                assert (seen[-1].pose_frame, seen[-1].header.frame_id) == ("table", "camera")
                place = only.pose.position
                assert (place.x, place.y, place.z) == pytest.approx((ball.x_m, ball.y_m, ball.top_m / 2), abs=0.015)
        process = nodes.processes.running.pop("capture")
        process.terminate()
        assert process.wait(PATIENCE_S) == 0 and "Traceback" not in nodes.log()
