"""Nodes that start late, stall, die and come back."""

import itertools
import random
import signal
import threading
import time
from collections import Counter

import pytest
from std_msgs.msg import Header
from support.camera import CAPTURE, LiveCamera
from support.ros import running

from grounded_lang_ros import GroundedLangError, Learner
from grounded_lang_ros.msg import Status
from grounded_lang_ros.nodes.client import Client
from grounded_lang_ros.nodes.runtime.running import DISCOVERY_S
from grounded_lang_ros.sources.simulation import Thing, render

BANANA = render([Thing("banana", "yellow")])


def code(nodes, service="describe", text="a yellow banana"):
    return nodes.call(service, text=text).status.code


def test_nodes_may_come_in_any_order_stall_and_restart(tmp_path):
    learner = {"memory": str(tmp_path / "memory.db"), "max_frame_age_s": 1.5}
    with running(language={"timeout_s": 2}) as nodes, LiveCamera(nodes) as camera:
        assert code(nodes) == Status.UNAVAILABLE
        nodes.start(learner=learner)
        nodes.wait_for(lambda: code(nodes) == Status.NO_CAMERA)
        nodes.start(capture=CAPTURE)
        nodes.wait_for(lambda: "color/image" in nodes.call("ask", text="yellow").status.message, "capture's diagnosis")
        camera.show(BANANA)
        nodes.wait_for(lambda: code(nodes) == Status.OK)

        nodes.processes.running["learner"].send_signal(signal.SIGSTOP)
        assert code(nodes) == Status.UNAVAILABLE
        nodes.processes.running["learner"].send_signal(signal.SIGCONT)
        nodes.wait_for(lambda: code(nodes, "talk", "is this yellow?") == Status.OK)
        assert nodes.call("descriptions").total == 1

        nodes.processes.stop("capture")
        nodes.wait_for(lambda: code(nodes, "ask", "yellow") == Status.STALE_FRAME)
        nodes.processes.stop("learner", "language")
        nodes.start(capture=CAPTURE, learner=learner, language={})
        camera.show(BANANA)
        assert nodes.call("ask", text="is this yellow?").verdict == "yes"
        assert "Traceback" not in nodes.log()


def test_a_word_taught_at_one_camera_is_known_at_the_other():
    topics = [f"{topic}:=other/{topic}" for topic in ("color/image", "depth/image", "color/camera_info")]
    with (
        running(capture=CAPTURE, language={}, learner={"max_frame_age_s": 30}) as nodes,
        LiveCamera(nodes, frame_id="left") as left,
        LiveCamera(nodes, "other/", frame_id="right") as right,
    ):
        nodes.start(capture=CAPTURE, rename="other_capture", remappings=topics)
        elsewhere = render([Thing("banana", "yellow", 0.1, 0.05, 0.5)])
        left.show(BANANA)
        [there] = right.show(elsewhere).detections
        assert nodes.call("describe", text="a yellow banana", pixel=BANANA.pixel(0)).status.code == Status.AMBIGUOUS
        taught = nodes.call("describe", text="a yellow banana", pixel=BANANA.pixel(0), image=Header(frame_id="left"))
        asked = nodes.call("ask", text="is this yellow?", pixel=elsewhere.pixel(0), image=Header(frame_id="right"))
        assert (asked.verdict, asked.object_id) == ("yes", there.object_id)
        assert taught.object_id not in ("", there.object_id)


def test_a_second_learner_on_one_memory_says_so_and_ends(tmp_path):
    with Learner(tmp_path / "memory.db"), running(learner={"memory": str(tmp_path / "memory.db")}) as nodes:
        assert nodes.processes.running["learner"].wait(60) == 1
        assert "in use by another learner" in nodes.log()
        assert "Traceback" not in nodes.log()


@pytest.mark.parametrize("kind", ["language", "learner"])
def test_a_second_node_in_one_namespace_ends_since_both_would_take_each_sentence(kind):
    with running(language={}, learner={}) as nodes:
        nodes.call("talk", text="is this red?")
        time.sleep(DISCOVERY_S + 0.5)
        nodes.start(rename="second", **{kind: {}})
        assert nodes.processes.running.pop("second").wait(60) == 1
        assert "already running" in nodes.log()
        nodes.processes.check()


class Teacher(threading.Thread):
    """Describes as fast as the learner takes it, and notes what was acknowledged."""

    def __init__(self, namespace, name):
        super().__init__()
        self.client, self.speaker = Client(namespace), name
        self.sent, self.acknowledged, self.stopped = [], [], False

    def run(self):
        with self.client:
            for number in itertools.takewhile(lambda _: not self.stopped, itertools.count()):
                self.sent.append(f"{self.speaker}{number}")
                try:
                    response = self.client.call("describe", text="a yellow banana", speaker=self.sent[-1], timeout_s=2)
                except GroundedLangError:
                    continue
                if response.status.code == Status.OK:
                    self.acknowledged.append(self.sent[-1])
                else:
                    time.sleep(0.05)


def interrupt_under_load(memory, signals):
    """Send each signal to a new learner at a random moment. Return the teachers, the exit statuses and the log."""
    rng, statuses = random.Random(0), []
    with running(capture=CAPTURE, language={"timeout_s": 0.5}, learner={"memory": str(memory)}) as nodes:
        teachers = [Teacher(nodes.namespace, name) for name in "ab"]

        def acknowledged():
            return sum(len(teacher.acknowledged) for teacher in teachers)

        with LiveCamera(nodes) as camera:
            camera.show(BANANA)
            try:
                for teacher in teachers:
                    teacher.start()
                for number in signals:
                    before = acknowledged()
                    nodes.wait_for(lambda: acknowledged() > before + 2, "the learner to teach again")  # noqa: B023
                    time.sleep(rng.uniform(0, 0.1))
                    learner = nodes.processes.running.pop("learner")
                    learner.send_signal(number)
                    statuses.append(learner.wait(60))
                    nodes.start(learner={"memory": str(memory)})
            finally:
                for teacher in teachers:
                    teacher.stopped = True
                    teacher.join()
        return teachers, statuses, nodes.log()


@pytest.mark.parametrize("signals", [[signal.SIGKILL] * 50, [signal.SIGINT, signal.SIGTERM] * 2], ids=["kill", "stop"])
def test_nothing_acknowledged_is_lost_or_doubled_when_the_learner_is_ended(tmp_path, signals):
    teachers, statuses, log = interrupt_under_load(tmp_path / "memory.db", signals)
    with Learner(tmp_path / "memory.db") as learner:
        stored = Counter(said.speaker for said in learner.descriptions.values())
    assert set(stored.values()) == {1}
    for teacher in teachers:
        assert set(teacher.acknowledged) <= set(stored)
    assert statuses == [-number if number == signal.SIGKILL else 0 for number in signals]
    assert "Traceback" not in log
