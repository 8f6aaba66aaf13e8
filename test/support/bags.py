"""Bags as a recorder writes them."""

from rclpy.serialization import serialize_message
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from grounded_lang_ros.sources.bags import Frame
from grounded_lang_ros.sources.camera.topics import PRESETS

from .messages import camera_messages

ROS1, ROS2 = get_typestore(Stores.ROS1_NOETIC), get_typestore(Stores.ROS2_JAZZY)
TOPICS = PRESETS["orbbec"].by_role()


def kind_of(message):
    return f"{message.__module__.partition('.')[0]}/msg/{type(message).__name__}"


def recording(scene, times_s, topics=TOPICS, **changes):
    return [
        (topics[role], time_s, message)
        for time_s in times_s
        for role, message in (camera_messages(scene, time_s) | changes).items()
    ]


def write(path, rows, form="mcap"):
    """Write (topic, time, message) rows as a recorder would, and return the bag's path."""
    storage, _, compression = form.upper().partition(" ")
    if storage == "ROS1":
        writer = rosbag1.Writer(path := path.with_suffix(".bag"))
        if compression:
            writer.set_compression(writer.CompressionFormat[compression])
    else:
        writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage])
        writer.set_compression(rosbag2.CompressionMode[compression or "NONE"], rosbag2.CompressionFormat.ZSTD)
    with writer:
        connections = {}
        for topic, time_s, message in rows:
            kind = kind_of(message)
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=ROS1 if storage == "ROS1" else ROS2)
            data = serialize_message(message)
            writer.write(
                connections[topic], round(time_s * 1e9), ROS2.cdr_to_ros1(data, kind) if storage == "ROS1" else data
            )
    return path


def data_file(bag):
    return max(bag.iterdir(), key=lambda file: file.stat().st_size) if bag.is_dir() else bag


def stamps(bag):
    return [event.stamp_s for event in bag if isinstance(event, Frame)]
