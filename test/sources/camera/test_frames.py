from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sensor_msgs.msg import RegionOfInterest
from support.frames import centers_m, decode, decoder_with
from support.messages import cloud, image, info

from grounded_lang_ros import Camera
from grounded_lang_ros.errors import FrameError
from grounded_lang_ros.sources.camera.calibration import decode_camera

SIZE = (640, 480)
PINHOLE = Camera(500, 510, 319.5, 239.5)
LENS = replace(PINHOLE, distortion=(0.1, -0.2, 0.001, 0.002, 0.03))


@pytest.mark.parametrize("broken", [0.0, np.nan])
def test_camera_info_with_only_k_or_only_p_serves(broken):
    assert decode_camera(info(LENS, SIZE, p=[broken] * 12), SIZE) == LENS
    assert decode_camera(info(LENS, SIZE, k=[broken] * 9), SIZE) == PINHOLE
    with pytest.raises(FrameError, match=r"no usable focal length.*calibrate"):
        decode_camera(info(LENS, SIZE, k=[broken] * 9, p=[broken] * 12), SIZE)


def test_a_rectified_image_is_not_undistorted_twice():
    straightened = [480.0, 0, 300, 0, 0, 490, 230, 0, 0, 0, 1, 0]
    message = info(LENS, SIZE, p=[float(number) for number in straightened])
    assert decode_camera(message, SIZE, rectified=True) == Camera(480, 490, 300, 230)
    assert decode_camera(message, SIZE) == LENS


def test_fourteen_distortion_terms_serve_and_a_fisheye_is_refused():
    assert len(decode_camera(info(LENS, SIZE, d=[0.01] * 8 + [0.0] * 6), SIZE).distortion) == 8
    with pytest.raises(FrameError, match=r"equidistant.*rectified"):
        decode_camera(info(LENS, SIZE, distortion_model="equidistant"), SIZE)


def test_binning_and_cropping_move_the_camera_with_the_image():
    assert decode_camera(info(PINHOLE, SIZE, binning_x=2, binning_y=2), (320, 240)) == Camera(250, 255, 159.5, 119.5)
    cropped = info(PINHOLE, SIZE, roi=RegionOfInterest(x_offset=100, y_offset=40, width=300, height=300))
    assert decode_camera(cropped, (300, 300)) == Camera(500, 510, 219.5, 199.5)
    with pytest.raises(FrameError, match="640x480 and the image is 1280x720"):
        decode_camera(info(PINHOLE, SIZE), (1280, 720))


def test_one_scene_has_the_same_positions_in_every_depth_encoding(scene):
    metres = np.where(scene.depth, scene.depth / 1000, np.nan).astype(np.float32)
    depths = [image(scene.depth, "16UC1"), image(scene.depth, "mono16"), image(metres, "32FC1")]
    first, *others = (centers_m(decode(scene, depth=depth)) for depth in depths)
    assert len(first) == 2
    assert all(other == pytest.approx(first, abs=0.002) for other in others)


def test_registered_depth_of_another_size_is_scaled_without_inventing_depths(scene):
    half = scene.depth[::2, ::2]
    frame = decode(scene, depth=image(half, "16UC1"))
    assert np.array_equal(frame.depth, half.repeat(2, axis=0).repeat(2, axis=1))


def test_unregistered_depth_is_refused_with_both_sizes_and_frames(scene):
    depth = image(scene.depth[::2, ::2], "16UC1", frame_id="ir")
    with pytest.raises(FrameError, match=r"160x120 in frame 'ir'.*320x240 in frame 'camera'.*registration"):
        decode(scene, depth=depth)
    assert decode(scene, decoder_with(assume_registered=True), depth=depth).depth.shape == (240, 320)


def test_depth_of_another_shape_cannot_be_registered_whatever_its_frame(scene):
    with pytest.raises(FrameError, match="320x180"):
        decode(scene, decoder_with(assume_registered=True), depth=image(scene.depth[:180], "16UC1"))


def test_one_frame_of_another_size_is_skipped_but_a_lasting_change_is_followed(scene):
    decoder, small = decoder_with(), image(scene.color[::2, ::2], "rgb8")
    for _ in range(2):
        assert decode(scene, decoder).color.shape == (240, 320, 3)
        with pytest.raises(FrameError, match=r"160x120.*skipped"):
            decode(scene, decoder, color=small)
    assert decode(scene, decoder, color=small).color.shape == (120, 160, 3)


def test_a_zero_stamp_gives_way_to_the_depth_stamp_and_then_to_the_arrival(scene):
    color = image(scene.color, "rgb8", stamp_s=0)
    assert decode(scene, color=color).stamp_s == 1
    assert decode(scene, color=color, depth=image(scene.depth, "16UC1", stamp_s=0)).stamp_s == 5


@pytest.mark.parametrize("gap_s", [3.0, -3.0])
def test_a_stream_that_may_be_late_is_used_only_once_the_scene_has_been_still_that_long(scene, gap_s):
    decoder = decoder_with()
    moved = replace(scene, color=np.roll(scene.color, 40, axis=0), depth=np.roll(scene.depth, 40, axis=0))
    with pytest.raises(FrameError, match=r"3\.0 s apart"):
        decode(scene, decoder, 10.0, gap_s)
    assert decode(scene.with_noise(1), decoder, 13.5, gap_s).time_s == 13.5
    with pytest.raises(FrameError, match=r"3\.0 s apart"):
        decode(moved, decoder, 14.0, gap_s)


def test_stamps_of_two_clocks_need_no_still_scene(scene):
    assert decode(scene, gap_s=1.7e9).stamp_s == 1


@pytest.mark.parametrize("big_endian", [False, True])
@pytest.mark.parametrize("body_axes", [False, True])
def test_an_organized_cloud_gives_back_the_images_and_the_camera(scene, body_axes, big_endian):
    frame = decoder_with().from_cloud(cloud(scene, body_axes=body_axes, big_endian=big_endian), 0.0)
    assert np.array_equal(frame.color, scene.color)
    assert np.array_equal(frame.depth, scene.depth)
    assert (frame.camera.fx, frame.camera.cy) == pytest.approx((scene.camera.fx, scene.camera.cy), abs=0.02)
    assert (frame.camera_to_frame is not None) == body_axes


def test_an_unordered_cloud_shows_the_same_objects_through_one_steady_camera(scene):
    decoder = decoder_with()
    frame, later = (decoder.from_cloud(cloud(seen, organized=False), 0.0) for seen in (scene, scene.with_noise(5)))
    assert centers_m(frame) == pytest.approx(centers_m(scene), abs=0.01)
    assert later.camera == frame.camera


def test_an_unusable_cloud_is_refused_with_its_cause(scene):
    cut = cloud(scene)
    del cut.data[-100:]
    all_around = replace(scene, camera=Camera(5, 5, 160, 120))
    for message, reason in [
        (cloud(scene, colored=False), "x, y, z, intensity.*coloured cloud"),
        (cut, "cut short"),
        (cloud(replace(scene, depth=0 * scene.depth)), "no valid points"),
        (cloud(all_around), "camera's own frame"),
    ]:
        with pytest.raises(FrameError, match=reason):
            decoder_with().from_cloud(message, 0.0)


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers(0, 400), st.integers(0, 300), st.integers(0, 40), st.integers(0, 12000), st.integers(0, 40))
def test_any_cloud_layout_gives_a_frame_or_a_frame_error(scene, width, height, point_step, row_step, offset):
    message = cloud(scene)
    message.width, message.height, message.point_step, message.row_step = width, height, point_step, row_step
    message.fields[2].offset = offset
    try:
        frame = decoder_with().from_cloud(message, 0.0)
    except FrameError:
        return
    assert frame.color.shape == (*frame.depth.shape, 3)
