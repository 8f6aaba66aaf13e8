"""Masks under the names that other tools give them, and depth in other units."""

import json
from dataclasses import asdict

import cv2
import numpy as np
import pytest
from PIL import Image

from grounded_lang_ros.errors import SourceError
from grounded_lang_ros.sources.datasets.folders import read_dataset
from grounded_lang_ros.sources.datasets.view_files import write_view
from grounded_lang_ros.sources.simulation import Thing, render
from grounded_lang_ros.view import View

FRAME = render([Thing("ball", "white")], size=(320, 240))
TRUTH = FRAME.labels > 0
WHITE = TRUTH * np.uint8(255)


@pytest.fixture
def read(tmp_path):
    def save_and_read(images, **camera):
        (tmp_path / "ball").mkdir(exist_ok=True)
        (tmp_path / "camera.json").write_text(json.dumps(asdict(FRAME.camera) | camera))
        for name, pixels in images.items():
            Image.fromarray(pixels).save(tmp_path / "ball" / name)
        return read_dataset(tmp_path)["ball"]

    return save_and_read


@pytest.mark.parametrize(
    ("picture", "mask"),
    [
        ("1.png", "mask_1.png"),
        ("rgb_1.png", "mask_1.png"),
        ("image1.png", "Mask1.png"),
        ("1_color.png", "mask-1.png"),
        ("a.png", "a_seg.png"),
        ("a_rgb.png", "a.segmentation.png"),
        ("cup.png", "cupMask.png"),
        ("cup_01.png", "cup_mask_01.png"),
    ],
)
def test_a_mask_finds_its_picture_wherever_its_name_says_mask(read, picture, mask):
    [view] = read({picture: FRAME.color, mask: WHITE})
    assert np.array_equal(view.mask, TRUTH) and np.array_equal(view.color, FRAME.color)


def test_numbered_colour_depth_and_masks_make_one_view_for_each_number(read):
    kinds = {"color": FRAME.color, "depth": FRAME.depth, "mask": WHITE}
    views = read({f"{kind}_{number}.png": pixels for kind, pixels in kinds.items() for number in (1, 2)})
    assert [np.array_equal(view.depth, FRAME.depth) and np.array_equal(view.mask, TRUTH) for view in views] == [
        True
    ] * 2


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("mask_7.png", WHITE),
        ("b.jpg", WHITE),
        ("b.png", np.dstack([WHITE] * 3)),
        ("b.png", np.dstack([WHITE] * 4)),
        ("b.png", np.uint8(TRUTH)),
        ("b.png", WHITE // 2 + np.roll(WHITE, 80, axis=1) // 4),
    ],
)
def test_a_mask_with_no_picture_is_never_learned_as_a_white_thing(read, name, pixels):
    with pytest.raises(SourceError, match=f"{name} looks like a mask"):
        read({"a.png": FRAME.color, name: pixels})


def test_a_white_thing_on_black_and_a_picture_of_a_mask_are_pictures(read):
    on_black = FRAME.color * TRUTH[..., None]
    grey = cv2.cvtColor(on_black, cv2.COLOR_RGB2GRAY)
    assert len(read({"a.png": on_black, "b.png": grey, "mask_red.png": on_black, "c_color.png": WHITE})) == 4


@pytest.mark.parametrize("pixels", [np.uint8(TRUTH) + 2 * np.roll(np.uint8(TRUTH), 80, axis=1), FRAME.color])
def test_several_labels_or_a_photo_do_not_pass_for_one_mask(read, pixels):
    with pytest.raises(SourceError, match=r"a_seg\.png .*several things or is a picture"):
        read({"a.png": FRAME.color, "a_seg.png": pixels})


@pytest.mark.parametrize(
    ("name", "pixels"), [("a_mask.jpg", WHITE), ("a_mask.png", cv2.GaussianBlur(WHITE, (9, 9), 0))]
)
def test_a_mask_may_have_soft_edges(read, name, pixels):
    [view] = read({"a.png": FRAME.color, name: pixels})
    assert (view.mask != TRUTH).sum() < 0.05 * TRUTH.sum()


@pytest.mark.parametrize("masked", [True, False])
@pytest.mark.parametrize(
    ("suffix", "kind", "scale_m"),
    [("png", np.uint16, 0.0001), ("tiff", np.float32, 0.001), ("tiff", np.float32, 0.01), ("tiff", np.int32, 0.00001)],
)
def test_depth_in_another_unit_is_refused_until_camera_json_gives_it(read, masked, suffix, kind, scale_m):
    files = {f"a_depth.{suffix}": kind((FRAME.depth / 1000 / scale_m).round(3))} | (
        {"a_mask.png": WHITE} if masked else {}
    )
    with pytest.raises(SourceError, match=f"a_depth.{suffix}: .*set depth_scale_m to {scale_m:.5f}".rstrip("0") + " "):
        read(files)
    [view] = read(files, depth_scale_m=scale_m)
    assert np.median(view.depth[view.mask]) == pytest.approx(np.median(FRAME.depth[TRUTH]), abs=3)


@pytest.mark.parametrize(("divisor", "words"), [(10, "centimetres"), (1000, "metres. Integers are too coarse")])
def test_depth_that_is_too_near_to_be_true_is_refused(read, divisor, words):
    with pytest.raises(SourceError, match=f"if it is in {words}"):
        read({"a_depth.png": np.uint16(np.rint(FRAME.depth / divisor)), "a_mask.png": WHITE})


def test_an_object_that_may_really_be_far_is_read_with_a_warning(read, caplog):
    assert read({"a_depth.png": 3 * FRAME.depth, "a_mask.png": WHITE})
    assert "depth_scale_m" in caplog.text


def test_a_far_object_that_was_exported_reads_back(tmp_path):
    write_view(View(depth=6 * FRAME.depth, mask=TRUTH, camera=FRAME.camera), tmp_path / "far")
    (tmp_path / "camera.json").write_text('{"depth_scale_m": 0.0001}')
    assert np.array_equal(read_dataset(tmp_path)["far"][0].depth, 6 * FRAME.depth)


@pytest.mark.parametrize(
    ("camera", "message"),
    [
        ({"depth_scale": 0.25}, '"depth_scale" is 0.25.*add "depth_scale_m"'),
        ({"depth_scale_m": 1000}, "give the metres in one unit"),
        ({"depth_scale_m": 0.1}, "set depth_scale_m to 0.001 "),
        ({"coeffs": [0.1, 0, 0, 0, 0]}, '"coeffs" is not read'),
        ({"FX": 100}, 'gives "FX" twice'),
        ({"fx": True}, '"fx" is True'),
    ],
)
def test_a_camera_file_is_not_misread_in_silence(read, camera, message):
    with pytest.raises(SourceError, match=message):
        read({"a_depth.png": FRAME.depth, "a_mask.png": WHITE}, **camera)


def test_other_programs_fields_that_change_nothing_are_passed_over(read):
    assert read({"a_depth.png": FRAME.depth, "a_mask.png": WHITE}, depth_scale=1000, coeffs=[0] * 5)
