import shutil
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from std_msgs.msg import String
from support.bags import TOPICS, data_file, recording, stamps, write
from support.messages import cloud, compressed, compressed_depth, encoded, image

from grounded_lang_ros import Camera, find_objects
from grounded_lang_ros.errors import SourceError
from grounded_lang_ros.sources.bags import BagWriter, Click, Utterance, read_bag
from grounded_lang_ros.sources.camera.topics import PRESETS

FORMATS = [
    "mcap",
    "mcap storage",
    "mcap file",
    "sqlite3",
    "sqlite3 file",
    "sqlite3 message",
    "ros1",
    "ros1 bz2",
    "ros1 lz4",
]


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_a_lesson_is_read_as_it_was_written_even_where_events_share_a_moment(tmp_path, scene, storage):
    camera = Camera(260, 261, 160, 120, (0.1, 0, 0, 0, 0.02))
    with BagWriter(tmp_path / "lesson", storage) as writer:
        writer.frame(scene.color, scene.depth / 1000, camera, 0.0)
        writer.click((0.1, 0.2, 0.7), 0.0)
        writer.utterance("यह लाल है", 0.0)
        writer.frame(scene.color, scene.depth, scene.camera, 0.5)
    with read_bag(tmp_path / "lesson") as bag:
        frame, click, utterance, later = bag
        assert (bag.is_lesson, bag.frame_count, bag.warnings) == (True, 2, [])
    assert np.array_equal(frame.color, scene.color) and np.array_equal(frame.depth, scene.depth)
    assert (frame.camera, later.camera, later.stamp_s) == (camera, scene.camera, 0.5)
    assert click == Click((0.1, 0.2, 0.7), frame.frame_id, pytest.approx(0, abs=1e-6))
    assert utterance == Utterance("यह लाल है", pytest.approx(0, abs=1e-6))


def test_a_bag_is_never_written_over(tmp_path):
    with pytest.raises(SourceError, match="exists already"):
        BagWriter(tmp_path)


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_the_same_frames_by_its_folder_or_its_file(tmp_path, scene, form):
    path = write(tmp_path / "a bag", recording(scene, [1, 2]), form)
    for way in {path, data_file(path)}:
        with read_bag(way) as bag:
            assert (stamps(bag), bag.warnings) == ([1, 2], [])
            assert all(np.array_equal(frame.depth, scene.depth) and frame.camera == scene.camera for frame in bag)


def test_a_db3_without_embedded_types_is_read(tmp_path, scene):
    file = data_file(write(tmp_path / "bag", recording(scene, [1]), "sqlite3"))
    with closing(sqlite3.connect(file)) as database:
        database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version = 3")
    assert stamps(read_bag(file.parent)) == [1]


@pytest.mark.parametrize("form", ["mcap", "sqlite3", "ros1"])
def test_a_split_bag_is_read_in_order_even_where_a_frame_straddles_two_files(tmp_path, scene, form):
    rows, folder = recording(scene, [1, 2, 3]), tmp_path / "split"
    folder.mkdir()
    for number, part in {0: rows[:2], 2: rows[2:5], 10: rows[5:]}.items():
        file = data_file(write(tmp_path / f"part_{number}", part, form))
        shutil.move(file, folder)
    assert stamps(read_bag(folder)) == [1, 2, 3]


@pytest.mark.parametrize("form", FORMATS)
def test_a_truncated_bag_gives_what_it_holds_and_says_so(tmp_path, scene, form):
    rows = [row for second in range(1, 13) for row in recording(scene.with_noise(second), [second])]
    path = write(tmp_path / "bag", rows, form)
    file = data_file(path)
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 2 // 3])
    told = []
    read = stamps(read_bag(path, warn=told.append))
    assert read == list(range(1, len(read) + 1)) and 5 <= len(read) <= 8
    assert len(told) == 1 and "truncated" in told[0]


@pytest.mark.parametrize("form", ["mcap", "sqlite3", "ros1"])
def test_a_file_cut_or_damaged_anywhere_gives_frames_or_a_source_error(tmp_path, scene, form):
    file = data_file(write(tmp_path / "bag", recording(scene, [1, 2]), form))
    whole, random = file.read_bytes(), np.random.default_rng(0)
    for place in np.geomspace(1, len(whole) - 1, 14).astype(int):
        for content in (whole[:place], whole[:place] + random.bytes(40) + whole[place + 40 :]):
            file.write_bytes(content)
            try:
                with read_bag(file, warn=print) as bag:
                    assert 1 <= len(stamps(bag)) <= 2
            except SourceError as error:
                assert str(file) in str(error)


def test_what_a_killed_recorder_left_in_the_write_ahead_log_is_read(tmp_path, scene):
    file = data_file(write(tmp_path / "bag", recording(scene, [1]), "sqlite3"))
    with closing(sqlite3.connect(file)) as recorder:
        recorder.executescript(
            "PRAGMA journal_mode = WAL; INSERT INTO messages SELECT NULL, topic_id, 2 * timestamp, data FROM messages"
        )
        shutil.copytree(file.parent, tmp_path / "left", ignore=shutil.ignore_patterns("*.yaml"))
    assert len(stamps(read_bag(tmp_path / "left"))) == 2


def test_topics_are_found_by_type_and_encoding_whatever_their_names(tmp_path, scene):
    rows = recording(scene, [1], {"color": "/eye/a", "depth": "/eye/b", "info": "/eye/c"})
    rows.append(("/eye/night", 1, image(scene.color[..., 0], "mono8")))
    assert stamps(read_bag(write(tmp_path / "bag", rows))) == [1]


def test_compressed_images_and_coloured_clouds_are_read(tmp_path, scene):
    topics = TOPICS | {"color": TOPICS["color"] + "/compressed", "depth": TOPICS["depth"] + "/compressedDepth"}
    color = compressed(encoded(scene.color[..., ::-1], ".png"), "rgb8; png compressed bgr8")
    depth = compressed_depth(scene.depth, "16UC1; compressedDepth png")
    bags = {"images": recording(scene, [1], topics, color=color, depth=depth), "cloud": [("/xyz", 1, cloud(scene))]}
    for name, rows in bags.items():
        (frame,) = read_bag(write(tmp_path / name, rows))
        assert np.array_equal(frame.color, scene.color) and np.array_equal(frame.depth, scene.depth)


def test_the_cloud_serves_where_the_depth_image_is_unregistered(tmp_path, scene):
    rows = recording(scene, [1], depth=image(scene.depth, "16UC1", frame_id="ir"))
    bag = read_bag(write(tmp_path / "bag", [*rows, ("/camera/depth/color/points", 1, cloud(scene))]))
    assert (stamps(bag), bag.topics.points) == ([1], "/camera/depth/color/points")


def test_camera_info_recorded_once_and_late_serves_every_frame(tmp_path, scene):
    rows = [row for row in recording(scene, [1, 2, 3]) if row[0] != TOPICS["info"] or row[1] == 3]
    assert stamps(read_bag(write(tmp_path / "bag", rows))) == [1, 2, 3]


def test_one_of_two_cameras_must_be_chosen(tmp_path, scene):
    rows = recording(scene, [1]) + recording(scene, [2], PRESETS["oak"].by_role())
    path = write(tmp_path / "bag", [*rows, ("/robot/utterance", 3, String(data="red"))])
    with pytest.raises(SourceError, match=r"2 cameras.*/oak/rgb/image_raw.*bag_camera"):
        read_bag(path)
    frame, utterance = read_bag(path, camera="oak")
    assert (frame.stamp_s, utterance.text) == (2, "red")


def test_bad_frames_are_skipped_with_one_warning(tmp_path, scene):
    rows = recording(scene, [1, 2, 3, 4])
    for _, _, color in rows[1], rows[7]:
        del color.data[-5:]
    bag = read_bag(write(tmp_path / "bag", rows))
    assert stamps(bag) == [2, 4]
    assert len(bag.warnings) == 1 and "cut short" in bag.warnings[0]


def test_a_bag_whose_images_never_pair_is_refused_with_the_gap(tmp_path, scene):
    rows = recording(scene, [1], depth=image(scene.depth, "16UC1", stamp_s=4))
    with pytest.raises(SourceError, match=r"3\.00 s apart"):
        read_bag(write(tmp_path / "bag", rows))


def test_what_is_not_a_bag_is_refused_as_such(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty.mcap").touch()
    (tmp_path / "notes.bag").write_text("a red cube")
    for name, reason in {
        "gone": "no bag at",
        "folder": "holds no",
        "empty.mcap": "empty",
        "notes.bag": "not a ROS bag",
    }.items():
        with pytest.raises(SourceError, match=reason):
            read_bag(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ctu_raw", "no camera_info"),
        ("ctu_compressed", "no camera_info"),
        ("ctu_compressedDepth", "no colour image and no camera_info"),
        ("librealsense_single_depth_color_640x480", "not registered.*390 and 613"),
    ],
)
def test_real_bags_that_cannot_work_are_refused_with_the_true_reason(data, name, reason):
    with pytest.raises(SourceError, match=reason):
        read_bag(data / "bags" / f"{name}.bag")


def test_the_real_cloud_gives_a_kinects_camera_and_its_can(data):
    (frame,) = read_bag(data / "bags" / "moveit_perception_tutorial.bag")
    assert frame.camera == Camera(525, 525, 319.5, 239.5)
    assert find_objects(frame.color, frame.depth, frame.camera)
