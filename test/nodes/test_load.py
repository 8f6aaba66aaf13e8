"""Sentences that queue, calls that come all at once, and callers that give up and try again."""

import re
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from std_msgs.msg import String
from support.camera import CAPTURE, LiveCamera
from support.ros import PATIENCE_S, running

from grounded_lang_ros import GroundedLangError, msg, srv
from grounded_lang_ros.dialogue.clocks import BACKLOG_S, STALL_S
from grounded_lang_ros.msg import Status
from grounded_lang_ros.nodes.messages.stamps import stamp_of
from grounded_lang_ros.nodes.runtime.queues import DEEP_QOS, MAX_WAITING
from grounded_lang_ros.sources.simulation import Thing, render

CUBE, BALL = render([Thing("cube", "red", -0.1)]), render([Thing("ball", "blue", 0.1)])
LANGUAGE = {"timeout_s": PATIENCE_S}


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    learner = {"memory": str(tmp_path_factory.mktemp("robot") / "memory.db"), "max_frame_age_s": 30}
    with running(capture=CAPTURE, language=LANGUAGE, learner=learner) as nodes, LiveCamera(nodes) as camera:
        nodes.camera, nodes.learner = camera, learner
        nodes.replies = nodes.collect("reply", String, DEEP_QOS)
        yield nodes
        assert "Traceback" not in nodes.log()


@pytest.fixture
def robot(started):
    [cube] = started.camera.show(CUBE).detections
    started.cube = cube.object_id
    started.wait_for(lambda: started.call("talk", text="is this a zebra?").status.code == Status.OK and started.replies)
    started.call("forget", since=stamp_of(1))
    started.replies.clear()
    return started


@contextmanager
def stalled(robot, name):
    robot.processes.running[name].send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        robot.processes.running[name].send_signal(signal.SIGCONT)


def mouth(robot, depth):
    publisher = robot.client.node.create_publisher(String, "utterance", depth)
    robot.wait_for(lambda: publisher.publish(String(data="is this a zebra?")) or robot.replies)
    publisher.publish(String(data="is this a giraffe?"))
    robot.wait_for(lambda: "giraffe" in robot.replies[-1].data)
    robot.replies.clear()
    return lambda text: publisher.publish(String(data=text))


def stored(robot):
    return Counter((said.text, said.object_id) for said in robot.call("descriptions", limit=10_000).descriptions)


def dropped(robot):
    return max(map(int, re.findall(r"dropped .* \((\d+) so far\)", robot.log())), default=0)


def time_out(robot, **fields):
    try:
        assert (
            robot.client.call("describe", text="a red cube", timeout_s=0.5, **fields).status.code == Status.UNAVAILABLE
        )
    except GroundedLangError as error:
        assert "did not answer" in str(error)


def test_queued_speech_is_all_stored_and_is_about_the_scene_at_its_arrival(robot):
    say, frames = mouth(robot, MAX_WAITING), robot.collect("objects", msg.ObjectArray)
    with stalled(robot, "learner"):
        for text in ["a red cube"] * 400 + ["it is shiny", "is this shiny?"]:
            say(text)
        # Small talk needs no learner, and its answer shows that the language node is taking what comes.
        for _ in range(402):
            robot.call("talk", text="thanks")
        robot.camera._scene = BALL  # `show` would wait for the learner
        robot.wait_for(lambda: frames and robot.cube not in [item.id for item in frames[-1].objects])
    robot.wait_for(lambda: len(robot.replies) == 402, "the replies")
    assert stored(robot) == {("a red cube", robot.cube): 400, ("it is shiny", robot.cube): 1}
    assert "call it “shiny”" in robot.replies[-1].data


@pytest.mark.parametrize(("stall", "depth", "count"), [("learner", 2000, MAX_WAITING + 50), ("language", 1, 2000)])
def test_speech_that_is_dropped_is_counted_in_the_log(robot, stall, depth, count):
    say, before = mouth(robot, depth), dropped(robot)
    with stalled(robot, stall):
        for _ in range(count):
            say("is this red?")
        robot.wait_for(lambda: stall == "language" or dropped(robot) > before, "a line in the log")
    answered = lambda: sum("red" in reply.data for reply in robot.replies)  # noqa: E731
    robot.wait_for(lambda: answered() + dropped(robot) - before == count, "every sentence to be accounted for")
    assert answered() < count


@pytest.mark.parametrize("service", ["describe", "ask"])
def test_every_one_of_many_calls_at_once_is_answered(robot, service):
    with ThreadPoolExecutor(100) as callers:
        codes = list(callers.map(lambda _: robot.call(service, text="a red cube").status.code, range(100)))
    assert codes == [Status.OK] * 100
    assert stored(robot).total() == (100 if service == "describe" else 0)


def test_a_question_sent_right_behind_a_description_knows_it(robot):
    client = robot.client.node.create_client(srv.Talk, "talk")
    robot.wait_for(client.service_is_ready)
    _, asked = [client.call_async(srv.Talk.Request(text=text)) for text in ("a wug", "is this a wug?")]
    robot.wait_for(asked.done)
    assert asked.result().verdict == "yes"


@pytest.mark.parametrize("stall", ["learner", "language"])
@pytest.mark.parametrize("has_id", [False, True])
def test_a_describe_that_timed_out_is_not_stored_later_and_its_retry_is_stored_once(robot, stall, has_id):
    request_id = stall * has_id
    with stalled(robot, stall):
        time_out(robot, request_id=request_id)
        threading.Event().wait(STALL_S)
    robot.call("talk", text="is this red?")
    assert stored(robot) == {}
    assert robot.call("describe", text="a red cube", request_id=request_id).status.code == Status.OK
    assert stored(robot) == {("a red cube", robot.cube): 1}


@pytest.mark.parametrize("request_id", ["", "swapped"])
def test_a_retry_is_not_stored_on_another_object(robot, request_id):
    with stalled(robot, "learner"):
        time_out(robot, request_id=request_id)
    robot.camera.show(BALL)
    assert robot.call("describe", text="a red cube", request_id=request_id).status.code == Status.AMBIGUOUS
    assert stored(robot) == {}


def test_speech_that_a_stalled_language_node_cannot_date_is_not_stored_on_another_object(robot):
    say, before = mouth(robot, 10), dropped(robot)
    with stalled(robot, "language"):
        say("a red cube")
        robot.camera.show(BALL)
        threading.Event().wait(STALL_S + BACKLOG_S)
    robot.wait_for(lambda: dropped(robot) == before + 1)
    assert stored(robot) == {}


def test_a_request_id_is_stored_once_even_across_a_restart(robot):
    first = robot.call("describe", text="a red cube", request_id="once")
    robot.processes.stop("learner", "language")
    robot.wait_for(lambda: not robot.client.ready("describe") and not robot.client.ready("descriptions"))
    robot.start(learner=robot.learner, language=LANGUAGE)
    for scene in (BALL, render([])):
        robot.camera.show(scene)
        assert robot.call("describe", text="a red cube", request_id="once") == first
    assert stored(robot) == {("a red cube", robot.cube): 1}
