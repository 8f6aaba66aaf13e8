"""`target_frame` and clicks through real tf2, which a ROS install has and the wheels lack."""

import time

import numpy as np
import pytest
from geometry_msgs.msg import Point, PointStamped, Quaternion, Transform, TransformStamped, Vector3
from scipy.spatial.transform import Rotation
from support.camera import CAPTURE, LiveCamera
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


@pytest.mark.parametrize("clock_ahead_s", [0.0, 3600.0])
def test_the_first_click_across_a_moving_transform_counts_and_holds_up_no_question(scene, clock_ahead_s):
    robot = {"capture": CAPTURE, "language": {}, "learner": {"max_frame_age_s": 30}}
    with running(**robot) as nodes, LiveCamera(nodes) as camera:
        node, ball = nodes.client.node, scene.things[1]
        moving, clicks = tf2_ros.TransformBroadcaster(node), node.create_publisher(PointStamped, "clicked_point", 1)
        camera.show(scene)
        ball_id = nodes.call("identify", pixel=scene.pixel(1)).object_id
        nodes.call("identify", pixel=scene.pixel(0))
        nodes.wait_for(lambda: clicks.get_subscription_count() and nodes.client.ready("describe"))
        point = Point(x=ball.x_m, y=ball.y_m, z=ball.top_m)
        clicks.publish(PointStamped(header=header(time.time() + clock_ahead_s, "table"), point=point))
        # The transform starts only once the learner, with the click in hand, has answered something else.
        nodes.wait_for(lambda: nodes.call("identify").status.code == msg.Status.AMBIGUOUS)
        node.create_timer(
            0.02, lambda: moving.sendTransform(link("table", "camera", scene.camera_to_table, time.time()))
        )
        assert nodes.call("describe", text="a ball").object_id == ball_id
