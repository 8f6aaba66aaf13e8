"""One capture node meets one misbehaving driver after another, over real DDS."""

import importlib.util
import re
import signal
import subprocess
import sys

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from lifecycle_msgs.msg import State, Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rcl_interfaces.srv import DescribeParameters, SetParameters
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image
from support.camera import watch
from support.drivers import driver
from support.messages import camera_messages, cloud, compressed, compressed_depth, encoded, image
from support.ros import PATIENCE_S, running

from grounded_lang_ros import msg
from grounded_lang_ros.drawing import PLATE_RGB
from grounded_lang_ros.sources.camera.topics import PRESETS
from grounded_lang_ros.sources.simulation import Thing, render
from grounded_lang_ros.stamps import nanoseconds


@pytest.fixture(scope="module")
def started():
    with running(capture={"find_camera": False}) as nodes:
        yield watch(nodes)


@pytest.fixture
def capture(started):
    started.seen.clear()
    started.reports.clear()
    return started


def steady(scene, frame_id="camera"):
    def send(_, stamp_s):
        messages = camera_messages(scene, stamp_s)
        for message in messages.values():
            message.header.frame_id = frame_id
        return messages

    return send


def sees(nodes, count=2, frames=5, where=lambda seen: True):
    """Return the newest objects, once several frames from now on have shown `count` of them."""
    nodes.seen.clear()

    def good():
        return [seen for seen in nodes.seen if len(seen.objects) == count and where(seen)]

    nodes.wait_for(lambda: len(good()) >= frames, f"frames with {count} objects")
    return good()[-1]


def says(nodes, words):
    nodes.reports.clear()
    reports = nodes.wait_for(lambda: [r for r in nodes.reports if words in r.status.message], repr(words))
    return reports[0].status


def positions_m(seen):
    return np.array(sorted((o.pose.position.x, o.pose.position.y, o.pose.position.z) for o in seen.objects))


def doctor(namespace, *options):
    command = [sys.executable, "-m", "grounded_lang_ros.cli", "doctor", "--namespace", namespace, *options]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)


def set_parameter(nodes, name, value):
    parameters = [Parameter(name, value=value).to_parameter_msg()]
    return nodes.call("capture/set_parameters", SetParameters, parameters=parameters).results[0]


def test_a_camera_that_starts_late_and_restarts_with_another_reliability_needs_no_setting(capture, scene):
    says(capture, "nobody publishes")
    truth = np.array(sorted(box.center_m for box in scene.boxes))

    def taken_as():
        return re.findall(r"listening to \S+/depth/image \((.*)\)", capture.log())[-1]

    offers = [("first", 5, "reliable"), ("second", qos_profile_sensor_data, "best effort"), ("third", 5, "reliable")]
    for name, qos, reliability in offers:
        with driver(capture, steady(scene, name), qos=qos):
            seen = sees(capture, where=lambda seen, name=name: seen.header.frame_id == name)
            capture.wait_for(lambda reliability=reliability: taken_as() == reliability)
        assert (seen.pose_frame, seen.width, seen.source) == (name, 320, f"{capture.namespace}/capture")
        assert positions_m(seen) == pytest.approx(truth, abs=0.015)


def test_pairs_form_when_most_images_are_lost_and_stamps_differ(capture, scene):
    random = np.random.default_rng(0)

    def send(_, stamp_s):
        late = {"depth": image(scene.depth, "16UC1", stamp_s + random.uniform(0.001, 0.03))}
        return {role: m for role, m in (camera_messages(scene, stamp_s) | late).items() if random.random() < 0.45}

    with driver(capture, send):
        sees(capture)


@pytest.mark.parametrize("stamp", [lambda _: 0, lambda now_s: now_s - 1e6], ids=["zero", "another clock"])
def test_colour_with_useless_stamps_pairs_by_arrival(capture, scene, stamp):
    with driver(capture, lambda _, t: camera_messages(scene, t) | {"color": image(scene.color, "rgb8", stamp(t))}):
        assert nanoseconds(sees(capture).header.stamp) > 0


def test_stamps_seconds_apart_in_a_moving_scene_are_explained_with_the_gap(capture, scene):
    def send(number, stamp_s):
        color = image(np.roll(scene.color, 30 * number, axis=0), "rgb8", stamp_s + 8.5)
        return camera_messages(scene, stamp_s) | {"color": color}

    with driver(capture, send):
        assert says(capture, "the stamps of colour and depth are 8.").code == msg.Status.NO_CAMERA


def test_when_time_jumps_back_output_goes_on_without_stale_objects(capture, scene):
    now = {"scene": scene, "start_s": 1000}
    with driver(capture, lambda number, _: camera_messages(now["scene"], now["start_s"] + number / 20)):
        before = sees(capture)
        now.update(scene=render([Thing("cube", "red", -0.1, 0.0)], size=(320, 240)), start_s=10)
        sees(capture, count=1)
    after = [seen for seen in capture.seen if seen.header.stamp.sec < 1000]
    assert {len(seen.objects) for seen in after} == {1}
    assert not {item.id for seen in after for item in seen.objects} & {item.id for item in before.objects}


def test_a_short_buffer_and_a_stray_size_get_one_warning_each_and_cost_no_id(capture, scene):
    strays = []

    def send(number, stamp_s):
        stray = {"color": strays.pop()(stamp_s)} if strays and number % 2 else {}
        return camera_messages(scene, stamp_s) | stray

    def short(stamp_s):
        message = image(scene.color, "rgb8", stamp_s)
        del message.data[-1000:]
        return message

    with driver(capture, send):
        before = sees(capture)
        strays += [short, lambda stamp_s: image(scene.color[::2, ::2], "rgb8", stamp_s)] * 8
        capture.wait_for(lambda: not strays)
        after = sees(capture)
    assert {item.id for item in after.objects} == {item.id for item in before.objects}
    assert (capture.log().count("is cut short"), capture.log().count("it is skipped")) == (1, 1)


def test_every_transport_gives_the_same_positions(capture, scene):
    jpeg = encoded(scene.color[..., ::-1], ".jpg")
    rvl = compressed_depth(scene.depth, "16UC1; compressedDepth rvl")

    def send_compressed(_, stamp_s):
        color = compressed(jpeg, "rgb8; jpeg compressed bgr8", stamp_s)
        rvl.header = color.header
        return camera_messages(scene, stamp_s) | {"color": color, "depth": rvl}

    def send_cloud(_, stamp_s):
        message = cloud(scene, stamp_s, body_axes=True)
        message.header.frame_id = "body"
        return {"points": message}

    with driver(capture, steady(scene, "raw")):
        raw_m = positions_m(sees(capture, where=lambda seen: seen.pose_frame == "raw"))
    topics = {"color": "color/image/compressed", "depth": "depth/image/compressedDepth"}
    with driver(capture, send_compressed, topics):
        seen = sees(capture, where=lambda seen: seen.pose_frame == "camera")
        assert positions_m(seen) == pytest.approx(raw_m, abs=0.005)
    with driver(capture, send_cloud):
        forward, left, up = positions_m(sees(capture, where=lambda seen: seen.pose_frame == "body")).T
    assert np.array(sorted(zip(-left, -up, forward, strict=True))) == pytest.approx(raw_m, abs=0.005)


def test_camera_info_that_was_latched_once_serves(capture, scene):
    def send(number, stamp_s):
        return {role: m for role, m in camera_messages(scene, stamp_s).items() if role != "info" or not number}

    with driver(capture, lambda _, stamp_s: {"points": cloud(scene, stamp_s)}):
        sees(capture)  # which makes capture forget every earlier camera_info
    with driver(capture, send, qos={"info": QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)}):
        sees(capture)


def test_a_frame_without_valid_depth_has_no_table_and_no_objects(capture, scene):
    nothing = np.full(scene.depth.shape, np.nan, np.float32)
    with driver(capture, lambda _, t: camera_messages(scene, t) | {"depth": image(nothing, "32FC1", t)}):
        seen = sees(capture, count=0, where=lambda seen: seen.status.code == msg.Status.NO_TABLE)
        assert says(capture, seen.status.message).code == msg.Status.NO_TABLE


def test_a_best_effort_publisher_that_delivers_nothing_is_blamed_on_qos(capture, scene):
    with driver(capture, lambda _, t: camera_messages(scene, t) | {"depth": Image}, qos=qos_profile_sensor_data):
        assert "depth/image" in says(capture, "QoS is best effort").message


def test_the_log_diagnostics_status_and_doctor_give_one_explanation(capture, scene):
    diagnostics = capture.collect("/diagnostics", DiagnosticArray)
    with driver(capture, lambda _, t: camera_messages(scene, t) | {"depth": image(scene.depth, "16UC1", t, "ir")}):
        explanation = says(capture, "not registered").message
        entries = capture.wait_for(lambda: [e for a in diagnostics for e in a.status if e.message == explanation])
        checked = doctor(capture.namespace, "--wait", "3")
    assert entries[0].level == DiagnosticStatus.ERROR
    assert explanation in capture.log()
    assert checked.returncode == 1 and explanation in checked.stdout and "learner: not running" in checked.stdout


def test_pictures_are_made_only_for_subscribers(capture, scene):
    node = capture.client.node
    detections = node.create_publisher(msg.DetectionArray, "detections", 10)
    previews, pictures = capture.collect("preview/compressed", CompressedImage), []

    def answer(seen):
        item = msg.Detection(outline=[100, 100, 140, 100, 140, 140], caption="लाल cubo")
        detections.publish(msg.DetectionArray(header=seen.header, source=seen.source, detections=[item]))

    answering = capture.client.subscribe("objects", msg.ObjectArray, answer)
    with driver(capture, steady(scene)):
        sees(capture)
        assert detections.get_subscription_count() == 0
        watching = capture.client.subscribe("annotated", Image, pictures.append)
        capture.wait_for(lambda: pictures and previews)
        for subscription in (watching, answering):
            capture.client.unsubscribe(subscription)
        capture.wait_for(lambda: detections.get_subscription_count() == 0)
    preview = cv2.imdecode(np.frombuffer(previews[-1].data, np.uint8), cv2.IMREAD_COLOR)[..., ::-1]
    assert abs(preview.astype(int) - scene.color).mean() < 5
    assert (np.reshape(pictures[0].data, (240, 320, 3))[:100] == PLATE_RGB).all(axis=2).sum() > 200


def test_it_starts_active_and_lets_go_of_the_camera_while_inactive(capture, scene):
    def change(transition):
        assert capture.call("capture/change_state", ChangeState, transition=Transition(id=transition)).success

    assert capture.call("capture/get_state", GetState).current_state.id == State.PRIMARY_STATE_ACTIVE
    with driver(capture, steady(scene)):
        sees(capture)
        change(Transition.TRANSITION_DEACTIVATE)
        says(capture, "not active")
        capture.wait_for(lambda: not capture.client.node.count_subscribers(f"{capture.namespace}/color/image"))
        change(Transition.TRANSITION_ACTIVATE)
        sees(capture)


def test_a_parameter_is_described_refused_by_name_or_applied_at_once(capture, scene):
    (described,) = capture.call("capture/describe_parameters", DescribeParameters, names=["max_size_m"]).descriptors
    assert described.description and described.floating_point_range
    for name, value in {"max_size_m": -1.0, "camera": "oak", "min_range_m": 50.0}.items():
        result = set_parameter(capture, name, value)
        assert not result.successful and name in result.reason
    with driver(capture, steady(scene)):
        assert set_parameter(capture, "workspace_min_m", [0.0, -9.0, -9.0]).successful
        assert positions_m(sees(capture, count=1))[0, 0] > 0
        assert set_parameter(capture, "workspace_min_m", [-9.0, -9.0, -9.0]).successful


@pytest.mark.skipif(importlib.util.find_spec("tf2_ros") is not None, reason="tf2_ros is installed")
def test_without_tf2_a_target_frame_is_a_clear_error(capture):
    result = set_parameter(capture, "target_frame", "base_link")
    assert not result.successful and "target_frame" in result.reason and "tf2_ros" in result.reason


def test_a_remapping_goes_over_a_preset_and_a_signal_ends_it_quietly(scene):
    topics = PRESETS["zed"].by_role() | {"depth": "/elsewhere/depth"}
    with running(capture={"camera": "zed"}, remappings=["depth/image:=/elsewhere/depth"]) as nodes:
        with driver(watch(nodes), steady(scene), topics):
            sees(nodes)
            process = nodes.processes.running.pop("capture")
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE_S) == 0
        assert "Traceback" not in nodes.log()


def test_the_only_camera_on_the_graph_is_found_and_named_but_one_of_two_is_not_guessed(scene):
    oak, orbbec = (PRESETS[name] for name in ("oak", "orbbec"))
    with running() as nodes, driver(watch(nodes), steady(scene, "oak"), oak.by_role()):
        with driver(nodes, steady(scene, "orbbec"), orbbec.by_role()):
            nodes.start(capture={})
            nodes.wait_for(lambda: any("camera:=oak" in x and "camera:=orbbec" in x for x in nodes.log().splitlines()))
            assert not nodes.seen
        assert sees(nodes).header.frame_id == "oak"
        assert f"found one camera: {oak}" in nodes.log()
        checked = doctor("/nobody_here", "--wait", "60")
    assert f"{oak} gives 320x240 frames, with 2 object(s)" in checked.stdout
    assert re.search(f"capture: not running.*there is one in .*{nodes.namespace}", checked.stdout)


def test_a_found_camera_is_followed_when_its_registration_is_turned_on(scene):
    aligned = PRESETS["realsense"].by_role()
    unaligned = aligned | {"depth": "/camera/camera/depth/image_rect_raw"}

    def send_unaligned(_, stamp_s):
        return camera_messages(scene, stamp_s) | {"depth": image(scene.depth, "16UC1", stamp_s, "ir")}

    with running(capture={}) as nodes, driver(watch(nodes), send_unaligned, unaligned):
        says(nodes, "align_depth.enable:=true")
        with driver(nodes, lambda _, stamp_s: {"depth": image(scene.depth, "16UC1", stamp_s)}, aligned):
            sees(nodes)
