import pytest

from grounded_lang_ros.sources.camera.diagnosis import Symptoms, diagnose
from grounded_lang_ros.sources.camera.topics import (
    CAMERA_INFO,
    COMPRESSED_IMAGE,
    IMAGE,
    POINT_CLOUD,
    PRESETS,
    CameraTopics,
    find_cameras,
    find_clouds,
    with_transport,
)

# What each driver publishes besides its preset's three topics.
DISTRACTIONS = {
    "realsense": "/camera/camera: depth/image_rect_raw depth/camera_info aligned_depth_to_color/camera_info "
    "infra1/image_rect_raw infra1/camera_info aligned_depth_to_infra1/image_raw depth/color/points",
    "kinect2": "/kinect2: hd/image_color hd/image_color_rect hd/image_depth_rect hd/camera_info qhd/image_color "
    "qhd/image_mono qhd/image_mono_rect sd/image_depth sd/image_depth_rect sd/image_color_rect "
    "sd/image_ir sd/camera_info",
    "azure_kinect": ": depth/image_raw depth/camera_info depth_to_rgb/camera_info rgb_to_depth/image_raw "
    "rgb_to_depth/camera_info ir/image_raw ir/camera_info",
    "openni2": "/camera: depth/image depth/camera_info depth_raw/image depth_raw/camera_info ir/image_raw "
    "projector/camera_info",
    "orbbec": "/camera: depth/camera_info left_ir/image_raw left_ir/camera_info depth/points",
    "oak": "/oak: rgb/image_rect rgb/preview/image_raw rgb/preview/camera_info stereo/camera_info left/image_raw",
    "zed": "/zed/zed_node: rgb/color/raw/image rgb/color/raw/camera_info rgb/gray/rect/image left/color/rect/image "
    "left/color/rect/camera_info depth/camera_info confidence/confidence_map stereo/color/rect/image",
    "gazebo": "/rgbd_camera: points",
}
REALSENSE = PRESETS["realsense"]


def graph(*topics):
    types = {}
    for topic in topics:
        kind = {"camera_info": CAMERA_INFO, "points": POINT_CLOUD}.get(topic.rpartition("/")[2], IMAGE)
        types[topic] = kind
        if kind == IMAGE:
            types |= dict.fromkeys(
                [f"{topic}/compressed", f"{topic}/compressedDepth", f"{topic}/zstd"], COMPRESSED_IMAGE
            )
    return types


def driver_graph(preset, prefix=""):
    root, _, others = DISTRACTIONS[preset].partition(":")
    topics = [*PRESETS[preset].by_role().values(), *(f"{root}/{other}" for other in others.split())]
    return graph(*(prefix + topic for topic in topics))


@pytest.mark.parametrize("prefix", ["", "/robot/head"])
@pytest.mark.parametrize("preset", PRESETS)
def test_each_driver_is_found_as_one_camera_with_its_presets_topics(preset, prefix):
    expected = CameraTopics(**{role: prefix + topic for role, topic in PRESETS[preset].by_role().items()})
    assert find_cameras(driver_graph(preset, prefix) | graph("/webcam/image_raw", "/webcam/camera_info")) == [expected]


def test_two_cameras_are_two_and_their_streams_are_not_mixed():
    cameras = find_cameras(driver_graph("realsense", "/left") | driver_graph("orbbec", "/right"))
    sides = [{topic.split("/")[1] for topic in camera.by_role().values()} for camera in cameras]
    assert sides == [{"left"}, {"right"}]


def test_a_camera_called_depth_camera_has_colour_too():
    topics = ("/depth_camera/image_raw", "/depth_camera/depth/image_raw", "/depth_camera/camera_info")
    assert find_cameras(graph(*topics, "/depth_camera/depth/camera_info")) == [CameraTopics(*topics)]


def test_a_lidar_is_not_taken_for_a_camera():
    assert find_clouds(graph("/ouster/points", "/camera/depth/color/points")) == [
        CameraTopics(points="/camera/depth/color/points")
    ]


def test_raw_images_are_taken_unless_compressed_ones_are_preferred_or_alone():
    types = graph("/depth")
    assert with_transport("/depth", "depth", types) == "/depth"
    assert with_transport("/depth", "depth", types, prefer_compressed=True) == "/depth/compressedDepth"
    assert with_transport("/color", "color", {"/color/compressed": COMPRESSED_IMAGE}) == "/color/compressed"


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        (Symptoms(REALSENSE, {}), ["nobody publishes", REALSENSE.color, "ROS_DOMAIN_ID"]),
        (Symptoms(REALSENSE, driver_graph("oak")), ["/oak/stereo/image_raw", "camera:=oak"]),
        (Symptoms(REALSENSE, graph(REALSENSE.color, REALSENSE.info)), [REALSENSE.depth, "align_depth.enable:=true"]),
        (Symptoms(REALSENSE, graph(REALSENSE.color, REALSENSE.depth, "/x/camera_info")), ["remap", "/x/camera_info"]),
        (Symptoms(REALSENSE, {REALSENSE.depth: POINT_CLOUD}), ["carries sensor_msgs/msg/PointCloud2"]),
        (Symptoms(REALSENSE, driver_graph("realsense"), heard=["info"]), ["nothing arrives", "plugged in"]),
        (
            Symptoms(REALSENSE, driver_graph("realsense"), ["depth"], ["info", "color"]),
            [REALSENSE.depth, "best effort"],
        ),
        (Symptoms(REALSENSE, driver_graph("realsense"), [], ["info", "color", "depth"], -2.5), ["2.50 s apart"]),
    ],
)
def test_silence_is_explained_by_its_first_cause(evidence, words):
    explanation = diagnose(evidence)
    assert [word for word in words if word not in explanation] == []
