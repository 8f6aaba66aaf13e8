"""The light of a frame, and colours under other lamps."""

from functools import cache

import numpy as np
import pytest

from grounded_lang_ros import Learner, View, find_objects
from grounded_lang_ros.errors import FrameError
from grounded_lang_ros.light import estimate_light
from grounded_lang_ros.sources.simulation import Thing, render
from grounded_lang_ros.view import Box

PAINTED = (("white", "mug"), ("grey", "cube"), ("yellow", "ball"), ("blue", "cylinder"), ("orange", "ball"))
THINGS = [Thing(shape, color, 0.13 * at - 0.26) for at, (color, shape) in enumerate(PAINTED)]
WHITE, WARM, COOL = (1, 1, 1), (1, 0.8, 0.55), (0.75, 0.85, 1)
CROP = np.full((20, 20, 3), 200, np.uint8)


@cache
def frame_in(lamp=WHITE, exposure=1.0):
    return render(THINGS, lamp=lamp, exposure=exposure)


def light_in(*lighting):
    return np.array(estimate_light(frame_in(*lighting).color, frame_in(*lighting).table_mask))


@pytest.fixture(scope="module")
def learner():
    with Learner() as learner:
        for thing, view in zip(THINGS, found_in(frame_in()), strict=True):
            learner.show(thing.description, view)
            learner.tell(thing.description, thing.description)
        yield learner


def found_in(frame):
    return sorted(find_objects(frame.color, frame.depth, frame.camera), key=lambda view: view.origin)


def colors_of(learner, views):
    return [next((one.word for one in learner.identify(view) if one.kind == "color"), "") for view in views]


def test_the_estimate_follows_the_lamp_and_not_the_wooden_table():
    assert light_in() == pytest.approx(WHITE, abs=0.1)
    assert (np.diff(light_in(WARM)) < -0.1).all()
    assert (np.diff(light_in(COOL)) > 0.03).all()
    assert light_in(WHITE, 0.35) / light_in() == pytest.approx([0.35] * 3, abs=0.08)


@pytest.mark.parametrize("lighting", [(WARM, 1.0), (COOL, 1.0), (WHITE, 0.35), (WARM, 0.4)])
def test_white_stays_white_and_colours_hold_under_another_lamp(learner, lighting):
    assert colors_of(learner, found_in(frame_in(*lighting))) == [color for color, _ in PAINTED]


def test_a_view_of_a_whole_frame_finds_its_light_and_keeps_it_when_reduced(learner):
    frame = frame_in(WHITE, 0.35)
    view = View(frame.color, frame.depth, frame.labels == 1, frame.camera)
    assert view.light == view.reduced().light == estimate_light(frame.color)
    assert colors_of(learner, [view]) == ["white"]


def test_a_crop_is_taken_as_it_looks():
    frame = frame_in(WARM, 0.4)
    cut, mask = frame.view(0), frame.labels == 1
    assert View(cut.color, cut.depth, cut.mask, cut.camera, cut.origin).light is None
    assert View(cut.color, mask=cut.mask, camera=cut.camera).light is None
    assert View(frame.color * mask[..., None], frame.depth, mask, frame.camera).light is None


@pytest.mark.parametrize("shape", [(480, 640, 3), (1, 1, 3), (1, 90000, 3)])
@pytest.mark.parametrize("color", [(0, 0, 0), (255, 255, 255), (255, 0, 0)])
def test_a_blank_frame_has_a_light_that_a_view_accepts(shape, color):
    light = estimate_light(np.full(shape, color, np.uint8))
    assert View(CROP, light=light).light == light


@pytest.mark.parametrize("color", [CROP / 255, CROP[..., 0], CROP[:0]])
def test_the_light_is_not_estimated_from_what_is_no_colour_frame(color):
    with pytest.raises(FrameError, match="give an RGB uint8 frame"):
        estimate_light(color)


@pytest.mark.parametrize(
    "light", ["warm", 1.0, (1, 1), (1, 0, 1), (1, 1, np.nan), (1, 1, None), ("r", "g", "b"), (255, 240, 200)]
)
def test_a_bad_light_is_refused(light):
    with pytest.raises(FrameError, match="red, green and blue of white"):
        View(CROP, light=light)


@pytest.mark.parametrize(
    "box",
    [
        (0.1, 0.1, 0.1),
        Box((0, 0), (1, 1, 1), (0, 0, 0, 1)),
        Box((0, 0, np.inf), (1, 1, 1), (0, 0, 0, 1)),
        Box((0, 0, 1), (1, 0, 1), (0, 0, 0, 1)),
        Box((0, 0, 1), 1, (0, 0, 0, 1)),
        Box((0, 0, 1), (1, 1, 1), (0, 0, 1)),
        Box((0, 0, 1), (1, 1, 1), (0, 0, 0, 0)),
    ],
)
def test_a_bad_box_is_refused(box):
    with pytest.raises(FrameError, match="a view's box"):
        View(CROP, box=box)
