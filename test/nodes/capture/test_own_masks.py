"""The three nodes, with a slow segmenter that sends its own masks, over real DDS."""

import time
from collections import deque
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import Image
from std_msgs.msg import String
from support.camera import watch
from support.drivers import driver
from support.messages import camera_messages, compressed, encoded, image
from support.ros import running

from grounded_lang_ros import msg
from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.nodes.capture.settings import CaptureSettings
from grounded_lang_ros.nodes.messages.frames import image_message
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.sources.camera.topics import PRESETS
from grounded_lang_ros.sources.simulation import Thing, render

CAPTURE = {"find_camera": False, "label_topic": "labels", "max_label_delay_s": 2.0}
CUBE, GLASS = Thing("cube", "red", -0.1), Thing("cylinder", "blue", 0.1, scale=1.3)


def with_glass(x_m=0.1):
    frame = render([CUBE, replace(GLASS, x_m=x_m)], size=(320, 240))
    return replace(frame, depth=frame.depth * (frame.labels != 2))


def true_labels(scene, stamp_s):
    ids = np.r_[0, np.random.default_rng(int(stamp_s * 1000)).choice(2**31 - 2, 2, replace=False) + 1]
    return image(ids.astype(np.int32)[scene.labels], "32SC1", stamp_s)


@contextmanager
def segmenting(nodes, scenes, label=true_labels, late_frames=10, topics=None):
    """Send `scenes[0]` at 20 Hz, and the labels of every fifth frame, so many frames later."""
    sent = deque(maxlen=late_frames + 1)

    def send(number, stamp_s):
        sent.append((scenes[0], stamp_s))
        due = label and len(sent) > late_frames and number % 5 == 0
        return camera_messages(*sent[-1]) | ({"labels": label(*sent[0])} if due else {})

    with driver(nodes, send, {"labels": "labels"} | (topics or {})):
        yield


@pytest.fixture(scope="module")
def nodes():
    with running(capture=CAPTURE, language={}, learner={"max_frame_age_s": 30}) as nodes:
        yield watch(nodes)


def sees(nodes, count=2, where=lambda seen: True):
    def good():
        return [seen for seen in nodes.seen if len(seen.objects) == count and where(seen)]

    nodes.seen.clear()
    nodes.wait_for(lambda: len(good()) >= 3, f"frames with {count} objects")
    return good()[-1]


def says(nodes, words):
    nodes.reports.clear()
    return nodes.wait_for(lambda: [r.status for r in nodes.reports if words in r.status.message], repr(words))[0]


def test_without_labels_there_are_no_objects_and_everyone_says_why(nodes):
    with segmenting(nodes, [with_glass()], label=None):
        status = says(nodes, f"nobody publishes {nodes.namespace}/labels")
        nodes.wait_for(lambda: status.message in nodes.call("ask", text="red").status.message)
        nodes.wait_for(lambda: "start the segmenter" in nodes.log())
    assert (status.code, nodes.seen) == (msg.Status.NO_CAMERA, [])


def test_glass_is_tracked_taught_and_found_again_from_late_labels(nodes):
    scenes, detections = [with_glass()], nodes.collect("detections", msg.DetectionArray)
    with segmenting(nodes, scenes):
        ids = {item.id for item in sees(nodes).objects}
        nodes.wait_for(lambda: any(len(seen.detections) == 2 for seen in detections))
        for index, text in enumerate(["this is a red cube", "this is a blue tumbler"]):
            assert nodes.call("describe", text=text, pixel=scenes[0].pixel(index)).status.code == msg.Status.OK
        scenes[0] = with_glass(0.17)
        moved = sees(nodes, where=lambda seen: any(item.placements for item in seen.objects))
        (match,) = nodes.call("find", text="the tumbler").matches
        assert says(nodes, "masks come from labels").code == msg.Status.OK
    assert {item.id for item in moved.objects} == ids
    place = match.pose.pose.position
    assert (place.x, place.y, place.z) == pytest.approx(scenes[0].boxes[1].center_m, abs=0.012)


def test_small_compressed_labels_serve_with_no_table_and_the_workspace_applies(nodes):
    def set_least_x(x_m):
        parameters = [Parameter("workspace_min_m", value=[x_m, -9.0, -9.0]).to_parameter_msg()]
        assert nodes.call("capture/set_parameters", SetParameters, parameters=parameters).results[0].successful

    def png(scene, stamp_s):
        return compressed(encoded(scene.labels[::2, ::2].astype(np.uint8), ".png"), "mono8; png compressed", stamp_s)

    scene = render([Thing("ball", "red", -0.05), Thing("ball", "blue", 0.05)], size=(320, 240))
    scene = replace(scene, depth=scene.depth * (scene.labels > 0))
    with segmenting(nodes, [scene], png, topics={"labels": "labels/compressed"}):
        assert says(nodes, "no table is in view").code == sees(nodes).status.code == msg.Status.OK
        set_least_x(0.0)
        assert sees(nodes, count=1).objects[0].pose.position.x > 0
        says(nodes, "left out: 1 outside the workspace")
        set_least_x(-9.0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"label": lambda scene, stamp_s: image(scene.color, "rgb8", stamp_s)}, "the encoding 'rgb8'"),
        (
            {"label": lambda scene, stamp_s: image(scene.labels[:, :240], "32SC1", stamp_s)},
            "240x240 and colour 320x240",
        ),
        ({"label": lambda scene, stamp_s: true_labels(scene, stamp_s + 0.013)}, "must copy the header"),
        ({"late_frames": 50}, "max_label_delay_s, 2 s: raise it"),
        ({"label": lambda *_: Image}, "no label image has arrived for 2 s"),
    ],
    ids=["encoding", "shape", "stamp", "too late", "silent"],
)
def test_useless_labels_are_explained_and_never_replaced_by_our_own_masks(nodes, scene, options, words):
    with segmenting(nodes, [scene], **options):
        assert says(nodes, words).code == msg.Status.NO_CAMERA
        nodes.seen.clear()
        says(nodes, words)
        assert not any(seen.objects for seen in nodes.seen)
        nodes.wait_for(lambda: words in nodes.log())


def test_stray_labels_among_good_ones_are_counted(nodes, scene):
    diagnostics, stamps_s = nodes.collect("/diagnostics", DiagnosticArray), []

    def every_other(scene, stamp_s):
        stamps_s.append(stamp_s)
        return true_labels(scene, stamp_s + 0.013 * (len(stamps_s) % 2))

    def counts():
        entries = [entry for array in diagnostics for entry in array.status if "masks come from" in entry.message]
        return {pair.value for entry in entries for pair in entry.values if pair.key == "unused_label_images"}

    with segmenting(nodes, [scene], every_other):
        sees(nodes)
        nodes.wait_for(lambda: len(counts()) > 1)


def test_labels_beside_a_camera_are_not_taken_for_its_colour(scene):
    topics = PRESETS["gazebo"].by_role() | {"labels": "/rgbd_camera/ids"}
    with running(capture={"label_topic": topics["labels"], "frame_axes": "optical"}) as nodes:
        with segmenting(watch(nodes), [scene], topics=topics):
            sees(nodes)
        assert f"found one camera: {PRESETS['gazebo']}" in nodes.log()


def test_a_recorded_lesson_waits_for_a_segmenter_that_listens_to_the_player(tmp_path):
    scene = render([Thing("banana", "yellow")], size=(320, 240))
    with BagWriter(tmp_path / "lesson") as bag:
        for number in range(4):
            bag.frame(scene.color, scene.depth, scene.camera, 100 + number / 10)
        bag.utterance("this is a yellow banana", time_s=100.5)

    def segment(color):
        time.sleep(0.3)
        labels.publish(image_message(scene.labels, "32SC1", color.header))

    with running(capture=CAPTURE, language={}, learner={}) as nodes:
        labels, replies = nodes.client.node.create_publisher(Image, "labels", 5), nodes.collect("reply", String)
        nodes.client.subscribe("color/image", Image, segment, 1)
        nodes.start(player={"bag": str(tmp_path / "lesson"), "loop": True})
        nodes.wait_for(lambda: replies, "the reply")
        nodes.wait_for(lambda: nodes.call("ask", text="is this a banana?").verdict == "yes")


@pytest.mark.parametrize("name", ["my labels", "labels/", "3d/labels", "//labels"])
def test_a_label_topic_that_ros_would_refuse_is_refused_by_name(name):
    with pytest.raises(SettingError, match="label_topic"):
        CaptureSettings(label_topic=name)
