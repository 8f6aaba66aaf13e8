"""What single drivers do in their own way, as their sources show it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from support.bags import recording, write
from support.frames import as_played, decode, decoder_with
from support.messages import camera_messages, cloud, image, info

from grounded_lang_ros.errors import FrameError, SourceError
from grounded_lang_ros.sources.bags import read_bag
from grounded_lang_ros.sources.camera.topics import OWN_TOPICS, PRESETS, CameraTopics
from grounded_lang_ros.sources.simulation import Thing, render

GAZEBO = PRESETS["gazebo"]


def in_frames(scene, color, depth, of_info, metres=False):
    messages = camera_messages(scene)
    if metres:
        messages["depth"] = image(np.float32(scene.depth / 1000), "32FC1")
    for role, frame_id in {"color": color, "depth": depth, "info": of_info}.items():
        messages[role].header.frame_id = frame_id
    return messages


def ahead(frame):
    """Return the axis of the frame along which the camera looks."""
    return "z" if frame.camera_to_frame is None else "xyz"[(frame.camera_to_frame @ (0, 0, 1, 0)).argmax()]


@pytest.mark.parametrize("frames", [("", "kinect_depth", "kinect_rgb"), ("", "kinect_depth", ""), ("rgb", "", "rgb")])
def test_a_missing_frame_id_does_not_pass_for_registration(scene, tmp_path, frames):
    messages = in_frames(scene, *frames)
    with pytest.raises(FrameError, match=r"not registered.*depth_image_proc"):
        decode(scene, **messages)
    with pytest.raises(SourceError, match="not registered"):
        read_bag(write(tmp_path / "bag", recording(scene, [1], **messages)))


def test_colour_with_no_frame_id_has_that_of_its_camera_info(scene):
    assert decode(scene, **in_frames(scene, "", "kinect_rgb", "kinect_rgb")).frame_id == "kinect_rgb"


@pytest.mark.parametrize(
    "topics", [PRESETS["oak"], CameraTopics("/kinect/image_raw", "/kinect/depth_registered/image_rect")]
)
def test_raw_colour_is_rectified_to_line_up_with_rectified_depth(topics):
    scene = render([Thing("cube", "red", -0.25), Thing("ball", "blue", 0.25)], size=(320, 240))
    lens = replace(scene.camera, distortion=(0.9, 0, 0, 0, 0, 0.1, 0, 0))
    pixels = np.float32(np.dstack(np.meshgrid(np.arange(320), np.arange(240))))
    straight = np.float32(lens.slopes(pixels) * (lens.fx, lens.fy) + (lens.cx, lens.cy))
    raw = cv2.remap(scene.color, straight, None, cv2.INTER_LINEAR)
    messages = {"color": image(raw, "rgb8"), "info": info(lens, (320, 240))}

    def wrong_share(color):
        return (abs(color.astype(int) - scene.color).max(axis=2) > 60)[scene.labels > 0].mean()

    frame = decode(scene, decoder_with(topics), **messages)
    assert wrong_share(frame.color) < 0.02 and wrong_share(raw) > 0.1
    assert frame.camera == scene.camera and np.array_equal(frame.depth, scene.depth)
    for others in (PRESETS["azure_kinect"], replace(topics, color="/oak/rgb/image_rect")):
        assert np.array_equal(decode(scene, decoder_with(others), **messages).color, raw)


@pytest.mark.parametrize(
    ("topics", "frame_id", "forward"),
    [
        (GAZEBO, "robot/base_link/rgbd_camera", "x"),
        (GAZEBO, "robot::camera_optical_link::rgbd_camera", "x"),
        (GAZEBO, "camera_link", "x"),
        (GAZEBO, "camera_link_optical", "z"),
        (GAZEBO, "robot/head/camera_optical_frame", "z"),
        (OWN_TOPICS, "robot/base_link/rgbd_camera", "x"),
        (OWN_TOPICS, "camera_link", "x"),
        (OWN_TOPICS, "camera", "z"),
    ],
)
def test_gazebos_poses_follow_the_axes_of_the_frame_that_it_names(scene, topics, frame_id, forward):
    ideal = replace(scene, camera=replace(scene.camera, cx=160, cy=120))
    frame = decode(ideal, decoder_with(topics), **in_frames(ideal, *[frame_id] * 3, metres=True))
    assert ahead(frame) == ahead(as_played(frame)) == forward


@pytest.mark.parametrize(("frame_id", "metres"), [("rgb_camera_link", True), ("robot/head/rgb", False)])
def test_a_real_cameras_frame_is_optical_whatever_its_name(scene, frame_id, metres):
    assert ahead(decode(scene, **in_frames(scene, *[frame_id] * 3, metres=metres))) == "z"


def test_a_gazebo_frame_whose_name_tells_nothing_is_refused_until_its_axes_are_set(scene, tmp_path):
    path = write(tmp_path / "bag", recording(scene, [1], GAZEBO.by_role(), **in_frames(scene, *["eye"] * 3, True)))
    with pytest.raises(SourceError, match=r"'eye'.*frame_axes.*optical_frame_id"):
        read_bag(path)
    for axes, forward in {"optical": "z", "body": "x"}.items():
        (frame,) = read_bag(path, frame_axes=axes)
        assert ahead(frame) == ahead(as_played(frame)) == forward


@pytest.mark.parametrize(
    ("frame_id", "axes", "forward"),
    [("robot/link/camera", "auto", "x"), ("camera_optical_frame", "auto", "z"), ("eye", "optical", "z")],
)
def test_gazebos_cloud_has_x_forward_but_its_poses_follow_its_frame(scene, frame_id, axes, forward):
    message = cloud(scene, body_axes=True)
    message.header.frame_id = frame_id
    frame = decoder_with(frame_axes=axes).from_cloud(message, 0.0)
    assert ahead(frame) == ahead(as_played(frame)) == forward
    assert np.array_equal(as_played(frame).depth, scene.depth)
