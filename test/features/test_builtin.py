"""What the builtin features ignore, and what they tell apart."""

import subprocess
import sys

import cv2
import numpy as np
import pytest

from grounded_lang_ros import Camera, View
from grounded_lang_ros.features import make_features
from grounded_lang_ros.sources.simulation import COLORS, SHAPES, Thing, Viewpoint, random_things, render

FEATURES = make_features("builtin")


def look(shape="mug", color="green", x_m=0.0, yaw_rad=0.4, scale=1.0, pattern="", **scene):
    return render([Thing(shape, color, x_m, 0.0, yaw_rad, scale, pattern=pattern)], **scene).view(0)


def gaps(first, second):
    a, b = FEATURES(first), FEATURES(second)
    return {name: float(np.linalg.norm(a[name] - b[name])) for name in a.keys() & b.keys()}


def distance(first, second, kind):
    apart = gaps(first, second)
    blocks = [block for block in FEATURES.blocks if block.kind == kind and block.name in apart]
    return np.sqrt(np.average([apart[b.name] ** 2 for b in blocks], weights=[b.weight for b in blocks]))


def nearest(view, examples, kind):
    return min(examples, key=lambda word: distance(view, examples[word], kind))


def without_depth(view):
    return View(color=view.color, mask=view.mask)


@pytest.fixture(scope="module")
def shapes():
    return {shape: look(shape) for shape in SHAPES}


@pytest.mark.parametrize("shape", ["cube", "mug", "banana"])
@pytest.mark.parametrize(
    "change",
    [
        {"size": (512, 424)},
        {"size": (1920, 1080)},
        {"viewpoint": Viewpoint(distance_m=0.55)},
        {"viewpoint": Viewpoint(distance_m=1.4)},
        {"camera": Camera(1000.0, 1000.0, 319.5, 239.5)},
        {"camera": Camera(525.0, 750.0, 319.5, 239.5)},
    ],
    ids=["512x424", "1920x1080", "near", "far", "long lens", "oblong pixels"],
)
def test_no_block_depends_on_resolution_or_range(shape, change):
    apart = gaps(look(shape, noise=0), look(shape, noise=0, **change))
    assert len(apart) == len(FEATURES.blocks)
    assert max(apart.values()) < 0.4, apart


@pytest.mark.parametrize(
    "change", [{"size": (320, 240)}, {"viewpoint": Viewpoint(distance_m=1.4)}], ids=["small", "far"]
)
def test_shapes_are_known_through_what_the_sensor_loses(shapes, change):
    assert [nearest(look(shape, seed=1, **change), shapes, "shape") for shape in SHAPES] == list(SHAPES)


def test_lens_distortion_does_not_change_an_objects_size():
    bent = look("ball", x_m=0.36, noise=0, camera=Camera(525.0, 525.0, 319.5, 239.5, (-0.3, 0.08, 0, 0)))
    ignored = View(bent.color, bent.depth, bent.mask, Camera(525.0, 525.0, 319.5, 239.5), bent.origin)
    straight = look("ball", x_m=0.36, noise=0)
    assert gaps(bent, straight)["size"] < 0.15 < gaps(ignored, straight)["size"]


def test_only_size_tells_a_big_cube_from_a_small_one():
    apart = gaps(look("cube", noise=0), look("cube", scale=1.6, noise=0))
    assert min(apart.pop(name) for name in ("size", "spread", "extent", "sides")) > 0.6
    # The learned maps take the size in too.
    assert max(gap for name, gap in apart.items() if name not in ("form", "part", "build")) < 0.4, apart


def test_one_example_of_a_shape_carries_over_to_other_colours_places_and_yaws(shapes):
    right = []
    for seed in range(8):
        frame = render(random_things(seed, 6), seed)
        right += [nearest(frame.view(i), shapes, "shape") == thing.shape for i, thing in enumerate(frame.things)]
    assert np.mean(right) >= 0.9


def test_shapes_carry_over_between_views_with_and_without_depth(shapes):
    found = [nearest(without_depth(look(shape, "red", yaw_rad=0.5)), shapes, "shape") for shape in SHAPES]
    assert found == list(SHAPES)


def test_an_outline_is_the_same_turned_or_mirrored(shapes):
    outlines = {shape: without_depth(view) for shape, view in shapes.items()}
    for shape in ("banana", "arch", "mug"):
        view = shapes[shape]
        assert gaps(view, View(view.color[:, ::-1], mask=view.mask[:, ::-1]))["outline"] < 0.2
        assert nearest(View(np.rot90(view.color), mask=np.rot90(view.mask)), outlines, "shape") == shape


@pytest.mark.parametrize(
    "light",
    [{"lamp": (1, 0.8, 0.55)}, {"lamp": (0.75, 0.9, 1)}, {"exposure": 0.55}, {"exposure": 1.5}],
    ids=["warm", "cool", "dim", "bright"],
)
def test_a_colour_is_known_under_another_lamp_on_another_shape(light):
    names = (*COLORS, "white", "black")
    examples = {color: look("cube", color) for color in names}
    assert [nearest(look("ball", color, **light), examples, "color") for color in names] == list(names)


def test_a_rim_of_table_in_the_mask_hardly_changes_the_colour():
    frame = render([Thing("ball", "white")])
    mask = frame.labels == 1
    loose = cv2.dilate(mask.view(np.uint8), np.ones((5, 5)))
    on_red = np.where(mask[..., None], frame.color, np.uint8([200, 30, 30]))
    assert gaps(View(frame.color, mask=mask), View(on_red, mask=loose))["color"] < 0.3


def test_nothing_outside_the_mask_matters(shapes):
    view, rng = shapes["mug"], np.random.default_rng(0)
    color = np.where(view.mask[..., None], view.color, rng.integers(256, size=view.color.shape, dtype=np.uint8))
    depth = np.where(view.mask, view.depth, rng.integers(2000, size=view.depth.shape, dtype=np.uint16))
    other = View(color, depth, view.mask, view.camera, view.origin, **vars(view.surroundings))
    assert max(gaps(view, other).values()) == 0


def test_background_that_leaks_into_the_mask_is_not_part_of_the_size(shapes):
    view = shapes["ball"]
    depth = view.depth.copy()
    depth[:, :4] += 800
    assert gaps(view, View(view.color, depth, view.mask, view.camera, view.origin))["size"] < 0.3


def test_different_things_lie_about_one_apart_in_every_block():
    patterns = ("", "striped", "spotted")
    views = [look(shape, COLORS[n % len(COLORS)], pattern=patterns[n % 3]) for n, shape in enumerate(SHAPES)]
    apart = [gaps(first, second) for number, first in enumerate(views) for second in views[:number]]
    for block in FEATURES.blocks:
        assert 0.5 < np.median([pair[block.name] for pair in apart]) < 1.6, block


def test_real_objects_are_known_from_other_sides_and_heights(uw_masks):
    camera, views = Camera(570.3, 570.3, 319.0, 239.0), []
    for path in uw_masks:
        stem = str(path).removesuffix("maskcrop.png")
        x, y = np.loadtxt(stem + "loc.txt", delimiter=",")
        depth = cv2.imread(stem + "depthcrop.png", cv2.IMREAD_UNCHANGED)
        view = View(None, depth, cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), camera, (x - 1, y - 1))
        views.append((path.parents[1].name, view))
    examples = dict(reversed(views))
    right = [nearest(view, examples, "shape") == name for name, view in views if view is not examples[name]]
    assert len(right) > 50
    assert np.mean(right) >= 0.9


def test_the_builtin_set_is_made_without_loading_numba():
    code = "import sys, grounded_lang_ros.features as f; f.make_features().blocks; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
