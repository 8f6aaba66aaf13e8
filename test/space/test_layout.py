"""Geometry over true boxes. On the simulated table, x is the camera's right and y points away from it."""

import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from grounded_lang_ros.sources.simulation import Thing, Viewpoint
from grounded_lang_ros.space import SIZES, Layout

EXTENTS = ("left", "right", "front", "back", "top", "bottom", "near", "far", "ahead", "middle", "alone", *SIZES)
RELATIONS = ("left", "right", "front", "behind", "above", "below", "on", "in", "under", "beside", "near", "far", *SIZES)
VIEWPOINTS = {
    "slanting": Viewpoint(),
    "low": Viewpoint(elevation_rad=0.1),
    "rolled": Viewpoint(roll_rad=0.5),
    "overhead": Viewpoint(elevation_rad=math.pi / 2),
}


def cubes(*places_m):
    return [Thing("cube", "red", x_m, y_m) for x_m, y_m in places_m]


CROSS = cubes((0, 0), (-0.2, 0), (0.2, 0), (0, -0.2), (0, 0.2))
MIDDLE, LEFT, RIGHT, FRONT, BACK = range(5)


def layout_of(things, viewpoint=VIEWPOINTS["slanting"]):
    return Layout([thing.box(viewpoint) for thing in things])


def scattered(seed, count=7):
    rng = np.random.default_rng(seed)
    shapes = rng.choice(["cube", "banana", "mug", "ball"], count).tolist()
    return [
        Thing(shape, "red", *rng.uniform(-0.3, 0.3, 2), yaw_rad=rng.uniform(-3, 3), scale=rng.uniform(0.6, 1.5))
        for shape in shapes
    ]


def most(layout, name, count, opposite=False):
    return layout.extent(name, opposite, np.ones(count, bool)).argmax()


def true_of(layout, name, landmark, opposite=False):
    return np.flatnonzero(layout.relation(name, opposite)[:, landmark] > 0.5).tolist()


def judgements(layout, count):
    """Return all that a layout says of each object, a row for each."""
    everyone = np.ones(count, bool)
    extents = [layout.extent(name, opposite, everyone) for name in EXTENTS for opposite in (False, True)]
    relations = [layout.relation(name, opposite) for name in RELATIONS for opposite in (False, True)]
    return np.column_stack([*extents, *relations, layout.between(np.array([0]), np.array([1]))[0]])


@pytest.mark.parametrize("viewpoint", VIEWPOINTS.values(), ids=VIEWPOINTS)
def test_the_sides_are_the_tables_however_the_camera_is_tilted(viewpoint):
    layout = layout_of(CROSS, viewpoint)
    extremes = {
        "left": LEFT,
        "right": RIGHT,
        "front": FRONT,
        "back": BACK,
        "near": FRONT,
        "far": BACK,
        "middle": MIDDLE,
    }
    assert {name: most(layout, name, 5) for name in extremes} == extremes
    relations = {"left": [LEFT], "right": [RIGHT], "front": [FRONT], "behind": [BACK]}
    assert {name: true_of(layout, name, MIDDLE) for name in relations} == relations
    assert [layout.side_of(number, False) for number in range(5)] == ["middle", "left", "right", "front", "back"]
    assert [layout.side_of(number, True) for number in range(5)] == ["middle", "right", "left", "back", "front"]


@pytest.mark.parametrize("seed", range(5))
def test_facing_the_camera_mirrors_left_and_right_front_and_back_and_nothing_else(seed):
    layout, everyone = layout_of(scattered(seed)), np.ones(7, bool)
    mirror = {
        "left": "right",
        "right": "left",
        "front": "behind",
        "behind": "front",
        "above": "below",
        "below": "above",
    }
    for name in RELATIONS:
        assert layout.relation(name, True) == pytest.approx(layout.relation(mirror.get(name, name), False)), name
    for name, mirrored in (("left", "right"), ("front", "back"), ("near", "far"), ("middle",) * 2, ("big",) * 2):
        assert layout.extent(name, True, everyone) == pytest.approx(layout.extent(mirrored, False, everyone)), name


@pytest.mark.parametrize("seed", range(5))
def test_facing_the_camera_is_seeing_the_table_from_its_far_side(seed):
    near, far = (layout_of(scattered(seed), Viewpoint(azimuth_rad=azimuth)) for azimuth in (0, math.pi))
    for name in RELATIONS:
        assert near.relation(name, True) == pytest.approx(far.relation(name, False), abs=1e-3), name


@pytest.mark.parametrize("viewpoint", VIEWPOINTS.values(), ids=VIEWPOINTS)
@pytest.mark.parametrize("seed", range(3))
def test_boxes_in_any_frame_are_judged_alike_given_the_cameras_pose(seed, viewpoint):
    rng, pose = np.random.default_rng(seed), np.eye(4)
    pose[:3, :3], pose[:3, 3] = Rotation.from_quat(rng.normal(size=4)).as_matrix(), rng.uniform(-5, 5, 3)
    boxes = [thing.box(viewpoint) for thing in scattered(seed)]
    moved = Layout([box.transformed(pose) for box in boxes], camera_to_frame=pose)
    assert judgements(moved, 7) == pytest.approx(judgements(Layout(boxes), 7), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_a_relation_is_a_degree_has_its_converse_and_never_holds_of_a_thing_and_itself(seed):
    layout = layout_of(scattered(seed))
    for name in RELATIONS:
        truth = layout.relation(name, False)
        assert ((truth >= 0) & (truth <= 1)).all() and not truth.diagonal().any(), name
    for name, converse in (("left", "right"), ("front", "behind"), ("big", "small"), ("tall", "short")):
        assert layout.relation(name, False) == pytest.approx(layout.relation(converse, False).T), name


def test_next_to_is_measured_from_a_things_side_not_its_middle():
    others = cubes((0.2, 0), (0, 0.2))
    along, across = (
        layout_of([Thing("banana", "yellow", yaw_rad=yaw, scale=1.7), *others]) for yaw in (0, math.pi / 2)
    )
    assert (true_of(along, "beside", 0), true_of(across, "beside", 0)) == ([1], [2])


def test_the_thing_alone_is_far_from_the_rest():
    layout = layout_of(cubes((-0.25, 0), (-0.18, 0), (0.3, 0.1)))
    assert (most(layout, "alone", 3), true_of(layout, "far", 0), true_of(layout, "near", 0)) == (2, [2], [1])


def test_between_is_on_the_way_from_one_landmark_to_the_other():
    layout = layout_of(cubes((-0.15, 0), (0.15, 0), (0, 0.02), (0, 0.25), (0.3, 0)))
    truth, _ = layout.between(np.array([0]), np.array([1]))
    assert np.flatnonzero(truth > 0.5).tolist() == [2]


def test_size_is_volume_and_height_is_height():
    things = [Thing("cube", "red", x_m, scale=scale) for x_m, scale in ((-0.2, 0.6), (0, 1.0), (0.2, 1.4))]
    layout = layout_of([*things, Thing("banana", "yellow", 0, 0.2, scale=1.8)])
    assert {name: most(layout, name, 4) for name in SIZES} == {"big": 3, "small": 0, "tall": 2, "short": 0}
    assert (true_of(layout, "big", 1), true_of(layout, "small", 1)) == ([2, 3], [0])


def test_top_and_above_are_up_in_a_stack_and_the_far_side_of_a_flat_table():
    [base, behind] = cubes((0, 0), (0, 0.2))
    stack = layout_of([base, behind, Thing("cube", "blue", 0.005, z_m=base.top_m)])
    assert [most(stack, "top", 3), *(true_of(stack, name, 0) for name in ("on", "above", "in"))] == [2, [2], [2], []]
    assert true_of(stack, "under", 2) == true_of(stack, "below", 2) == [0]
    flat = layout_of([base, behind])
    assert (most(flat, "top", 2), true_of(flat, "above", 0), true_of(flat, "on", 0)) == (1, [1], [])


def test_a_small_thing_within_a_large_ones_rim_is_in_it():
    ball = {"shape": "ball", "color": "red", "scale": 0.5}
    layout = layout_of([Thing("mug", "white", scale=1.3), Thing(**ball, z_m=0.01), Thing(**ball, x_m=0.15)])
    assert [true_of(layout, "in", landmark) for landmark in range(3)] == [[1], [], []]


def test_a_lone_thing_is_in_the_middle_and_in_no_relation():
    layout = layout_of(cubes((0.2, 0.1)))
    assert layout.side_of(0, False) == "middle"
    assert [name for name in RELATIONS if true_of(layout, name, 0)] == []
    assert all(np.isfinite(layout.extent(name, False, np.ones(1, bool))) for name in EXTENTS)
