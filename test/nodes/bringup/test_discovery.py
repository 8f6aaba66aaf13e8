"""The nodes under other ways of discovery, all on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.camera import LiveCamera
from support.ros import PATIENCE_S, running

from grounded_lang_ros import msg
from grounded_lang_ros.nodes.bringup.stack import executable
from grounded_lang_ros.nodes.runtime.running import DISCOVERY_S
from grounded_lang_ros.sources.bags import BagWriter
from grounded_lang_ros.sources.simulation import Thing, render

BANANA = render([Thing("banana", "yellow")])


@pytest.fixture
def discovery_server(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # The folder of the ROS wheels' programs is on the path only while their environment is active.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    line = ["fastdds", "discovery", "-i", "0", "-l", "127.0.0.1", "-p", str(port)]
    with subprocess.Popen(line, stdin=subprocess.DEVNULL, start_new_session=True) as server:
        # Restored to empty: Fast DDS keeps the last address that it read in this process if the variable is only unset.
        os.environ["ROS_DISCOVERY_SERVER"] = ""
        monkeypatch.setenv("ROS_DISCOVERY_SERVER", f"127.0.0.1:{port}")
        monkeypatch.setenv("ROS_SUPER_CLIENT", "False")
        yield
        os.killpg(server.pid, signal.SIGTERM)  # `fastdds` is a script, and the server its child


def command(nodes, *arguments):
    line = [sys.executable, executable("grounded-lang"), *arguments, "--namespace", nodes.namespace]
    done = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE_S)
    return done.stdout + done.stderr


def test_with_a_discovery_server_capture_finds_the_camera_and_the_commands_find_the_nodes(discovery_server):
    with running(language={}, learner={"max_frame_age_s": 30}) as nodes:
        nodes.start(capture={})
        with LiveCamera(nodes, prefix="/head/") as camera:
            camera.show(BANANA)
            report = command(nodes, "doctor")
            assert "problem" not in report
            assert f"discovery server {os.environ['ROS_DISCOVERY_SERVER']}" in report
            command(nodes, "say", "this is a yellow banana")
            assert "banana" in command(nodes, "words")
            nodes.processes.stop("capture")
            assert "1 object(s) on the table" in command(nodes, "doctor", "--wait", "30")


def test_with_a_discovery_server_a_bag_plays(discovery_server, tmp_path):
    with BagWriter(tmp_path / "bag") as bag:
        bag.frame(BANANA.color, BANANA.depth, BANANA.camera, 1.0)
    with running(capture={"find_camera": False}, player={"bag": str(tmp_path / "bag"), "loop": True}) as nodes:
        seen = nodes.collect("objects", msg.ObjectArray)
        assert len(nodes.wait_for(lambda: seen, "objects")[-1].objects) == 1


def test_with_a_discovery_server_a_second_node_ends_but_one_that_replaces_a_killed_one_stays(discovery_server):
    with running(language={}) as nodes:
        nodes.call("talk", text="hello")
        killed = nodes.processes.running.pop("language")
        killed.kill()
        killed.wait()
        nodes.start(rename="again", language={})
        nodes.wait_for(lambda: ("again", nodes.namespace) in nodes.client.node.get_node_names_and_namespaces())
        time.sleep(DISCOVERY_S + 1)
        nodes.start(language={})
        assert nodes.processes.running.pop("language").wait(PATIENCE_S) == 1
        assert "already running" in nodes.log()
        nodes.processes.check()


def test_on_humble_localhost_only_is_set_and_holds_for_the_image_transport_too(tmp_path):
    (tmp_path / "rclpy-3.3.15.dist-info").mkdir()
    (tmp_path / "rclpy-3.3.15.dist-info" / "METADATA").write_text("Name: rclpy\nVersion: 3.3.15\n")
    code = """
import os
from grounded_lang_ros.nodes.runtime.transport import image_transport_settings, keep_to_this_machine
keep_to_this_machine()
with image_transport_settings():
    print(open(os.environ["FASTRTPS_DEFAULT_PROFILES_FILE"]).read(), end="")
"""
    profiles = ElementTree.fromstring(subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path))
    [transport] = profiles.findall(".//{*}transport_descriptor")
    assert [address.text for address in transport.findall("{*}interfaceWhiteList/{*}address")] == ["127.0.0.1"]
