"""A learner that is still fitting the words of its memory."""

import threading
from contextlib import contextmanager

import rclpy
from rclpy.executors import SingleThreadedExecutor
from support.camera import CAPTURE, LiveCamera
from support.ros import PATIENCE_S, running

from grounded_lang_ros import Learner
from grounded_lang_ros.learning.default.model import DefaultModel
from grounded_lang_ros.nodes.learner.node import LearnerNode
from grounded_lang_ros.sources.simulation import Thing, render

BANANA = render([Thing("banana", "yellow")])


@contextmanager
def learner_in_this_process(namespace, memory):
    rclpy.init(args=["--ros-args", "-r", f"__ns:={namespace}", "-p", f"memory:={memory}", "-p", "max_frame_age_s:=30"])
    node, executor = LearnerNode(), SingleThreadedExecutor()
    executor.add_node(node)
    stopped = threading.Event()

    def spin():
        while not stopped.is_set():
            executor.spin_once(0.1)

    (thread := threading.Thread(target=spin)).start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
        node.destroy_node()
        rclpy.shutdown()


def test_frames_and_questions_do_not_wait_until_every_word_is_fitted(tmp_path, monkeypatch):
    with Learner(tmp_path / "memory.db") as learner:
        learner.show("banana", BANANA.view(0))
        learner.tell("banana", "a yellow banana")
    score, fitted = DefaultModel.score, threading.Event()

    def slow_for_all_words(model, views, words, kind=None):
        assert len(words) < len(model.words) or fitted.wait(2 * PATIENCE_S)
        return score(model, views, words, kind)

    monkeypatch.setattr(DefaultModel, "score", slow_for_all_words)
    with (
        running(capture=CAPTURE) as nodes,
        LiveCamera(nodes) as camera,
        learner_in_this_process(nodes.namespace, tmp_path / "memory.db"),
    ):
        try:
            identified = []
            assert camera.show(BANANA).detections[0].caption == ""
            threading.Thread(target=lambda: identified.append(nodes.call("identify"))).start()
            camera.show(BANANA)
            assert nodes.call("ask", text="is this yellow?").verdict == "yes"
        finally:
            fitted.set()
        assert len(nodes.wait_for(lambda: identified)[0].labels) == 2
        nodes.wait_for(lambda: camera.show(BANANA).detections[0].caption, "the caption")
