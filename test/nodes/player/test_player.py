"""The player, with the test in the place of the nodes that it plays to."""

import threading
import time

import pytest
from geometry_msgs.msg import PointStamped
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image
from support.ros import PATIENCE_S, running

from grounded_lang_ros import msg, srv
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.stamps import nanoseconds

CAPTURE = {"find_camera": False}


def record(path, scene, events):
    """Write a tenth of a second for each event: None is a frame, a string a sentence, and a tuple a click."""
    with BagWriter(path) as bag:
        for number, event in enumerate(events, start=10):
            if event is None:
                bag.frame(scene.color, scene.depth, scene.camera, number / 10)
            elif isinstance(event, str):
                bag.utterance(event, number / 10)
            else:
                bag.click(event, number / 10)
    return str(path)


def ended(nodes):
    return nodes.processes.running.pop("player").wait(PATIENCE_S)


def listen(nodes, on_frame):
    """Subscribe to all that a lesson is played on. Return the list of what happens, in order, and the publishers."""
    story, node = [], nodes.client.node
    detections = node.create_publisher(msg.DetectionArray, "detections", 10)

    def tell(event):
        if event not in story:
            story.append(event)

    def later(event, publisher, message):
        def act():
            tell(event)
            publisher.publish(message)

        threading.Timer(0.15, act).start()

    def frame(image):
        tenths = nanoseconds(image.header.stamp) // 10**8
        tell(f"frame {tenths}")
        if on_frame(tenths):
            later(f"saw {tenths}", detections, msg.DetectionArray(header=image.header))

    def talk(said, response):
        assert said.overheard
        tell(said.text)
        time.sleep(0.15)
        tell(f"replied to {said.text}")
        return response

    node.create_service(srv.Talk, "talk", talk)
    node.create_service(srv.LessonTime, "learner/lesson_time", lambda _, response: response)
    nodes.client.subscribe("color/image", Image, frame)
    nodes.client.subscribe("clicked_point", PointStamped, lambda click: tell(f"click {click.point.z}"))
    for topic, kind in {"depth/image": Image, "color/camera_info": CameraInfo, "objects": msg.ObjectArray}.items():
        nodes.client.subscribe(topic, kind, lambda _: None)
    return story


def test_a_lesson_waits_for_its_listeners_for_each_frame_and_for_each_reply(tmp_path, scene):
    bag = record(tmp_path / "bag", scene, [None, None, (0, 0, 0.7), "a red cube", "hello", None, "is this red?"])
    with running(player={"bag": bag, "rate": 1000.0}) as nodes:
        nodes.wait_for(lambda: nodes.client.node.count_publishers(f"{nodes.namespace}/clicked_point"))
        story = listen(nodes, on_frame=lambda _: True)
        assert ended(nodes) == 0
        assert "the bag has ended" in nodes.log()
    assert story == [
        *("frame 10", "saw 10", "frame 11", "saw 11", "click 0.7", "a red cube", "replied to a red cube", "hello"),
        *("replied to hello", "frame 15", "saw 15", "is this red?", "replied to is this red?"),
    ]


def test_frames_that_never_come_out_delay_a_lesson_but_do_not_stop_it(tmp_path, scene):
    bag = record(tmp_path / "bag", scene, [*[None] * 100, "a red cube"])
    with running(player={"bag": bag, "rate": 20.0, "patience_s": 1.0}) as nodes:
        story = listen(nodes, on_frame=lambda _: False)
        assert ended(nodes) == 0
        nodes.wait_for(lambda: "a red cube" in story)
        assert nodes.log().count("did not come out") == 2


def test_a_bag_of_one_frame_gives_its_objects(tmp_path, scene):
    with running() as nodes:
        seen = nodes.collect("objects", msg.ObjectArray)
        nodes.start(player={"bag": record(tmp_path / "bag", scene, [None])}, capture=CAPTURE)
        assert ended(nodes) == 0
        nodes.wait_for(lambda: seen)
    assert {(nanoseconds(frame.header.stamp), len(frame.objects)) for frame in seen} == {(10**9, 2)}


def test_a_looping_bag_keeps_its_ids_and_its_clock_runs_on(tmp_path, scene):
    player = {"bag": record(tmp_path / "bag", scene, [None, None]), "loop": True, "clock": True, "rate": 2.0}
    with running(capture=CAPTURE | {"use_sim_time": True}, player=player) as nodes:
        seen, clock = nodes.collect("objects", msg.ObjectArray), nodes.collect("/clock", Clock)
        nodes.wait_for(lambda: len(seen) > 10 and len(clock) > 10)
        nodes.processes.running["player"].terminate()
        assert ended(nodes) == 0
        assert "Traceback" not in nodes.log()
    assert len({item.id for frame in seen for item in frame.objects}) == 2
    for times in ([nanoseconds(frame.header.stamp) for frame in seen], [nanoseconds(tick.clock) for tick in clock]):
        assert times == sorted(set(times)) and 10**9 <= times[0] < times[-1] < 1000 * 10**9


def test_the_real_bag_of_one_cloud_plays(data):
    with running(capture=CAPTURE, player={"bag": str(data / "bags" / "moveit_perception_tutorial.bag")}) as nodes:
        seen = nodes.collect("objects", msg.ObjectArray)
        nodes.wait_for(lambda: seen)
    assert seen[0].header.frame_id == "camera_rgb_optical_frame" and seen[0].objects


@pytest.mark.parametrize(("parameters", "reason"), [({"bag": "/no/such.mcap"}, "no bag at"), ({"rate": 0.0}, "rate")])
def test_a_player_that_cannot_play_ends_with_the_reason(parameters, reason):
    with running(player=parameters) as nodes:
        assert ended(nodes) == 1
        assert reason in nodes.log() and "Traceback" not in nodes.log()
