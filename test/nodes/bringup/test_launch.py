"""The launch file, alone and included in a robot's own."""

import os
import shutil
import signal
import subprocess

import pytest
from rcl_interfaces.srv import GetParameters
from rclpy.parameter import parameter_value_to_python
from support.ros import PATIENCE_S, wait_for

from grounded_lang_ros.errors import SettingError
from grounded_lang_ros.installation import shared_file
from grounded_lang_ros.nodes.bringup.launching import ARGUMENTS, Arguments
from grounded_lang_ros.nodes.client import Client

UNTOUCHED = {"capture": {}, "language": {}, "learner": {}}
OFF = "/**/learner:\n  ros__parameters:\n    learning: false\n"


class Launch:
    """`given` is passed to the launch file, and `parents` are the including file's own arguments."""

    def __init__(self, parents=None, pushed="", **given):
        self.warnings = []
        values = {name: default for name, (default, _) in ARGUMENTS.items()} | (parents or {}) | given
        arguments = Arguments(values, given, pushed, self.warnings.append)
        self.namespace, self.rviz, self.nodes = arguments.namespace, arguments.rviz, arguments.nodes()


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lesson").mkdir()
    (tmp_path / "off.yaml").write_text(OFF)
    (tmp_path / "misspelt.yaml").write_text(OFF.replace("learning", "lerning"))
    (tmp_path / "broken.yaml").write_text(OFF + "\t[")
    (tmp_path / "nav.yaml").write_text("amcl:\n  ros__parameters: {x: 1}\n")
    (tmp_path / "lidar.yaml").write_text("/**:\n  ros__parameters: {max_range: 12}\n")


def test_with_no_argument_no_parameter_is_set_over_a_parents():
    launch = Launch()
    assert (launch.namespace, launch.rviz, launch.nodes, launch.warnings) == ("/grounded_lang", False, UNTOUCHED, [])


def test_each_argument_reaches_its_node():
    learner = {"memory": "words", "language": "es", "method": "thesis", "features": "hmp"}
    page = {"console": "True", "host": "0.0.0.0", "port": "0"}
    launch = Launch(camera="realsense", config="off.yaml", rviz="1", **learner, **page)
    assert launch.rviz
    assert launch.nodes == {
        "capture": {"camera": "realsense"},
        "language": {"language": "es"},
        "learner": {"learning": False, **learner},
        "console": {"host": "0.0.0.0", "port": 0},
    }
    assert Launch(bag="lesson", rate="2", loop="true").nodes["player"] == {"bag": "lesson", "rate": 2.0, "loop": True}


@pytest.mark.parametrize(("given", "meant"), [("true", True), ("False", False)])
def test_the_prior_argument_reaches_only_the_learner(given, meant):
    assert Launch(prior=given).nodes == UNTOUCHED | {"learner": {"prior": meant}}


@pytest.mark.parametrize(
    ("arguments", "namespace"),
    [
        ({"namespace": "eyes/"}, "/eyes"),
        ({"namespace": "/"}, "/"),
        ({"pushed": "/robot1"}, "/robot1/grounded_lang"),
        ({"pushed": "/robot1", "namespace": "eyes"}, "/robot1/eyes"),
        ({"pushed": "/robot1", "namespace": ""}, "/robot1"),
        ({"pushed": "/robot1", "namespace": "/eyes"}, "/eyes"),
        ({"pushed": "/robot1", "parents": {"namespace": "robot1"}}, "/robot1/grounded_lang"),
        ({"parents": {"namespace": "robot1"}}, "/robot1"),
        ({"parents": {"namespace": ""}}, "/grounded_lang"),
    ],
)
def test_the_namespace_goes_under_a_pushed_one(arguments, namespace):
    assert Launch(**arguments).namespace == namespace


def test_a_parents_arguments_that_make_sense_here_are_used():
    launch = Launch({"use_sim_time": "true", "camera": "realsense", "memory": "words.db", "config": "off.yaml"})
    assert launch.nodes == {
        "capture": {"use_sim_time": True, "camera": "realsense"},
        "language": {"use_sim_time": True},
        "learner": {"use_sim_time": True, "memory": "words.db", "learning": False},
    }


CLASHES = [
    ("port", "/dev/ttyUSB0"),
    ("rate", "10Hz"),
    ("loop", "closed"),
    ("camera", "true"),
    ("method", "amcl"),
    ("features", "orb"),
    ("rviz", "nav.rviz"),
    ("config", "nav.yaml"),
    ("config", "lidar.yaml"),
    ("config", "outdoor"),
]


def needed_for(name):
    return {"console": "true"} | ({"bag": "lesson"} if name in ("rate", "loop") else {})


@pytest.mark.parametrize(("name", "value"), [*CLASHES, ("host", "192.168.1.2"), ("memory", "512M"), ("bag", "true")])
def test_a_parents_argument_that_means_something_else_is_passed_over_aloud(name, value):
    launch = Launch({name: value}, **needed_for(name))
    assert (launch.nodes, launch.rviz) == (Launch(**needed_for(name)).nodes, False)
    assert [warning.split()[0] for warning in launch.warnings] == [f"{name}:={value}"]


@pytest.mark.parametrize(("name", "value"), CLASHES)
def test_the_same_value_is_refused_when_it_is_passed_to_this_file(name, value):
    with pytest.raises(SettingError, match=value):
        Launch(**{name: value}, **needed_for(name))


def test_an_argument_of_a_node_that_is_not_started_is_not_read():
    launch = Launch({"port": "/dev/ttyUSB0", "host": "10.0.0.1", "rate": "10Hz"})
    assert (launch.nodes, launch.warnings) == (UNTOUCHED, [])


def test_of_a_camera_and_a_bag_the_one_that_was_passed_is_used():
    assert "player" not in Launch({"bag": "lesson"}, camera="realsense").nodes
    assert "player" in Launch({"camera": "realsense"}, bag="lesson").nodes
    with pytest.raises(SettingError, match="leave out the camera"):
        Launch(camera="realsense", bag="lesson")


@pytest.mark.parametrize("config", ["misspelt.yaml", "broken.yaml"])
def test_a_mistake_in_a_file_for_these_nodes_stops_the_launch_whoever_names_the_file(config):
    with pytest.raises(SettingError, match=config):
        Launch({"config": config})


PARENT = """
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import PushRosNamespace, SetParameter

def generate_launch_description():
    return LaunchDescription([
        PushRosNamespace(LaunchConfiguration("namespace")),
        SetParameter("learning", False),
        SetParameter("find_camera", False),
        IncludeLaunchDescription(PythonLaunchDescriptionSource(%r), launch_arguments=[("memory", "words")]),
        DeclareLaunchArgument("method", default_value="amcl"),
        ExecuteProcess(cmd=["sh", "-c", 'echo "$0 [$OMP_NUM_THREADS]" > sibling', LaunchConfiguration("method")]),
    ])
"""


@pytest.mark.skipif(not shutil.which("ros2"), reason="the ROS wheels have no `ros2 launch`")
def test_ros2_launch_includes_the_file_without_either_side_changing_the_other(tmp_path, monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    (tmp_path / "robot.launch.py").write_text(PARENT % str(shared_file("launch/grounded_lang.launch.py")))
    robot = f"robot_{os.getpid()}"
    own = [f"namespace:={robot}", "use_sim_time:=true", "port:=/dev/ttyUSB0", "config:=nav.yaml", "camera:=true"]
    with (
        Client(f"/{robot}/grounded_lang") as client,
        subprocess.Popen(["ros2", "launch", "robot.launch.py", *own]) as up,
    ):
        try:
            wait_for(lambda: client.ready("ask") or up.poll() is not None, "the learner")
            names = ["learning", "use_sim_time", "memory"]
            values = client.call("learner/get_parameters", GetParameters, names=names).values
        finally:
            up.send_signal(signal.SIGINT)
            up.wait(PATIENCE_S)
    assert list(map(parameter_value_to_python, values)) == [False, True, "words"]
    assert (tmp_path / "sibling").read_text() == "amcl []\n"
