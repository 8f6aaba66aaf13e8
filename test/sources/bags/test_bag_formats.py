"""Files as other recorders and converters write them, and as a crash leaves them."""

import sqlite3
from contextlib import closing

import pytest
from mcap.writer import IndexType, Writer
from rclpy.serialization import serialize_message
from support.bags import ROS1, ROS2, data_file, kind_of, recording, stamps, write

from grounded_lang_ros.sources.bags import read_bag


def write_mcap(path, rows, profile="ros2", **options):
    """Beside the camera go a type whose definition the recorder did not find, and a channel with no schema."""
    with path.open("wb") as file:
        writer, channels = Writer(file, **options), {}
        writer.start(profile)
        for schema in writer.register_schema("lab_msgs/msg/Grip", "unknown", b""), 0:
            writer.add_message(writer.register_channel(f"/grip{schema}", "cdr", schema), 1, b"\0\1\0\0", 1)
        for topic, time_s, message in rows:
            kind, data = kind_of(message), serialize_message(message)
            about, encoding = (kind, "unknown", b""), "cdr"
            if profile == "ros1":
                about, encoding = (kind.replace("/msg", ""), "ros1msg", ROS1.generate_msgdef(kind)[0].encode()), "ros1"
                data = bytes(ROS2.cdr_to_ros1(data, kind))
            if topic not in channels:
                channels[topic] = writer.register_channel(topic, encoding, writer.register_schema(*about))
            writer.add_message(channels[topic], round(time_s * 1e9), data, 0)
        writer.finish()
    return path


@pytest.mark.parametrize(
    "options",
    [{}, {"use_chunking": False}, {"index_types": IndexType.NONE}, {"use_statistics": False}, {"profile": "ros1"}],
    ids=str,
)
def test_a_sound_mcap_is_not_called_damaged_whatever_its_schemas_and_indexes(tmp_path, scene, options):
    with read_bag(write_mcap(tmp_path / "a.mcap", recording(scene, [1, 2]), **options)) as bag:
        assert (stamps(bag), bag.frame_count, bag.warnings) == ([1, 2], 2, [])


def test_a_db3_with_unknown_definitions_is_read_in_the_order_of_time(tmp_path, scene):
    file = data_file(write(tmp_path / "bag", recording(scene, [2, 1]), "sqlite3")).rename(tmp_path / "what? #1.db3")
    with closing(sqlite3.connect(file)) as database:
        database.executescript("UPDATE message_definitions SET encoding = 'unknown'")
    with read_bag(file) as bag:
        assert (stamps(bag), bag.warnings) == ([1, 2], [])


@pytest.mark.parametrize("zeros", [0, 1_000_000])
def test_an_mcap_without_chunks_gives_every_whole_message_before_a_power_cut(tmp_path, scene, zeros):
    path = write_mcap(tmp_path / "a.mcap", rows := recording(scene, [1, 2, 3]), use_chunking=False)
    whole = path.read_bytes()
    last = whole.rindex(serialize_message(rows[-1][2])[:30])
    path.write_bytes(whole[: last - 31] + bytes(zeros) if zeros else whole[: last + 500])
    with read_bag(path) as bag:
        assert stamps(bag) == [1, 2]
        assert len(bag.warnings) == 1 and "truncated" in bag.warnings[0]
