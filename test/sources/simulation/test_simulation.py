import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from grounded_lang_ros.camera import Camera
from grounded_lang_ros.errors import FrameError, SettingError
from grounded_lang_ros.sources.simulation import (
    COLORS,
    SHAPES,
    Hand,
    SimulatedTable,
    Thing,
    Viewpoint,
    random_things,
    render,
)
from grounded_lang_ros.sources.simulation.shapes import MODELS

CUBE = Thing("cube", "red")
BARREL_LENS = Camera(400.0, 410.0, 300.0, 250.0, (-0.15, 0.04, 0.002, -0.001))


def points_of(frame, mask):
    camera, seen = frame.camera, mask & (frame.depth > 0)
    matrix = np.array([(camera.fx, 0, camera.cx), (0, camera.fy, camera.cy), (0, 0, 1)])
    pixels = np.argwhere(seen)[:, None, ::-1].astype(float)
    slopes = cv2.undistortPoints(pixels, matrix, np.array(camera.distortion or (0.0,) * 4))[:, 0]
    return np.column_stack([slopes, np.ones(len(slopes))]) * frame.depth[seen][:, None] / 1000


def on_table(frame, mask):
    return points_of(frame, mask) @ frame.camera_to_table[:3, :3].T + frame.camera_to_table[:3, 3]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_shape_fills_its_box_to_two_millimetres(shape):
    size = np.array(MODELS[shape].size_m)
    low, high = size * (-0.5, -0.5, 0), size * (0.5, 0.5, 1)
    grid = np.reshape(np.meshgrid(*map(np.arange, low - 0.0049, high + 0.005, [0.0015] * 3)), (3, -1))
    inside = grid[:, MODELS[shape].distance(grid.astype(np.float32)) <= 0]
    np.testing.assert_allclose([inside.min(axis=1), inside.max(axis=1)], [low, high], atol=0.002)
    assert size[0] >= size[1]


@pytest.mark.parametrize(
    "options",
    [{}, {"viewpoint": Viewpoint(1.0, 1.0, 0.8, 0.3)}, {"camera": BARREL_LENS}, {"size": (512, 424)}],
    ids=["default", "moved", "distorted", "small"],
)
def test_depth_labels_and_boxes_agree(options):
    frame = render(random_things(1, len(SHAPES)), noise=0, **options)
    for number, box in enumerate(frame.boxes, 1):
        in_box = Rotation.from_quat(box.quaternion).inv().apply(points_of(frame, frame.labels == number) - box.center_m)
        assert (abs(in_box) <= np.array(box.size_m) / 2 + 0.0015).all()
        assert in_box[:, 2].max() == pytest.approx(box.size_m[2] / 2, abs=0.003)
    heights = on_table(frame, frame.labels == 0)[:, 2]
    assert (abs(heights) < 0.001).mean() > 0.3
    assert heights.min() == pytest.approx(-SimulatedTable().height_m, abs=0.002)


def test_a_seed_gives_one_frame_and_another_seed_other_noise():
    first, second = render([CUBE], 1), render([CUBE], 2)
    assert np.array_equal(second.with_noise(1).depth, first.depth)
    assert np.array_equal(second.with_noise(1).color, first.color)
    assert (first.depth != second.depth).mean() > 0.2
    assert np.array_equal(first.labels, second.labels)


def test_depth_noise_and_steps_grow_with_the_square_of_the_range():
    errors, steps = [], []
    for distance_m in (1.0, 2.0):
        options = {"viewpoint": Viewpoint(distance_m, np.pi / 2), "size": (320, 240)}
        middle = render([], **options).depth[90:150, 130:190]
        errors.append(np.std(middle[middle > 0]))
        steps.append(np.diff(np.unique(middle[middle > 0])).mean())
    assert 1 < errors[0] < 3
    assert errors[1] / errors[0] == pytest.approx(4, rel=0.25)
    assert steps[1] / steps[0] == pytest.approx(4, rel=0.25)


def test_a_tall_thing_has_a_band_without_depth_on_one_side():
    frame = render([Thing("cylinder", "blue", scale=1.8)])
    rows, columns = np.nonzero(frame.labels)
    top = slice(rows.min() + 15, rows.min() + 30)
    assert (frame.depth[top, columns.min() - 3 : columns.min()] == 0).mean() > 0.7
    assert (frame.depth[top, columns.max() + 2 : columns.max() + 6] == 0).mean() < 0.1
    assert (frame.depth == 0).mean() < 0.05


def test_a_thing_casts_a_shadow_on_the_table():
    frame, bare = render([CUBE], noise=0), render([], noise=0)
    shaded = (frame.color.sum(axis=2) < 0.8 * bare.color.sum(axis=2)) & (frame.labels == 0)
    assert shaded.sum() > 200
    assert abs(on_table(frame, shaded)).max() < 0.12


def test_lamp_exposure_and_table_change_colour_but_not_depth():
    plain, warm, dim = render([CUBE]), render([CUBE], lamp=(1, 0.8, 0.5)), render([CUBE], exposure=0.25)
    green = render([CUBE], table=SimulatedTable(rgb=(40, 120, 60)))
    assert warm.color[..., 2].mean() < 0.75 * plain.color[..., 2].mean()
    assert dim.color.mean() == pytest.approx(plain.color.mean() / 2, rel=0.03)
    assert green.color[400, 320].argmax() == 1
    assert all(np.array_equal(plain.depth, other.depth) for other in (warm, dim, green))


@pytest.mark.parametrize("seed", range(4))
def test_random_things_lie_apart_and_whole_in_the_picture(seed):
    things = random_things(seed, 8)
    assert things == random_things(seed, 8)
    assert len({thing.shape for thing in things}) == 8
    assert {thing.color for thing in things} == set(COLORS)
    frame = render(things)
    assert np.count_nonzero(frame.labels) == np.count_nonzero(frame.labels[5:-5, 5:-5])
    for index in range(len(things)):
        around = cv2.dilate(np.uint8(frame.labels == index + 1), np.ones((11, 11))) > 0
        assert set(frame.labels[around]) == {0, index + 1}
        x, y = frame.pixel(index)
        view = frame.view(index)
        assert view.mask[y - view.origin[1], x - view.origin[0]]


def test_a_stacked_thing_stands_on_the_other():
    frame = render([CUBE, Thing("cube", "blue", z_m=CUBE.top_m, scale=0.8)], noise=0)
    assert on_table(frame, frame.labels == 2)[:, 2].min() == pytest.approx(CUBE.top_m, abs=0.003)


@pytest.mark.parametrize("gripper", [False, True])
@pytest.mark.parametrize("heading_rad", [0, 1.6, 3.1, -1.4])
def test_a_hand_reaches_in_from_outside_and_hides_what_is_under_it(gripper, heading_rad):
    frame = render([CUBE], size=(320, 240), hand=Hand(0, 0, 0.08, heading_rad, gripper=gripper))
    assert cv2.connectedComponents(np.uint8(frame.hand_mask))[0] == 2
    assert frame.hand_mask.sum() > frame.hand_mask[1:-1, 1:-1].sum()
    assert not frame.labels[frame.hand_mask].any()


def test_what_cannot_be_simulated_is_refused():
    with pytest.raises(SettingError, match=r"teapot.*cube"):
        Thing("teapot", "red")
    with pytest.raises(SettingError, match="do not fit"):
        random_things(0, 60)
    with pytest.raises(FrameError, match="outside the picture"):
        render([Thing("cube", "red", x_m=3)]).view(0)
