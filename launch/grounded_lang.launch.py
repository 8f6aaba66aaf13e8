"""Start capture, language and learner: `ros2 launch grounded_lang_ros grounded_lang.launch.py camera:=realsense`."""

import atexit
import shutil
import tempfile
from pathlib import Path

from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.conditions import IfCondition
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

from grounded_lang_ros.nodes.config import write_config
from grounded_lang_ros.nodes.stack import NAMESPACE, PACKAGE, Options, config_file, plan
from launch import LaunchContext, LaunchDescription

ARGUMENTS = {
    "camera": ("", "A camera preset, such as realsense. Empty: the only RGB-D camera that is running."),
    "namespace": (NAMESPACE, "The nodes' namespace."),
    "memory": ("", "The memory file. Empty: as configured."),
    "language": ("", "The language assumed where a sentence does not show its own."),
    "method": ("", "How words are learned."),
    "features": ("", "What views are compared by."),
    "config": ("", "A parameter file, applied over the package's own."),
    "bag": ("", "A bag to play in place of a camera."),
    "rate": ("", "The bag's speed, as a multiple of the recorded one."),
    "loop": ("false", "Play the bag again and again."),
    "console": ("false", "Serve the teaching page."),
    "host": ("", "The address that the page listens on."),
    "port": ("", "The page's port."),
    "rviz": ("false", "Open RViz with the package's layout."),
}
RVIZ_TOPICS = ("markers", "annotated", "clicked_point")


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in ARGUMENTS.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=make_nodes)])


def make_nodes(context: LaunchContext) -> list[Node]:
    def text(name: str) -> str:
        return LaunchConfiguration(name).perform(context)

    def flag(name: str) -> bool:
        return IfCondition(LaunchConfiguration(name)).evaluate(context)

    namespace = "/" + text("namespace").strip("/")
    texts = ("config", "camera", "memory", "language", "method", "features", "bag", "host")
    options = Options(
        namespace=namespace,
        **{name: text(name) for name in texts},
        rate=float(text("rate")) if text("rate") else None,
        port=int(text("port")) if text("port") else None,
        loop=flag("loop"),
        console=flag("console"),
    )
    folder = Path(tempfile.mkdtemp(prefix="grounded_lang_"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    prefix = namespace.rstrip("/")
    nodes = [
        Node(
            package=PACKAGE,
            executable=name,
            name=name,
            namespace=namespace,
            parameters=[str(config_file()), *write_config(folder, f"{prefix}/{name}", own)],
            output="screen",
        )
        for name, own in plan(options).items()
    ]
    if flag("rviz"):
        remappings = [(f"{NAMESPACE}/{topic}", f"{prefix}/{topic}") for topic in RVIZ_TOPICS]
        layout = str(config_file("grounded_lang.rviz"))
        nodes.append(Node(package="rviz2", executable="rviz2", arguments=["-d", layout], remappings=remappings))
    return nodes
