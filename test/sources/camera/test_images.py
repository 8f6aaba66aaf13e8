import contextlib
import struct
from array import array

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from rosbags.highlevel import AnyReader
from sensor_msgs.msg import Image
from support.messages import compressed, compressed_depth, encoded, image

from grounded_lang_ros.camera import depth_in_mm
from grounded_lang_ros.errors import FrameError
from grounded_lang_ros.sources.camera import images
from grounded_lang_ros.sources.camera.images import decode_color

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
RGB = np.random.default_rng(0).integers(0, 256, (6, 10, 3), np.uint8)
MM = np.random.default_rng(1).integers(0, 4000, (6, 10)).astype(np.uint16)
ALPHA = np.full((6, 10, 1), 255, np.uint8)


def decode_depth(message):
    return depth_in_mm(images.decode_depth(message))


@pytest.mark.parametrize("padding", [0, 3])
@pytest.mark.parametrize(
    ("encoding", "pixels"),
    [("rgb8", RGB), ("bgr8", RGB[..., ::-1]), ("rgba8", np.c_[RGB, ALPHA]), ("bgra8", np.c_[RGB[..., ::-1], ALPHA])],
)
def test_every_channel_order_and_padded_rows_give_the_same_colour(encoding, pixels, padding):
    assert np.array_equal(decode_color(image(pixels, encoding, padding=padding)), RGB)


def test_bayer_and_yuv_keep_red_red():
    mosaic = np.tile(np.array([[200, 40], [40, 10]], np.uint8), (4, 4))
    assert decode_color(image(mosaic, "bayer_rggb8"))[4, 4].tolist() == [200, 40, 10]
    assert decode_color(compressed(encoded(mosaic, ".png"), "bayer_rggb8; png compressed "))[4, 4, 0] == 200
    yuyv = np.tile(np.array([[81, 90], [81, 240]], np.uint8), (4, 4, 1))
    assert decode_color(image(yuyv, "yuv422_yuy2"))[2, 2] == pytest.approx([255, 0, 0], abs=2)


@pytest.mark.parametrize("big_endian", [False, True])
@pytest.mark.parametrize("padding", [0, 3])
@pytest.mark.parametrize(("encoding", "pixels"), [("16UC1", MM), ("mono16", MM), ("32FC1", np.float32(MM / 1000))])
def test_every_unit_byte_order_and_padding_gives_the_same_depth(encoding, pixels, padding, big_endian):
    assert np.array_equal(decode_depth(image(pixels, encoding, padding=padding, big_endian=big_endian)), MM)


def test_nan_and_infinities_are_holes():
    metres = np.array([[np.nan, np.inf, -np.inf, -1, 1.5]], np.float32)
    assert decode_depth(image(metres, "32FC1")).tolist() == [[0, 0, 0, 0, 1500]]


@pytest.mark.parametrize("kind", ["png", "rgb8; png compressed bgr8", "bgra8; png compressed bgr8"])
def test_compressed_colour_is_stored_blue_first_whatever_it_was_before(kind):
    assert np.array_equal(decode_color(compressed(encoded(RGB[..., ::-1], ".png"), kind)), RGB)


@pytest.mark.parametrize(
    ("encoding", "pixels"),
    [
        ("rgb8", RGB),
        ("bgr8", RGB[..., ::-1]),
        ("rgba8", np.c_[RGB, ALPHA]),
        ("bgra8", np.c_[RGB[..., ::-1], ALPHA]),
        ("rgb16", RGB * np.uint16(257)),
    ],
)
def test_a_tiff_keeps_the_cameras_own_order_of_channels(encoding, pixels):
    color = decode_color(compressed(encoded(pixels, ".tiff"), f"{encoding}; tiff compressed "))
    assert color == pytest.approx(RGB.astype(int), abs=int("16" in encoding))


def test_bayer_as_jpeg_is_colour_where_the_mosaic_was_kept_and_refused_where_it_was_made_grey():
    mosaic = np.tile(np.array([[200, 40], [40, 10]], np.uint8), (8, 8))
    kept = decode_color(compressed(encoded(mosaic, ".jpg"), "bayer_rggb8; jpeg compressed "))
    assert kept[8, 8].astype(int) == pytest.approx([200, 40, 10], abs=6)
    grey = cv2.cvtColor(mosaic, cv2.COLOR_BayerBG2GRAY)
    for original in ("bayer_rggb8", "yuv422"):
        with pytest.raises(FrameError, match=r"made grey by its compression.*raw topic"):
            decode_color(compressed(encoded(grey, ".jpg"), f"{original}; jpeg compressed mono8"))


@pytest.mark.parametrize("extension", [".png", ".tiff"])
def test_depth_may_be_a_bare_picture_as_kinect2_bridge_sends_it(extension):
    assert np.array_equal(decode_depth(compressed(encoded(MM, extension), "16UC1")), MM)


@pytest.mark.parametrize("codec", ["", " png", " rvl"])
def test_compressed_depth_in_millimetres_ignores_the_rubbish_in_its_header(codec):
    assert np.array_equal(decode_depth(compressed_depth(MM, f"16UC1; compressedDepth{codec}", np.nan, 1e30)), MM)


@pytest.mark.parametrize("codec", ["png", "rvl"])
def test_compressed_depth_in_metres_is_inverse_depth(codec):
    scale, offset, millimetres = 10100.0, -1009.0, np.array([[0, 500, 1000, 2000]])
    stored = np.where(millimetres, scale / (millimetres.clip(1) / 1000) + offset, 0).astype(np.uint16)
    assert np.array_equal(
        decode_depth(compressed_depth(stored, f"32FC1; compressedDepth {codec}", scale, offset)), millimetres
    )


def test_one_real_depth_image_is_the_same_raw_and_in_both_compressed_forms(data):
    def depth_in(name):
        with AnyReader([data / "bags" / f"ctu_{name}.bag"]) as bag:
            connection, _, raw = next(bag.messages([found for found in bag.connections if "/depth/" in found.topic]))
            return decode_depth(bag.deserialize(raw, connection.msgtype))

    raw = depth_in("raw")
    assert raw.any()
    assert np.array_equal(depth_in("compressed"), raw)
    assert np.array_equal(depth_in("compressedDepth"), raw)


@seeded
@given(arrays(np.uint16, array_shapes(min_dims=2, max_dims=2), elements=st.just(0) | st.integers(0, 65535)))
def test_rvl_gives_back_any_image(depth):
    assert np.array_equal(decode_depth(compressed_depth(depth, "16UC1; compressedDepth rvl")), depth)


@seeded
@given(st.integers(0, 40), st.integers(0, 40), st.binary(max_size=80), st.sampled_from(["rvl", "png"]))
def test_any_compressed_bytes_give_an_image_of_the_stated_size_or_a_frame_error(width, height, data, codec):
    message = compressed(bytes(12) + struct.pack("<II", width, height) + data, f"16UC1; compressedDepth {codec}")
    with contextlib.suppress(FrameError):
        assert decode_depth(message).shape == (height, width)


@seeded
@given(
    st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 40), st.integers(0, 200)),
    st.sampled_from(
        ["rgb8", "bgra16", "16UC1", "32FC1", "64FC1", "16SC1", "8UC0", "uyvy", "nv12", "bayer_rggb16", "?"]
    ),
)
def test_any_raw_layout_gives_an_image_of_the_stated_size_or_a_frame_error(layout, encoding):
    width, height, step, length = layout
    message = Image(width=width, height=height, step=step, encoding=encoding, data=array("B", bytes(length)))
    for decode in (decode_color, decode_depth):
        with contextlib.suppress(FrameError):
            assert decode(message).shape[:2] == (height, width)


@pytest.mark.parametrize(
    ("decode", "message", "reason"),
    [
        (decode_depth, image(RGB[..., 0], "mono8"), "8 bits.*made for display"),
        (decode_depth, image(RGB, "rgb8"), "8 bits.*colouriser"),
        (decode_depth, compressed(encoded(RGB[..., 0], ".jpg"), "16UC1; jpeg compressed"), "8 bits.*compressedDepth"),
        (decode_color, image(RGB[..., 0], "mono8"), "grey"),
        (decode_color, image(MM, "16UC1"), "swapped"),
        (decode_color, Image(width=4, height=4, step=12, encoding="rgb8", data=array("B", bytes(47))), "47 bytes"),
        (decode_color, compressed(encoded(RGB, ".png")[:70], "png"), "damaged or cut short"),
        (decode_color, compressed(b"\0\0\0\1 a video", "h264"), "not a JPEG, PNG or TIFF"),
        (decode_color, Image(width=5000, height=5000, encoding="rgb8"), "5000x5000.*16,777,216"),
    ],
)
def test_an_unusable_image_is_refused_with_its_cause(decode, message, reason):
    with pytest.raises(FrameError, match=reason):
        decode(message)


def test_a_small_file_of_a_huge_picture_is_refused_by_its_header():
    huge = cv2.imencode(".png", np.zeros((4000, 5000), np.uint8))[1].tobytes()
    with pytest.raises(FrameError, match="5000x4000"):
        decode_depth(compressed(huge[:200], "png"))
