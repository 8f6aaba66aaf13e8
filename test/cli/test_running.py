"""The commands that start nodes or talk to them, as processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image
from support.ros import wait_for

from grounded_lang_ros import Learner
from grounded_lang_ros.nodes.bringup.stack import executable
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.sources.simulation import Thing, render

COMMAND = [sys.executable, str(executable("grounded-lang"))]


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=400, **options)


def nodes_of(parent):
    # A process has no command line for a moment while it starts.
    return {Path("".join(child.cmdline()[1:2])).name: child for child in psutil.Process(parent.pid).children()}


def test_the_demo_answers_about_things_that_it_was_never_shown(tmp_path):
    done = run("demo", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "13 of 13 answers were right" in done.stdout
    assert Image.open(tmp_path / "grounded_lang_demo.png").size == (640, 480)


def test_the_demo_fails_when_a_node_does(tmp_path):
    with subprocess.Popen([*COMMAND, "demo"], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as demo:
        wait_for(lambda: nodes_of(demo).get("learner")).kill()
        assert "the learner node ended" in demo.communicate(timeout=200)[1]
    assert demo.returncode == 1


def test_up_plays_a_bag_say_talks_to_it_and_ctrl_c_stops_every_node(tmp_path):
    frame = render([Thing("banana", "yellow", -0.1), Thing("cube", "blue", 0.1)])
    with BagWriter(tmp_path / "bag") as bag:
        bag.frame(frame.color, frame.depth, frame.camera, 1.0)
    (tmp_path / "mine.yaml").write_text("/**/learner:\n  ros__parameters:\n    max_frame_age_s: 30\n")
    robot = ["--namespace", f"up_{os.getpid()}"]
    arguments = ["up", "--bag", "bag", "--loop", "--memory", "1e3", "--config", "mine.yaml", *robot]
    with subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as up:
        try:
            wait_for(lambda: "2 objects are in view" in run("say", "is this yellow?", *robot).stderr)
            talk = run("say", *robot, input="is this yellow?\nthe one on the left\n")
            assert (talk.returncode, talk.stderr, "taught me “yellow”" in talk.stdout) == (0, "", True)
            assert run("say", "--pixel", *frame.pixel(0), "a", "yellow", "banana", *robot).returncode == 0
            talk = run("say", *robot, input="is this yellow\nthanks\n")
            assert talk.stdout.startswith("Yes") and "nothing was learned" in talk.stdout
            lines = "find something shiny\nthe one on my left is a blue cube\nscratch that\n"
            talk = run("say", "--speaker-at", "opposite", *robot, input=lines)
            assert (talk.returncode, talk.stderr) == (0, "")
            assert "taught me “shiny”" in talk.stdout and "taken back “blue cube”" in talk.stdout
            assert run("forget", "--word", "banana", *robot).returncode == 0
            assert [line.split()[-1] for line in run("words", *robot).stdout.splitlines()[1:]] == ["yellow"]
            nodes = nodes_of(up)
        finally:
            up.send_signal(signal.SIGINT)
        assert "Traceback" not in up.communicate(timeout=60)[1]
    assert (up.returncode, sorted(nodes)) == (0, ["capture", "language", "learner", "player"])
    assert not any(node.is_running() for node in nodes.values())
    with Learner(tmp_path / "1e3") as learner:
        assert len(learner.descriptions) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["up", "--bag", "missing"], "missing does not exist"),
        (["up", "--camera", "polaroid", "--memory", "m.db"], "realsense"),
        (["up", "--language", "xx", "--memory", "m.db"], "no language 'xx'"),
        (["say", "hello"], "grounded-lang up"),
    ],
)
def test_a_mistake_gets_its_cause_and_no_traceback(tmp_path, arguments, cause):
    done = run(*arguments, "--namespace", f"mistake_{os.getpid()}", cwd=tmp_path)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
