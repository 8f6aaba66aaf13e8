"""Start capture, language and learner: `ros2 launch grounded_lang_ros grounded_lang.launch.py camera:=realsense`."""

import atexit
import inspect
import shutil
import tempfile
from pathlib import Path

from launch.actions import DeclareLaunchArgument, GroupAction, IncludeLaunchDescription, OpaqueFunction
from launch.logging import get_logger
from launch.utilities import normalize_to_list_of_substitutions, perform_substitutions
from launch_ros.actions import Node

from grounded_lang_ros.installation import PACKAGE
from grounded_lang_ros.nodes.bringup.launching import ARGUMENTS, Arguments
from grounded_lang_ros.nodes.bringup.parameter_file import write_parameters
from grounded_lang_ros.nodes.bringup.stack import NAMESPACE, config_file
from launch import LaunchContext, LaunchDescription

RVIZ_TOPICS = ("markers", "annotated", "clicked_point")


def generate_launch_description() -> LaunchDescription:
    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=description)
        for name, (default, description) in ARGUMENTS.items()
    ]
    # Outside a group, these defaults would take the place of those that an including file declares later.
    return LaunchDescription([GroupAction([*arguments, OpaqueFunction(function=make_nodes)])])


def make_nodes(context: LaunchContext) -> list[Node]:
    values = context.launch_configurations
    arguments = Arguments(values, given_names(context), values.get("ros_namespace", ""), get_logger(PACKAGE).warning)
    folder = Path(tempfile.mkdtemp(prefix="grounded_lang_"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    prefix = arguments.namespace.rstrip("/")
    planned = arguments.nodes()
    nodes = [
        Node(
            package=PACKAGE,
            executable=name,
            name=name,
            namespace=arguments.namespace,
            # Only what was chosen: a default written here would go over an including file's SetParameter.
            parameters=write_parameters(folder, f"{prefix}/{name}", own),
            output="screen",
        )
        for name, own in planned.items()
    ]
    if arguments.rviz:
        nodes.append(
            Node(
                package="rviz2",
                executable="rviz2",
                arguments=["-d", str(config_file("grounded_lang.rviz"))],
                parameters=[{"use_sim_time": True}] if planned["capture"].get("use_sim_time") else [],
                remappings=[(f"{NAMESPACE}/{topic}", f"{prefix}/{topic}") for topic in RVIZ_TOPICS],
            )
        )
    return nodes


def given_names(context: LaunchContext) -> set[str]:
    """Return the arguments that were passed to this file, on the command line or by the action that includes it.

    The context does not tell those from the including file's own. But launch visits actions by recursion, and
    `ros2 launch` too includes this file, so that action is the nearest of its kind on the call stack.
    """
    for caller in inspect.stack(context=0):
        for value in caller.frame.f_locals.values():
            if isinstance(value, IncludeLaunchDescription):
                names = (normalize_to_list_of_substitutions(name) for name, _ in value.launch_arguments)
                return {perform_substitutions(context, name) for name in names}
    return set()
