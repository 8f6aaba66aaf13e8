import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from benchmarks.labelled_frames import label_image, overlap
from grounded_lang_ros import Camera, find_objects
from grounded_lang_ros.errors import FrameError, SettingError
from grounded_lang_ros.perception import PerceptionSettings
from grounded_lang_ros.sources.simulation import SHAPES, Hand, SimulatedTable, Thing, Viewpoint, random_things, render

THREE = [Thing("cube", "red", -0.15, 0, 0.3), Thing("banana", "yellow", 0.1, -0.12), Thing("mug", "blue", -0.3, 0.15)]


def find(frame, **settings):
    return find_objects(frame.color, frame.depth, frame.camera, PerceptionSettings(**settings))


def assert_each_thing_is_one_object(frame, at_least=0.88):
    views = find(frame)
    assert len(views) == len(frame.things)
    assert overlap(views, frame.labels)[1].min() > at_least


def assert_box_within_a_centimetre(box, truth):
    assert math.dist(box.center_m, truth.center_m) < 0.01
    assert box.size_m == pytest.approx(truth.size_m, abs=0.01)


@pytest.fixture(scope="module")
def three():
    return render(THREE)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_comes_out_whole_and_boxed(shape):
    frame = render([Thing(shape, "green", 0.03, 0.0, yaw_rad=-0.4)])
    assert_each_thing_is_one_object(frame, at_least=0.93)
    assert_box_within_a_centimetre(find(frame)[0].box, frame.boxes[0])


def test_a_box_lies_along_its_object_and_stands_on_the_table():
    frame = render([Thing("cuboid", "red", yaw_rad=0.5)], viewpoint=Viewpoint(roll_rad=0.3, azimuth_rad=0.2))
    found, true = (Rotation.from_quat(box.quaternion).as_matrix() for box in (find(frame)[0].box, frame.boxes[0]))
    assert abs(found[:, 0] @ true[:, 0]) > math.cos(math.radians(4))
    assert found[:, 2] @ true[:, 2] > math.cos(math.radians(1))


@pytest.mark.parametrize(
    "camera",
    [
        {"size": (512, 424)},
        {"size": (1280, 720)},
        {"size": (2048, 1536)},
        {"camera": Camera(320, 320, 319.5, 239.5)},
        {"camera": Camera(1066, 1066, 319.5, 239.5), "viewpoint": Viewpoint(distance_m=1.5)},
        {"viewpoint": Viewpoint(elevation_rad=math.pi / 2)},
        {"viewpoint": Viewpoint(roll_rad=math.pi), "table": SimulatedTable(wall_m=0)},
        {"viewpoint": Viewpoint(distance_m=0.9, elevation_rad=0.25), "table": SimulatedTable(wall_m=0)},
        {"viewpoint": Viewpoint(distance_m=1.5)},
        {"table": SimulatedTable(size_m=(8, 8), height_m=0.001)},
    ],
    ids=["512x424", "720p", "2048x1536", "short", "long", "overhead", "upside-down", "wall", "far", "floor"],
)
def test_the_same_settings_serve_other_cameras_and_rooms(camera):
    assert_each_thing_is_one_object(render(THREE, **camera), at_least=0.85)


def test_a_table_wins_over_the_larger_floor_around_it():
    table, viewpoint = SimulatedTable(size_m=(0.5, 0.4), height_m=0.45), Viewpoint(distance_m=1.0, elevation_rad=0.9)
    assert_each_thing_is_one_object(render(THREE[:1], table=table, viewpoint=viewpoint))


def test_lens_distortion_is_honoured():
    frame = render([Thing("cuboid", "red", 0.36, -0.1)], camera=Camera(525, 525, 319.5, 239.5, (-0.3, 0.1, 0, 0, 0)))
    assert_box_within_a_centimetre(find(frame)[0].box, frame.boxes[0])
    ignored = find_objects(frame.color, frame.depth, Camera(525, 525, 319.5, 239.5))
    assert all(math.dist(view.box.center_m, frame.boxes[0].center_m) > 0.015 for view in ignored)


@pytest.mark.parametrize(
    "things",
    [
        [Thing("cube", "red"), Thing("cube", "blue", 0.06)],
        [Thing("cube", "red"), Thing("cube", "blue", z_m=0.06)],
        [Thing("cuboid", "green"), Thing("cylinder", "yellow", z_m=0.04)],
        [Thing("ball", "orange"), Thing("ball", "orange", 0.074)],
        [Thing("cube", "green", scale=1.4), Thing("cube", "green", yaw_rad=0.6, scale=0.8, z_m=0.084)],
        [Thing("bowl", "white"), Thing("ball", "red", scale=0.8, z_m=0.006)],
        [Thing("cuboid", "red", 0, 0.08, scale=1.6), Thing("cylinder", "blue", scale=1.2)],
    ],
    ids=["flush", "tower", "stacked", "twins", "stacked-twins", "in-a-bowl", "cut-in-two"],
)
def test_touching_things_are_told_apart(things):
    assert_each_thing_is_one_object(render(things), at_least=0.85)


def test_the_box_of_a_stacked_thing_starts_at_the_one_below():
    frame = render([Thing("cuboid", "green", scale=1.5), Thing("cube", "red", z_m=0.06)])
    x, y = frame.pixel(1)
    views = find(frame)
    assert_box_within_a_centimetre(views[label_image(views, frame.depth.shape)[y, x] - 1].box, frame.boxes[1])


def test_things_of_the_tables_colour_are_found_by_depth():
    assert_each_thing_is_one_object(
        render(random_things(5, 6, colors=["white"]), table=SimulatedTable((235, 235, 232))), 0.8
    )


def test_a_dark_room_shows_the_same_things(three):
    assert overlap(find_objects(np.zeros_like(three.color), three.depth, three.camera), three.labels)[1].min() > 0.8


def test_a_hole_in_the_depth_is_no_hole_in_the_mask(three):
    (x, y), depth = three.pixel(0), three.depth.copy()
    depth[y - 7 : y + 7, x - 7 : x + 7] = 0
    assert label_image(find_objects(three.color, depth, three.camera), depth.shape)[y - 7 : y + 7, x - 7 : x + 7].all()


def test_depth_that_spills_past_an_edge_brings_no_table_into_the_mask():
    frame = render([Thing("cube", "blue")], noise=0)
    beside = np.roll(frame.labels > 0, 4, axis=1) & (frame.labels == 0)
    spilt = np.where(beside, np.roll(frame.depth, 4, axis=1), frame.depth)
    assert (label_image(find_objects(frame.color, spilt, frame.camera), spilt.shape)[beside] > 0).mean() < 0.25


@pytest.mark.parametrize(
    "hand",
    [
        Hand(0, 0, 0.1),
        Hand(0.33, 0, 0.08),
        Hand(-0.02, 0.02, 0.01),
        Hand(0, 0.02, 0.012, pitch_rad=0.02),
        Hand(-0.13, 0, 0.065),
        Hand(-0.05, 0, 0.05, heading_rad=-1.5, pitch_rad=0.3),
        Hand(0, 0, 0.02, heading_rad=1.57),
        Hand(-0.15, 0, 0.04, pitch_rad=1.2, gripper=True),
        Hand(-0.02, 0, 0.01, pitch_rad=1.5, gripper=True),
    ],
    ids=["over", "entering", "fingertips", "flat", "touching", "from-the-camera", "opposite", "gripping", "upright"],
)
def test_a_hand_or_gripper_is_no_object(hand):
    frame = render(THREE, hand=hand)
    views = find(frame)
    assert len(views) == len(THREE)
    for view in views:
        assert frame.hand_mask[label_image([view], frame.depth.shape) > 0].mean() < 0.05


def test_a_thing_cut_by_the_pictures_edge_is_still_an_object():
    frame = render([Thing("bowl", "red", 0.42, -0.1)])
    assert frame.labels[:, -1].any()
    assert_each_thing_is_one_object(frame, at_least=0.8)


@pytest.mark.parametrize("table", [SimulatedTable(), SimulatedTable(wall_m=0)])
def test_an_empty_table_has_no_objects(table):
    assert find(render([], table=table)) == []


def test_limits_leave_things_out(three):
    assert [view.box.center_m[0] > 0 for view in find(three, workspace_min_m=(0, -9, -9))] == [True]
    assert len(find(three, max_range_m=0.82)) == 2
    assert len(find(three, max_size_m=0.15)) == 2
    assert len(find(three, min_height_m=0.075)) == 1


def test_metres_in_any_layout_give_the_same_masks(three):
    metres = np.asfortranarray(np.where(three.depth > 0, three.depth / 1000, np.nan).astype(np.float32))
    found = find_objects(np.ascontiguousarray(three.color[..., ::-1])[..., ::-1], metres, three.camera)
    assert np.array_equal(label_image(found, metres.shape), label_image(find(three), metres.shape))


@pytest.mark.parametrize("most_mm", [1, 3000])
def test_no_depth_or_pure_noise_shows_nothing(three, most_mm):
    depth = np.random.default_rng(0).integers(most_mm, size=three.depth.shape).astype(np.uint16)
    assert find_objects(three.color, depth, three.camera) == []


def test_unusable_frames_are_refused_with_the_cause(three):
    with pytest.raises(FrameError, match="640x480 and depth 320x240"):
        find_objects(three.color, three.depth[::2, ::2], three.camera)
    with pytest.raises(FrameError, match="RGB uint8"):
        find_objects(three.color[..., 0], three.depth, three.camera)
    with pytest.raises(FrameError, match="each side needs"):
        find_objects(three.color[:8], three.depth[:8], three.camera)


@pytest.mark.parametrize(
    "wrong", [{"min_range_m": 3.0}, {"workspace_min_m": (0, 0)}, {"workspace_max_m": (-200, 1, 1)}]
)
def test_limits_that_leave_no_room_are_refused_by_name(wrong):
    with pytest.raises(SettingError, match=next(iter(wrong))):
        PerceptionSettings(**wrong)


def test_settings_and_tracks_import_without_numba():
    code = (
        "import sys; from grounded_lang_ros.perception import PerceptionSettings, Track; print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("pitch_px", [1.3, 2, 2.9, 4])
def test_depth_with_a_lattice_of_holes_shows_the_same_things(three, pitch_px):
    kept = np.zeros(three.depth.shape, bool)
    kept[np.ix_(*(np.arange(0, side, pitch_px).astype(int) for side in kept.shape))] = True
    assert_each_thing_is_one_object(replace(three, depth=three.depth * kept), at_least=0.8)
